//! The fields for a game's tags.

use app::library::NameKind;
use icondata_lu as icons;
use leptos::html::Div;
use leptos::prelude::*;
use model::tag_form::TagForm;
use rules::GameResult;

use crate::browser;
use crate::library::{NameField, score};
use crate::text::t;
use crate::ui::{Binding, Button, For, TextField, bind, segmented};

/// The event of an analysis is its name, and comes first.
#[component]
pub fn TagFields(form: RwSignal<TagForm>, #[prop(optional)] is_analysis: bool) -> impl IntoView {
    let (text, others) = (&t().details, NodeRef::<Div>::new());
    let event =
        move |label| view! { <NameField kind=NameKind::Event label text=bind!(form.event) /> };
    let results =
        [GameResult::WhiteWins, GameResult::Draw, GameResult::BlackWins, GameResult::Unknown];
    let results = results.map(|result| {
        (result, if result == GameResult::Unknown { text.no_result } else { score(result) })
    });
    let other = move |index: usize| {
        let field = move |part: fn(&mut (String, String)) -> &mut String| Binding {
            value: Signal::derive(move || {
                form.get().others.get_mut(index).map(|tag| part(tag).clone()).unwrap_or_default()
            }),
            set: Callback::new(move |typed| *part(&mut form.write().others[index]) = typed),
        };
        view! {
            <div class="field-pairs other-tag">
                <TextField label=text.tag text=field(|tag| &mut tag.0) />
                <TextField label=text.value text=field(|tag| &mut tag.1) />
            </div>
        }
    };
    let add = move || {
        form.write().others.push(Default::default());
        browser::after_paint(move || {
            others
                .try_get_untracked()
                .flatten()
                .inspect(|others| browser::focus(others, ".other-tag:last-of-type input"));
        });
    };
    view! {
        {is_analysis.then(|| view! { <div data-autofocus="">{event(text.name)}</div> })}
        <div class="field-pairs players" data-autofocus="">
            <NameField kind=NameKind::Player label=text.white text=bind!(form.white) />
            <TextField label=text.white_rating text=bind!(form.white_rating) />
            <NameField kind=NameKind::Player label=text.black text=bind!(form.black) />
            <TextField label=text.black_rating text=bind!(form.black_rating) />
        </div>
        <div class="field-pairs">
            {(!is_analysis).then(|| event(text.event))}
            <TextField label=text.site text=bind!(form.site) />
            <TextField label=text.date example=text.date_example text=bind!(form.date) />
            <TextField label=text.round text=bind!(form.round) />
        </div>
        {segmented("results", text.result, bind!(form.result), results)}
        <details>
            <summary>{move || text.other_tags(form.read().others.len())}</summary>
            <div class="other-tags" node_ref=others>
                <For each=move || 0..form.read().others.len() key=|index| *index children=other />
                <p class="muted">{text.other_tags_help}</p>
                <Button icon=icons::LuPlus label=text.add_tag on_press=add />
            </div>
        </details>
    }
}
