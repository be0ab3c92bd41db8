//! The standings with their tie-breaks explained, and the cross table.

use std::ops::RangeInclusive;

use app::tournament::{Bye, EntrantId, Format, Row, TieBreak};
use leptos::prelude::*;
use model::tournament::{games_of, public_round, sign};

use super::Hall;
use crate::text::t;

/// What fits across a sheet of paper. The cross table goes on in a further part.
const ROUNDS_ACROSS: usize = 11;
const OPPONENTS_ACROSS: usize = 16;

pub fn figure(value: Option<f64>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn is_own(hall: Hall, entrant: EntrantId) -> bool {
    hall.own.read().as_ref().is_some_and(|own| own.id == entrant)
}

#[component]
pub fn Standings() -> impl IntoView {
    let (text, hall) = (&t().tournaments, Hall::get());
    let (rows, order) =
        (hall.memo(|view| view.standings.clone()), hall.memo(|view| view.settings.order()));
    let is_arena = Memo::new(move |_| hall.format() == Format::Arena);
    let heading = move |one: TieBreak| match one {
        TieBreak::Points => view! { <th>{text.points}</th> }.into_any(),
        _ => view! {
            <th>
                <abbr title=text.tie_break_name(one)>{one.code()}</abbr>
            </th>
        }
        .into_any(),
    };
    let gone = hall.memo(|view| {
        let gone = view
            .entrants
            .iter()
            .filter(|one| one.has_withdrawn && view.settings.format != Format::Arena);
        gone.map(|one| one.id).collect::<Vec<_>>()
    });
    let has_left = move |entrant| gone.read().contains(&entrant);
    let row = move |Row { entrant, rank, values, sheet }| {
        let sheet = is_arena.get().then(|| {
            view! {
                <td class="sheet-of-points">
                    {sheet.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")}
                </td>
            }
        });
        view! {
            <tr class:own=is_own(hall, entrant)>
                <td>{rank}</td>
                <th scope="row">
                    {hall.name(entrant)} " "
                    <small>{move || has_left(entrant).then_some(text.withdrawn)}</small>
                </th>
                {values.into_iter().map(|value| view! { <td>{figure(value)}</td> }).collect_view()}
                {sheet}
            </tr>
        }
    };
    let explained = move |one: TieBreak| {
        view! {
            <li>
                <strong>{one.code()} " · " {text.tie_break_name(one)}</strong>
                " "
                {text.tie_break_help(one)}
            </li>
        }
    };
    view! {
        <h2>{move || hall.view.with(|view| text.standings(view.stage, public_round(view)))}</h2>
        <div class="card scrolling" tabindex="0" role="group" aria-label=text.tabs[1]>
            <table class="figures standings">
                <thead>
                    <tr>
                        <th>{text.rank}</th>
                        <th>{text.player}</th>
                        {move || order.get().into_iter().map(heading).collect_view()}
                        {move || {
                            is_arena
                                .get()
                                .then(|| {
                                    view! {
                                        <th>{text.performance}</th>
                                        <th class="sheet-of-points">{text.each_game}</th>
                                    }
                                })
                        }}
                    </tr>
                </thead>
                <tbody>{move || rows.get().into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
        <ul class="muted explained">
            <li>{move || if is_arena.get() { text.arena_help } else { text.ties_help }}</li>
            {move || order.get().into_iter().skip(1).map(explained).collect_view()}
        </ul>
    }
}

/// A Swiss has a column for each round, and a round robin one for each opponent.
#[component]
pub fn CrossTable() -> impl IntoView {
    let (text, hall) = (&t().tournaments, Hall::get());
    let parts = hall.memo(|view| {
        let is_square = view.settings.format.is_round_robin();
        let (columns, most) = if is_square {
            (view.standings.len(), OPPONENTS_ACROSS)
        } else {
            (public_round(view).into(), ROUNDS_ACROSS)
        };
        (1..=columns.max(1))
            .step_by(most)
            .map(|first| first..=columns.min(first + most - 1))
            .collect::<Vec<_>>()
    });
    let table = move |columns: RangeInclusive<usize>| {
        let view = hall.view.read();
        let line_of = |id| {
            view.standings
                .iter()
                .position(|row| row.entrant == id)
                .map_or_else(|| "?".into(), |place| (place + 1).to_string())
        };
        let is_square = view.settings.format.is_round_robin();
        let row = |(line, Row { entrant, values, .. }): (usize, &Row)| {
            let games: Vec<_> = games_of(&view, *entrant).collect();
            let cell = |column: usize| {
                let own = |&(_, _, side, result): &(_, _, _, Option<_>)| {
                    result.map_or("", |result| sign(result, side))
                };
                match games.iter().find(|game| usize::from(game.0) == column) {
                    _ if is_square && column == line => "×".to_owned(),
                    _ if is_square => games
                        .iter()
                        .filter(|game| game.1 == view.standings[column - 1].entrant)
                        .map(own)
                        .collect::<Vec<_>>()
                        .join(" "),
                    Some(game) => {
                        format!("{}{}{}", line_of(game.1), text.color_letter(game.2), own(game))
                    }
                    None => view
                        .entrant(*entrant)
                        .and_then(|one| one.bye(column as u8))
                        .filter(|&bye| bye != Bye::Zero)
                        .map_or("·".into(), |bye| text.bye_cell(bye)),
                }
            };
            view! {
                <tr class:own=is_own(hall, *entrant)>
                    <td>{line}</td>
                    <th scope="row">{hall.name(*entrant)}</th>
                    <td>{figure(values[0])}</td>
                    {columns.clone().map(|column| view! { <td>{cell(column)}</td> }).collect_view()}
                </tr>
            }
        };
        view! {
            <thead>
                <tr>
                    <th>{text.line}</th>
                    <th>{text.player}</th>
                    <th>{text.points}</th>
                    {columns.clone().map(|column| view! { <th>{column}</th> }).collect_view()}
                </tr>
            </thead>
            <tbody>{(1..).zip(&view.standings).map(row).collect_view()}</tbody>
        }
    };
    view! {
        <h2>{text.tabs[2]}</h2>
        <div class="card scrolling" tabindex="0" role="group" aria-label=text.tabs[2]>
            {move || {
                parts
                    .get()
                    .into_iter()
                    .map(|columns| {
                        view! { <table class="figures standings cross">{table(columns)}</table> }
                    })
                    .collect_view()
            }}
        </div>
        <p class="muted">{move || text.cross_help(hall.format().is_round_robin())}</p>
    }
}
