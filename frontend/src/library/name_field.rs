use app::calls;
use app::library::NameKind;
use leptos::prelude::*;

use crate::browser;
use crate::text::t;
use crate::ui::{Binding, TextField, fetch, settled};

/// A text field that suggests the library's own names.
#[component]
pub fn NameField(
    kind: NameKind,
    text: Binding<String>,
    #[prop(optional)] label: Option<&'static str>,
) -> impl IntoView {
    let (usual_label, example) = match kind {
        NameKind::Player => (t().library.player, ""),
        NameKind::Event => (t().library.event, ""),
        NameKind::Opening => (t().library.opening, t().library.opening_example),
    };
    let (list, typed) = (browser::unique_id(), settled(move || text.value.get()));
    let found = fetch(move || {
        let typed = typed.get();
        async move {
            if typed.trim().is_empty() {
                Ok(Vec::new())
            } else {
                calls::library::suggest(kind, typed).await
            }
        }
    });
    let options = move || {
        let found = found.get().and_then(Result::ok).unwrap_or_default();
        found.into_iter().map(|found| view! { <option value=found.name></option> }).collect_view()
    };
    view! {
        <TextField label=label.unwrap_or(usual_label) example text list=list.clone() />
        <datalist id=list>{options}</datalist>
    }
}
