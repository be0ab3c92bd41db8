//! The library names that the visitor has adopted.

use app::calls;
use app::library::NameKind;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::insights::insights_address;
use crate::library::NameField;
use crate::text::t;
use crate::ui::{Binding, Button, Dialog, For};

#[component]
pub fn AliasesDialog(
    open: RwSignal<bool>,
    aliases: Memo<Vec<String>>,
    changed: Trigger,
) -> impl IntoView {
    let text = &t().training;
    let (typed, fault) = (RwSignal::new(String::new()), RwSignal::new(None));
    let set = move |name: String, adopted: bool| {
        spawn_local(async move {
            let outcome = calls::review::set_alias(name, adopted).await;
            fault.try_set(outcome.as_ref().err().map(|error| t().errors.describe(error)));
            if outcome.is_ok() && typed.try_set(String::new()).is_none() {
                changed.notify();
            }
        });
    };
    let submit = move |submit: web_sys::SubmitEvent| {
        submit.prevent_default();
        set(typed.get_untracked(), true);
    };
    let row = move |name: String| {
        let (href, words) = (insights_address(Some(name.clone())), name.clone());
        view! {
            <li class="row">
                <a class="grow" href=href>
                    {words}
                </a>
                <Button
                    look="quiet"
                    label=text.remove
                    attr:aria-label=text.disown(&name)
                    on_press={
                        let name = name.clone();
                        move || set(name.clone(), false)
                    }
                />
            </li>
        }
    };
    view! {
        <Dialog open title=text.aliases>
            <p class="muted">{text.aliases_help}</p>
            <ul>
                <For each=move || aliases.get() key=Clone::clone children=row />
            </ul>
            <form class="row end" on:submit=submit>
                <div class="grow" data-autofocus="">
                    <NameField kind=NameKind::Player text=Binding::of(typed) />
                </div>
                <button class="button primary" disabled=move || typed.read().trim().is_empty()>
                    {text.adopt}
                </button>
            </form>
            <p class="problem" role="alert">
                {fault}
            </p>
        </Dialog>
    }
}
