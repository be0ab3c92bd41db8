//! Someone's results: in sum, and game by game.

use app::ratings::{PastGame, Record};
use leptos::prelude::*;

use crate::addresses::game_address;
use crate::browser;
use crate::game::RatingChange;
use crate::session::Session;
use crate::text::t;

#[component]
pub fn RecordBar(record: Record) -> impl IntoView {
    let (text, words) = (&t().ratings, t().ratings.record(record));
    let parts = [("won", record.wins), ("drawn", record.draws), ("lost", record.losses)];
    let parts = parts.into_iter().filter(|&(_, games)| games > 0).map(|(class, games)| {
        view! {
            <i class=class style:flex-grow=games.to_string()>
                {text.number(games)}
            </i>
        }
    });
    view! {
        <span class="record-bar" role="img" aria-label=words.clone() title=words>
            {parts.collect_view()}
        </span>
    }
}

#[component]
pub fn RecordCard(
    title: &'static str,
    record: Record,
    #[prop(optional_no_strip)] note: Option<String>,
) -> impl IntoView {
    view! {
        <section class="card record">
            <h2>{title}</h2>
            <RecordBar record attr:aria-hidden="true" />
            <p>{t().ratings.record(record)}</p>
            {note.map(|note| view! { <p class="muted">{note}</p> })}
        </section>
    }
}

#[component]
pub fn PastGameRow(game: PastGame) -> impl IntoView {
    let (text, session, side) = (&t().ratings, Session::get(), game.side());
    let PastGame { info, ending, rating_change, .. } = game;
    let (class, outcome) = match ending.result.winner() {
        None => ("drawn", text.drawn),
        Some(winner) if winner == side => ("won", text.won),
        Some(_) => ("lost", text.lost),
    };
    let href = game_address(info.id);
    let details = text.game_details(
        &t().game.terms(&info),
        &t().game.ending_name(ending.reason),
        &browser::local_date(info.started_at),
    );
    let opponents = move || {
        let opposed = info.seats().filter(|(seat, _)| seat.team() != side);
        let mut names: Vec<_> =
            opposed.map(|(_, player)| session.name_in(info.variant, player)).collect();
        names.dedup();
        text.opponents(&names)
    };
    view! {
        <li>
            <a class="past-game" href=href>
                <span class=format!("outcome {class}")>{outcome}</span>
                <span class="grow">
                    <strong>{opponents}</strong>
                    <small>{details}</small>
                </span>
                {rating_change.map(|points| view! { <RatingChange points /> })}
            </a>
        </li>
    }
}
