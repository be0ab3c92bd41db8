//! A tournament on the wall: its pairings beside its standings, a page at a time.

use std::time::Duration;

use app::tournament::{Stage, TournamentId};
use leptos::prelude::*;
use model::tournament::{public_round, score};

use super::Hall;
use super::rounds::unpaired;
use super::standings::figure;
use crate::browser;
use crate::text::t;

const ROWS: usize = 16;
const PAGE_SHOWN: Duration = Duration::from_secs(10);

#[component]
pub fn Screen(id: TournamentId) -> impl IntoView {
    view! { <section class="tournament-screen">{Hall::open(id, || Lists().into_any())}</section> }
}

#[component]
fn Lists() -> impl IntoView {
    let (text, hall, page) = (&t().tournaments, Hall::get(), RwSignal::new(0));
    browser::every(PAGE_SHOWN, move || *page.write() += 1);
    let list = move |title: String, rows: Vec<[String; 3]>| {
        let first = page.get() % rows.len().div_ceil(ROWS).max(1) * ROWS;
        let row = |[number, words, figure]: [String; 3]| {
            view! {
                <li>
                    <b>{number}</b>
                    <span>{words}</span>
                    <b>{figure}</b>
                </li>
            }
        };
        view! {
            <div>
                <h3>{title}</h3>
                <ol>{rows.into_iter().skip(first).take(ROWS).map(row).collect_view()}</ol>
            </div>
        }
    };
    let pairings = move || {
        let view = hall.view.read();
        let round =
            Some(public_round(&view)).filter(|&round| round > 0 && view.stage != Stage::Ended)?;
        let boards = view.boards_of(round).map(|board| {
            [
                board.number.to_string(),
                hall.versus(board),
                board.result.map(score).unwrap_or_default(),
            ]
        });
        let byes = unpaired(hall, round)
            .into_iter()
            .map(|(id, bye)| [String::new(), text.sits_out(&hall.name(id), bye), String::new()]);
        Some(list(text.round(round), boards.chain(byes).collect()))
    };
    let standings = move || {
        let view = hall.view.read();
        if view.stage == Stage::Open || view.stage == Stage::Draft && view.round == 1 {
            let rows = (1..).zip(&view.entrants).map(|(number, one): (u32, _)| {
                [number.to_string(), hall.name(one.id), String::new()]
            });
            return list(text.players(view.entrants.len() as u32), rows.collect());
        }
        let rows = view
            .standings
            .iter()
            .map(|row| [row.rank.to_string(), hall.name(row.entrant), figure(row.values[0])]);
        list(text.standings(view.stage, public_round(&view)), rows.collect())
    };
    view! {
        <h2>
            {move || hall.view.read().settings.name.to_string()}
            <span role="timer">{hall.countdown()}</span>
        </h2>
        <div class="lists">{pairings} {standings}</div>
    }
}
