use app::Error;
use leptos::prelude::*;
use model::setup::is_unknown_start;
use rules::Variant;

use crate::text::t;
use crate::ui::{Binding, TextField, segmented};

#[component]
pub fn VariantPicker(
    #[prop(into)] variant: Signal<Variant>,
    #[prop(into)] on_pick: Callback<(Variant,)>,
) -> impl IntoView {
    let text = &t().setup;
    let all = [Variant::Standard, Variant::Chess960, Variant::Crazyhouse, Variant::Bughouse];
    let chosen =
        Binding { value: variant, set: Callback::new(move |variant| on_pick.run((variant,))) };
    view! {
        <div>
            {segmented(
                "variants",
                text.variant,
                chosen,
                all.map(|variant| (variant, text.variant_name(variant))),
            )} <p class="muted variant-help">{move || text.variant_help(variant.get())}</p>
        </div>
    }
}

/// The start position, in the variants that let it be chosen.
#[component]
pub fn StartField(
    variant: Memo<Variant>,
    text: Binding<String>,
    #[prop(into)] invalid: Signal<bool>,
) -> impl IntoView {
    let words = &t().setup;
    move || {
        let (label, example) = match variant.get() {
            Variant::Standard | Variant::Crazyhouse => (words.fen, words.fen_placeholder),
            Variant::Chess960 => (words.numbered_start, words.numbered_start_placeholder),
            Variant::Bughouse => return None,
        };
        Some(view! { <TextField label example text invalid /> })
    }
}

/// Why a form's choices cannot be played, given what is typed for the start.
pub fn describe_start_fault(fault: &Error, variant: Variant, typed: &str) -> String {
    match fault {
        Error::BadFen(_) if is_unknown_start(variant, typed) => t().setup.unknown_start.into(),
        other => t().errors.describe(other),
    }
}
