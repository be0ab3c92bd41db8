//! What can be done to one person.

use app::organiser::RollEntry;
use app::policy::Standing;
use app::{DisplayName, PersonId, Result, calls};
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use leptos::prelude::*;

use super::cards::issue;
use super::{Desk, full_name};
use crate::text::t;
use crate::ui::{
    Binding, Button, Form, Show, SubmitButton, Submitter, Switch, TextField, Toasts, fetch, select,
};

/// What cannot be undone, and so is asked about first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    ResetPassword,
    NewCard,
    WithdrawCard,
    Merge,
    Remove,
}

type Call = LocalBoxFuture<'static, Result<()>>;

#[component]
pub fn PersonForm(entry: Memo<RollEntry>, open: RwSignal<bool>) -> impl IntoView {
    let (text, desk, submitter) = (&t().organiser, Desk::get(), Submitter::for_form());
    let (first, step) = (entry.get_untracked(), RwSignal::new(None));
    let (id, has_account) = (first.person.id, first.person.has_account);
    // A switch goes back if it is refused.
    let answered = Trigger::new();
    let switch = move |read: fn(Standing) -> bool, call: fn(PersonId, bool) -> Call| Binding {
        value: Signal::derive(move || {
            answered.track();
            read(entry.read().standing)
        }),
        set: Callback::new(move |on| {
            desk.act(
                submitter,
                call(id, on)
                    .inspect(move |outcome| _ = outcome.is_err().then(|| answered.notify())),
                drop,
            )
        }),
    };
    let choose = move |label, chosen: Step| view! { <Button label on_press=move || step.set(Some(chosen)) /> };
    view! {
        <NameLine
            label=text.name
            action=text.rename
            initial=first.person.name
            call=move |name| calls::organiser::rename(id, name).boxed_local()
        />
        <NameLine
            label=text.real_name
            action=text.note
            initial=first.real_name
            call=move |name| calls::organiser::note_real_name(id, name).boxed_local()
        />
        <div>
            <Switch
                label=text.lock_name
                on=switch(
                    |it| it.is_name_locked,
                    |id, on| calls::organiser::lock_name(id, on).boxed_local(),
                )
            />
            <Switch
                label=text.muted
                on=switch(|it| it.is_muted, |id, on| calls::organiser::mute(id, on).boxed_local())
            />
            <Switch
                label=t().general.organiser
                on=switch(
                    |it| it.is_organiser,
                    |id, on| calls::organiser::appoint(id, on).boxed_local(),
                )
            />
        </div>
        {submitter.problem()}
        <Show when=move || !entry.read().standing.is_organiser>
            <div class="row even">
                {has_account.then(|| choose(text.reset_password, Step::ResetPassword))}
                {has_account.then(|| choose(text.new_card, Step::NewCard))}
                {move || {
                    entry.read().has_card.then(|| choose(text.withdraw_card, Step::WithdrawCard))
                }} {choose(text.merge, Step::Merge)} {choose(text.remove, Step::Remove)}
            </div>
            {move || {
                step.get()
                    .map(|chosen| {
                        view! {
                            <Confirmation
                                entry
                                step=chosen
                                on_cancel=move || _ = step.try_set(None)
                                open
                            />
                        }
                    })
            }}
        </Show>
    }
}

#[component]
fn NameLine(
    label: &'static str,
    action: &'static str,
    initial: Option<DisplayName>,
    call: impl Fn(String) -> Call + Send + Sync + 'static,
) -> impl IntoView {
    let (desk, submitter, is_saved) = (Desk::get(), Submitter::for_form(), RwSignal::new(false));
    let typed = RwSignal::new(initial.map(|name| name.to_string()).unwrap_or_default());
    Effect::watch(move || typed.track(), move |(), _, _| is_saved.set(false), false);
    view! {
        <Form
            submitter
            on_submit=move || {
                desk.act(
                    submitter,
                    call(typed.get_untracked()),
                    move |()| _ = is_saved.try_set(true),
                )
            }
        >
            <div class="row end">
                <div class="grow">
                    <TextField label text=Binding::of(typed) />
                </div>
                <SubmitButton submitter label=action />
            </div>
            <p class="muted" role="status">
                {move || is_saved.get().then_some(t().organiser.saved)}
            </p>
            {submitter.problem()}
        </Form>
    }
}

#[component]
fn Confirmation(
    entry: Memo<RollEntry>,
    step: Step,
    #[prop(into)] on_cancel: Callback<()>,
    open: RwSignal<bool>,
) -> impl IntoView {
    let (text, desk, toasts, submitter) =
        (&t().organiser, Desk::get(), Toasts::get(), Submitter::for_form());
    let (person, heir, password) =
        (entry.get_untracked().person, RwSignal::new(None), RwSignal::new(None));
    let (id, name) = (person.id, full_name(&person));
    let (warning, action) = match step {
        Step::ResetPassword => (text.reset_warning(&name), text.reset_now),
        Step::NewCard => (text.new_card_warning(&name), text.new_card_now),
        Step::WithdrawCard => (text.withdraw_warning(&name), text.withdraw_now),
        Step::Merge => (text.merge_warning(&name), text.merge_now),
        Step::Remove => (text.remove_warning(&name), text.remove_now),
    };
    let done = move |()| {
        open.try_set(false);
        toasts.show(text.done);
    };
    let new_card = issue(submitter, move || vec![id]);
    let submit = move || match (step, heir.get_untracked()) {
        (Step::ResetPassword, _) => {
            desk.act(submitter, calls::organiser::reset_password(id), move |new| {
                _ = password.try_set(Some(new))
            })
        }
        (Step::NewCard, _) => new_card(),
        (Step::WithdrawCard, _) => desk.act(submitter, calls::organiser::withdraw_card(id), done),
        (Step::Merge, Some(heir)) => desk.act(submitter, calls::organiser::merge(id, heir), done),
        (Step::Merge, None) => {}
        (Step::Remove, _) => desk.act(submitter, calls::organiser::remove(id), done),
    };
    let heirs = (step == Step::Merge).then(|| {
        let roll = fetch(|| calls::organiser::people(String::new()));
        select(text.merge_into, Binding::of(heir), move || {
            let others = roll
                .get()
                .and_then(Result::ok)
                .into_iter()
                .flatten()
                .filter(|entry| entry.person.id != id);
            [(None, text.choose.to_owned())]
                .into_iter()
                .chain(others.map(|entry| (Some(entry.person.id), full_name(&entry.person))))
                .collect()
        })
    });
    view! {
        <Form look="note confirmation" submitter on_submit=submit>
            <p role="alert">
                {move || {
                    password
                        .get()
                        .map_or_else(
                            || warning.clone(),
                            |password: String| text.new_password(&password),
                        )
                }}
            </p>
            {heirs}
            {submitter.problem()}
            <Show when=move || password.read().is_none()>
                <div class="row">
                    <Button label=t().general.cancel on_press=on_cancel />
                    <SubmitButton
                        submitter
                        look="danger"
                        label=action
                        disabled=Signal::derive(move || step == Step::Merge && heir.get().is_none())
                    />
                </div>
            </Show>
        </Form>
    }
}
