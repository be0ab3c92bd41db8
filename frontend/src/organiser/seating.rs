//! Seating two people, or everyone who is here.

use app::organiser::RollEntry;
use app::{PersonId, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use model::setup::Choices;
use rules::Variant;

use super::{Desk, full_name};
use crate::browser;
use crate::setup::{StartField, TimePicker, describe_start_fault};
use crate::text::t;
use crate::ui::{
    Binding, Button, Dialog, For, Form, Show, SubmitButton, Submitter, Switch, Toasts, bind,
    segmented, select,
};

const KEY: &str = "rookery.seating";

#[component]
pub fn Seating() -> impl IntoView {
    let (text, desk) = (&t().organiser, Desk::get());
    let roll = desk.watch(|| calls::organiser::people(String::new()));
    let roll = Memo::new(move |_| roll.get().unwrap_or_default());
    let here = move || {
        roll.get()
            .into_iter()
            .filter(|entry| entry.is_here && !entry.standing.is_organiser)
            .collect::<Vec<_>>()
    };
    let (open, is_for_all) = (RwSignal::new(false), RwSignal::new(false));
    let begin = move |for_all| {
        is_for_all.set(for_all);
        open.set(true);
    };
    let chip = |entry: RollEntry| {
        view! {
            <li class:busy=entry
                .is_playing>
                {full_name(&entry.person)}
                {entry.is_playing.then(|| format!(" · {}", text.playing))}
            </li>
        }
    };
    view! {
        <section class="card stack">
            <h2>{move || text.here(here().len())}</h2>
            <Show when=move || here().is_empty()>
                <p class="muted">{text.nobody_here}</p>
            </Show>
            <ul class="chips">{move || here().into_iter().map(chip).collect_view()}</ul>
            <div class="row">
                <Button
                    look="primary"
                    icon=icons::LuShuffle
                    label=text.pair_all
                    on_press=move || begin(true)
                />
                <Button label=text.seat_two on_press=move || begin(false) />
            </div>
        </section>
        <Dialog
            open
            title=move || if is_for_all.get() { text.pair_all } else { text.seat_two }
            look="wide"
        >
            <SeatingForm roll open is_for_all=is_for_all.get_untracked() />
        </Dialog>
    }
}

/// In a random order, so that colours, opponents and who sits out all change.
fn shuffled(mut people: Vec<RollEntry>) -> Vec<RollEntry> {
    people.sort_by_cached_key(|_| js_sys::Math::random().to_bits());
    people
}

#[component]
fn SeatingForm(
    roll: Memo<Vec<RollEntry>>,
    open: RwSignal<bool>,
    is_for_all: bool,
) -> impl IntoView {
    let (text, desk, toasts, submitter) =
        (&t().organiser, Desk::get(), Toasts::get(), Submitter::for_form());
    let choices = RwSignal::new(Choices { fen: String::new(), ..browser::load(KEY) });
    let variant = Memo::new(move |_| choices.read().variant);
    let (white, black, left_out) =
        (RwSignal::new(None), RwSignal::new(None), RwSignal::new(Vec::<PersonId>::new()));
    let free = move || {
        roll.get()
            .into_iter()
            .filter(|it| it.is_here && !it.is_playing && !it.standing.is_organiser)
    };
    let chosen = move || -> Vec<RollEntry> {
        if is_for_all {
            return free().filter(|entry| !left_out.read().contains(&entry.person.id)).collect();
        }
        [white.get(), black.get()]
            .into_iter()
            .filter_map(|id| roll.get().into_iter().find(|entry| Some(entry.person.id) == id))
            .collect()
    };
    let can_be_rated = move || {
        choices.read().terms().can_be_rated()
            && chosen().iter().all(|entry| entry.person.has_account)
    };
    let submit = move || {
        let people = if is_for_all { shuffled(untrack(chosen)) } else { untrack(chosen) };
        let (pairs, odd) = people.as_chunks();
        let done = text.seated(pairs.len(), odd.first().map(|odd| full_name(&odd.person)));
        let pairs = pairs.iter().map(|[white, black]| (white.person.id, black.person.id)).collect();
        let choices = Choices {
            rated: choices.read_untracked().rated && untrack(can_be_rated),
            ..choices.get_untracked()
        };
        desk.act(submitter, calls::organiser::seat(pairs, choices.terms()), move |_| {
            browser::save(KEY, &choices);
            open.try_set(false);
            toasts.show(done);
        });
    };
    let tick = move |entry: RollEntry| {
        let id = entry.person.id;
        let set = move |is_in: bool| {
            left_out
                .update(|out| if is_in { out.retain(|&other| other != id) } else { out.push(id) })
        };
        view! {
            <label>
                <input
                    type="checkbox"
                    prop:checked=move || !left_out.read().contains(&id)
                    on:change:target=move |e| set(e.target().checked())
                />
                {full_name(&entry.person)}
            </label>
        }
    };
    let options = move || {
        let people = roll.get().into_iter().map(|entry| {
            (Some(entry.person.id), text.option(&full_name(&entry.person), entry.is_here))
        });
        [(None, text.choose.to_owned())].into_iter().chain(people).collect()
    };
    let who = match is_for_all {
        true => view! {
            <fieldset>
                <legend>{move || text.to_pair(chosen().len())}</legend>
                <div class="ticks">
                    <For each=free key=|entry| entry.person.id children=tick />
                </div>
            </fieldset>
        }
        .into_any(),
        false => view! {
            <div class="field-pairs">
                {select(text.white, Binding::of(white), options)}
                {select(text.black, Binding::of(black), options)}
            </div>
        }
        .into_any(),
    };
    let variants = [Variant::Standard, Variant::Chess960, Variant::Crazyhouse]
        .map(|variant| (variant, t().setup.variant_name(variant)));
    let pick = Binding {
        value: variant.into(),
        set: Callback::new(move |variant| choices.write().set_variant(variant)),
    };
    view! {
        <Form look="stack" submitter on_submit=submit>
            {who}
            <div class="columns">
                <TimePicker control=bind!(choices.time_control) is_match=Memo::new(|_| false) />
                <div class="stack">
                    {segmented("variants", t().setup.variant, pick, variants)}
                    <StartField variant text=bind!(choices.fen) invalid=false />
                    <Show when=can_be_rated>
                        <Switch label=text.rated on=bind!(choices.rated) />
                    </Show>
                </div>
            </div>
            <div class="dialog-foot">
                <p class="problem" role="alert">
                    {move || {
                        submitter
                            .refusal()
                            .map(|fault| describe_start_fault(
                                &fault,
                                variant.get(),
                                &choices.read().fen,
                            ))
                    }}
                </p>
                <SubmitButton
                    submitter
                    look="primary large"
                    label=t().setup.start
                    disabled=Signal::derive(move || chosen().len() < 2)
                />
            </div>
        </Form>
    }
}
