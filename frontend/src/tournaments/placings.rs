//! The places that someone has won, on their profile.

use app::tournament::Placing;
use app::{PersonId, calls};
use leptos::prelude::*;

use crate::addresses::tournament_address;
use crate::browser;
use crate::text::t;
use crate::ui::fetch;

#[component]
pub fn Placings(person: PersonId) -> impl IntoView {
    let all = fetch(move || calls::tournament::placings(person));
    let row = |Placing { tournament, rank }| {
        view! {
            <li>
                <p class="grow">
                    <a href=tournament_address(tournament.id)>{tournament.name.to_string()}</a>
                    " "
                    <small>{browser::local_date(tournament.since)}</small>
                </p>
                <strong>{t().ratings.placing(rank, tournament.entrants)}</strong>
            </li>
        }
    };
    move || {
        let all = all.get()?.ok().filter(|all| !all.is_empty())?;
        Some(view! {
            <section class="card stack">
                <h2>{t().general.tournaments}</h2>
                <ul class="entries">{all.into_iter().map(row).collect_view()}</ul>
            </section>
        })
    }
}
