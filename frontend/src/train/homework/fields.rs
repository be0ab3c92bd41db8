//! For whom homework is, and by when.

use app::organiser::RollEntry;
use app::play::Timestamp;
use app::{PersonId, calls};
use js_sys::Date;
use leptos::prelude::*;

use crate::text::{name, t};
use crate::ui::{Binding, Button, TextField, fetch};

/// As a date field has it, in the visitor's time zone.
pub fn day_of(millis: f64) -> String {
    let day = Date::new(&millis.into());
    format!("{:04}-{:02}-{:02}", day.get_full_year(), day.get_month() + 1, day.get_date())
}

pub fn end_of(day: &str) -> Timestamp {
    Timestamp(Date::parse(&format!("{day}T23:59:59")) as i64)
}

#[component]
pub fn DueDay(day: RwSignal<String>) -> impl IntoView {
    let earliest = day_of(Date::now()).min(day.get_untracked());
    view! {
        <label class="field">
            {t().homework.due_label}<input type="date" required min=earliest bind:value=day />
        </label>
    }
}

#[component]
pub fn Pupils(legend: &'static str, chosen: RwSignal<Vec<PersonId>>) -> impl IntoView {
    let (text, search) = (&t().homework, RwSignal::new(String::new()));
    let answer = fetch(move || calls::organiser::people(search.get()));
    let roll = Memo::new(move |_| answer.get().and_then(Result::ok).unwrap_or_default());
    let set = move |id: PersonId, is_in: bool| {
        chosen.update(|all| {
            all.retain(|&other| other != id);
            all.extend(is_in.then_some(id));
        })
    };
    let add_all = move |test: fn(&RollEntry) -> bool| {
        roll.get_untracked()
            .iter()
            .filter(|it| test(it) && !it.standing.is_organiser)
            .for_each(|it| set(it.person.id, true))
    };
    let row = move |RollEntry { person, real_name, .. }| {
        let id = person.id;
        view! {
            <li>
                <label class="pupil">
                    <input
                        type="checkbox"
                        prop:checked=move || chosen.read().contains(&id)
                        on:change:target=move |e| set(id, e.target().checked())
                    />
                    {name(&person)}
                    " "
                    <small>{real_name.map(|name| name.to_string())}</small>
                </label>
            </li>
        }
    };
    view! {
        <fieldset class="stack pupils">
            <legend>{move || text.chosen(legend, chosen.read().len())}</legend>
            <div class="row">
                <Button label=text.all_here on_press=move || add_all(|it| it.is_here) />
                <Button
                    label=text.all_members
                    on_press=move || add_all(|it| it.person.has_account)
                />
                <Button look="quiet" label=text.nobody on_press=move || chosen.set(Vec::new()) />
            </div>
            <TextField label=text.search text=Binding::of(search) />
            <ul>{move || roll.get().into_iter().map(row).collect_view()}</ul>
        </fieldset>
    }
}
