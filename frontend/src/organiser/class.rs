//! Adding a class from a list of names.

use app::organiser::{MAX_CLASS_BYTES, Pupil};
use app::{Error, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlInputElement;

use super::Desk;
use super::cards::{self, Cards, issue, origin};
use crate::text::t;
use crate::ui::{Button, Confirm, Form, IconButton, Show, SubmitButton, Submitter};

#[component]
pub fn Class() -> impl IntoView {
    let (desk, pupils) = (Desk::get(), RwSignal::new(Vec::new()));
    let stage = Memo::new(move |_| (desk.cards.read().is_empty(), pupils.read().is_empty()));
    move || match stage.get() {
        (false, _) => Cards().into_any(),
        (true, true) => view! { <ListForm pupils /> }.into_any(),
        (true, false) => view! { <Preview pupils /> }.into_any(),
    }
}

#[component]
fn ListForm(pupils: RwSignal<Vec<Pupil>>) -> impl IntoView {
    let (text, desk, submitter, typed) =
        (&t().organiser, Desk::get(), Submitter::for_form(), RwSignal::new(String::new()));
    let take = move |names: Vec<String>| {
        _ = pupils.try_set(
            names.into_iter().map(|name| Pupil { real_name: name.clone(), name }).collect(),
        )
    };
    let choose = move |input: HtmlInputElement| {
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        input.set_value("");
        let read = async move {
            if file.size() > MAX_CLASS_BYTES as f64 {
                return Err(Error::TooLarge { limit: MAX_CLASS_BYTES as u64 });
            }
            let bytes = JsFuture::from(file.array_buffer()).await.or(Err(Error::Unreachable))?;
            calls::organiser::read_class(js_sys::Uint8Array::new(&bytes).to_vec()).await
        };
        submitter.submit(read, take);
    };
    let (roll, network) = (
        desk.watch(|| calls::organiser::people(String::new())),
        desk.watch(calls::organiser::network),
    );
    let holders = move || {
        roll.get()
            .into_iter()
            .flatten()
            .filter(|entry| entry.has_card)
            .map(|entry| entry.person.id)
            .collect::<Vec<_>>()
    };
    let (reissuing, is_asked) = (Submitter::for_buttons(), RwSignal::new(false));
    view! {
        <Form
            look="card stack"
            submitter
            on_submit=move || {
                submitter
                    .submit(calls::organiser::read_class(typed.get_untracked().into_bytes()), take)
            }
        >
            <h2>{text.add_class}</h2>
            <p class="muted">{text.class_help}</p>
            <Show when=move || network.get().is_some_and(|network| !network.is_open)>
                <p class="note">{text.no_qr}</p>
            </Show>
            <label class="field">{text.names}<textarea rows="6" bind:value=typed></textarea></label>
            <label class="field">
                {text.class_file}
                <input
                    type="file"
                    accept=".csv,.tsv,.txt,text/csv,text/plain"
                    on:change:target=move |e| choose(e.target())
                />
            </label>
            {submitter.problem()}
            <div class="row">
                <SubmitButton
                    submitter
                    look="primary"
                    label=text.check_names
                    disabled=Signal::derive(move || typed.read().trim().is_empty())
                />
            </div>
        </Form>
        <Show when=move || !holders().is_empty()>
            <div class="note row">
                <p class="grow">{move || text.reissue_help(holders().len())}</p>
                <Button
                    label=text.reissue
                    busy=reissuing.busy
                    on_press=move || is_asked.set(true)
                />
                <Confirm
                    open=is_asked
                    warning=text.reissue_warning
                    action=text.reissue_now
                    on_confirm=issue(reissuing, move || untrack(holders))
                />
            </div>
        </Show>
    }
}

#[component]
fn Preview(pupils: RwSignal<Vec<Pupil>>) -> impl IntoView {
    let (text, desk, submitter) = (&t().organiser, Desk::get(), Submitter::for_form());
    let count = Memo::new(move |_| pupils.read().len());
    let row = move |(index, pupil): (usize, Pupil)| {
        view! {
            <li>
                <label class="field grow">
                    {text.shown_as(&pupil.real_name)}
                    <input
                        prop:value=pupil.name
                        autocomplete="off"
                        on:input:target=move |e| pupils.write()[index].name = e.target().value()
                    />
                </label>
                <IconButton
                    icon=icons::LuX
                    label=text.leave_out
                    attr:aria-description=pupil.real_name
                    on_press=move || _ = pupils.write().remove(index)
                />
            </li>
        }
    };
    let submit = move || {
        desk.act(
            submitter,
            calls::organiser::add_class(pupils.get_untracked(), origin()),
            move |made| {
                desk.cards.try_update(|shown| cards::add(shown, made));
                pupils.try_set(Vec::new());
            },
        );
    };
    view! {
        <Form look="card stack" submitter on_submit=submit>
            <h2>{move || text.pupils(count.get())}</h2>
            <p class="muted">{text.preview_help}</p>
            <ul class="pupils">
                {move || {
                    count
                        .with(|_| {
                            pupils
                                .get_untracked()
                                .into_iter()
                                .enumerate()
                                .map(|entry| row(entry).into_any())
                                .collect_view()
                        })
                }}
            </ul>
            <div class="dialog-foot">
                {submitter.problem()}
                <Button label=t().general.cancel on_press=move || pupils.set(Vec::new()) />
                <SubmitButton submitter look="primary" label=text.make_cards />
            </div>
        </Form>
    }
}
