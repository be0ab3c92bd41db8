//! The library names that the visitor has adopted.

use app::calls;
use app::library::NameKind;
use leptos::prelude::*;

use crate::addresses::insights_address;
use crate::library::NameField;
use crate::text::t;
use crate::ui::{Binding, Button, Dialog, For, Form, SubmitButton, Submitter};

#[component]
pub fn AliasesDialog(
    open: RwSignal<bool>,
    aliases: Memo<Vec<String>>,
    changed: Trigger,
) -> impl IntoView {
    let text = &t().training;
    let (typed, submitter) = (RwSignal::new(String::new()), Submitter::for_form());
    let set = move |name: String, adopted: bool| {
        submitter.submit(calls::training::set_alias(name, adopted), move |()| {
            if adopted {
                typed.try_set(String::new());
            }
            changed.notify();
        });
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
                    busy=submitter.busy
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
            <Form look="row end" submitter on_submit=move || set(typed.get_untracked(), true)>
                <div class="grow" data-autofocus="">
                    <NameField kind=NameKind::Player text=Binding::of(typed) />
                </div>
                <SubmitButton
                    submitter
                    look="primary"
                    label=text.adopt
                    disabled=Signal::derive(move || typed.read().trim().is_empty())
                />
            </Form>
            {submitter.problem()}
        </Dialog>
    }
}
