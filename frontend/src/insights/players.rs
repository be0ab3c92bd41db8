//! Choosing one of the library's players.

use app::calls;
use app::library::{NameKind, Suggestion};
use app::review::Subject;
use leptos::prelude::*;

use crate::addresses::insights_address;
use crate::library::NameField;
use crate::navigation::Navigator;
use crate::text::t;
use crate::ui::{Binding, LinkButton, fetch};

#[component]
pub fn PlayerForm(subject: Memo<Subject>) -> impl IntoView {
    let (navigator, typed) = (Navigator::get(), RwSignal::new(String::new()));
    Effect::new(move || {
        typed.set(if let Subject::Name(name) = subject.get() { name } else { String::new() });
    });
    let submit = move |submit: web_sys::SubmitEvent| {
        submit.prevent_default();
        let name = Some(typed.get_untracked()).filter(|name| !name.trim().is_empty());
        navigator.go(&insights_address(name));
    };
    view! {
        <form class="row end" on:submit=submit>
            <div class="grow">
                <NameField kind=NameKind::Player text=Binding::of(typed) />
            </div>
            <button class="button">{t().insights.show}</button>
        </form>
    }
}

/// The players with the most games, among those whom `typed` finds.
#[component]
pub fn Players(typed: String) -> impl IntoView {
    let found = fetch(move || calls::library::suggest(NameKind::Player, typed.clone()));
    let link = |Suggestion { name, games }| {
        let label = t().library.with_count(&name, games);
        view! { <LinkButton label href=insights_address(Some(name)) /> }
    };
    move || {
        let found = found.get()?.ok().filter(|found| !found.is_empty())?;
        Some(view! {
            <section class="card stack insights-players">
                <h2>{t().insights.players}</h2>
                <div class="row">{found.into_iter().map(link).collect_view()}</div>
            </section>
        })
    }
}
