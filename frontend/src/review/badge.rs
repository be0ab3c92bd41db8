use icondata_lu as icons;
use leptos::prelude::*;
use rules::review::Label;
use rules::tree::Nag;

use crate::text::t;
use crate::ui::Icon;

/// The CSS class that sets `--label` to the label's colour.
pub const fn label_class(label: Label) -> &'static str {
    match label {
        Label::Brilliant => "is-brilliant",
        Label::Great => "is-great",
        Label::Best => "is-best",
        Label::Good => "is-good",
        Label::Book => "is-book",
        Label::Forced => "is-forced",
        Label::Inaccuracy => "is-inaccuracy",
        Label::Mistake => "is-mistake",
        Label::Blunder => "is-blunder",
    }
}

/// A disc as wide as the font size. Each label has its own sign, so colour is never the only cue.
#[component]
pub fn LabelBadge(label: Label) -> impl IntoView {
    let icon = match label {
        Label::Best => Some(icons::LuStar),
        Label::Good => Some(icons::LuCheck),
        Label::Book => Some(icons::LuBookOpen),
        Label::Forced => Some(icons::LuArrowRight),
        _ => None,
    };
    let name = t().labels.name(label);
    view! {
        <i
            class=format!("label-badge {}", label_class(label))
            role="img"
            aria-label=name.clone()
            title=name
            data-sign=label.glyph().and_then(Nag::symbol)
        >
            {icon.map(|icon| view! { <Icon icon /> })}
        </i>
    }
}
