//! Everyone in the club, guests too.

use app::calls;
use app::organiser::RollEntry;
use leptos::prelude::*;

use super::person::PersonForm;
use super::{Desk, full_name};
use crate::browser;
use crate::text::t;
use crate::ui::{Binding, Dialog, For, Show, TextField, settled};

/// What tells a person from others, and what has been decided about them.
fn facts(entry: &RollEntry) -> String {
    let text = &t().organiser;
    let flags = [
        (entry.is_here, if entry.is_playing { text.playing } else { text.here_now }),
        (entry.standing.is_organiser, t().general.organiser),
        (entry.standing.is_muted, text.muted),
        (entry.has_card, text.has_card),
    ];
    let flags = flags.into_iter().filter(|&(holds, _)| holds).map(|(_, words)| words.to_owned());
    let history =
        [t().history.count(entry.games), text.first_came(&browser::local_time(entry.joined_at))];
    entry
        .real_name
        .iter()
        .map(ToString::to_string)
        .chain(flags)
        .chain(history)
        .collect::<Vec<_>>()
        .join(" · ")
}

#[component]
pub fn People() -> impl IntoView {
    let (text, desk, typed) = (&t().organiser, Desk::get(), RwSignal::new(String::new()));
    let search = settled(move || typed.get());
    let roll = desk.watch(move || calls::organiser::people(search.get()));
    let (chosen, open) = (RwSignal::new(None::<RollEntry>), RwSignal::new(false));
    // Someone who has been renamed may no longer be found by the search, and is then shown as last known.
    let entry = Memo::new(move |last: Option<&Option<RollEntry>>| {
        let chosen = chosen.get()?;
        let listed = roll
            .get()
            .into_iter()
            .flatten()
            .chain(last.cloned().flatten())
            .find(|entry| entry.person.id == chosen.person.id);
        listed.or(Some(chosen))
    });
    // A row outlasts its facts, so that the dialog can give the focus back to it.
    let row = move |first: RollEntry| {
        let listed = Memo::new(move |_| {
            let now = roll.with(|all| {
                all.iter().flatten().find(|it| it.person.id == first.person.id).cloned()
            });
            now.unwrap_or_else(|| first.clone())
        });
        let choose = move |_| {
            chosen.set(Some(listed.get_untracked()));
            open.set(true);
        };
        view! {
            <li>
                <button
                    type="button"
                    class="person"
                    class:here=move || listed.read().is_here
                    on:click=choose
                >
                    <strong>{move || full_name(&listed.read().person)}</strong>
                    <small>{move || facts(&listed.read())}</small>
                </button>
            </li>
        }
    };
    view! {
        <section class="card stack">
            <TextField label=text.find_person text=Binding::of(typed) />
            <Show when=move || roll.get().is_some_and(|roll| roll.is_empty())>
                <p class="muted">{text.nobody_found}</p>
            </Show>
            <ul class="entries">
                <For
                    each=move || roll.get().unwrap_or_default()
                    key=|entry| entry.person.id
                    children=row
                />
            </ul>
        </section>
        <Dialog
            open
            title=move || {
                chosen.get_untracked().map(|entry| full_name(&entry.person)).unwrap_or_default()
            }
        >
            {entry
                .get_untracked()
                .map(|first| {
                    view! {
                        <PersonForm
                            entry=Memo::new(move |_| entry.get().unwrap_or_else(|| first.clone()))
                            open
                        />
                    }
                })}
        </Dialog>
    }
}
