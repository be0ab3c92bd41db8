use app::play::GameSummary;
use icondata_lu as icons;
use leptos::prelude::*;
use rules::Color;
use rules::game::Seat;

use crate::board::Diagram;
use crate::browser;
use crate::session::Session;
use crate::text::t;
use crate::ui::{IconLink, LinkButton};

/// One of the visitor's games, with the way back into it.
#[component]
pub fn GameCard(game: GameSummary) -> impl IntoView {
    let (text, session) = (&t().history, Session::get());
    let GameSummary { info, ending, plies, fen, last_move, .. } = game;
    let me = untrack(|| session.with(|overview| overview.me.id)).unwrap_or(info.host);
    let holds = |color| info.holds(me, Seat::first_board(color));
    let own = Color::ALL.into_iter().find(|&color| holds(color) && !holds(!color));
    let board = info.boards[0].clone();
    let title = move || match board.white.person().is_some() && board.white == board.black {
        true => t().setup.mode_name(model::setup::Mode::OneScreen),
        false => t().game.versus(&session.name_of(&board.white), &session.name_of(&board.black)),
    };
    let standing = match ending {
        Some(ending) => text
            .finished(&t().game.verdict(ending.result, own), &t().game.ending_name(ending.reason)),
        None => text.in_progress.to_owned(),
    };
    let href = format!("/game/{}", info.id);
    view! {
        <li class="card game-card">
            <a href=href.clone() tabindex="-1" aria-hidden="true">
                <Diagram fen last_move orientation=own.unwrap_or(Color::White) />
            </a>
            <div>
                <h3>{title}</h3>
                <p class:accent=ending.is_none()>{standing}</p>
                <p class="muted">{text.details(plies.div_ceil(2), info.time_control)}</p>
                <p class="muted">{browser::local_time(info.started_at)}</p>
                <div class="row">
                    <LinkButton
                        href
                        label=if ending.is_some() { text.replay } else { text.resume }
                    />
                    <IconLink
                        icon=icons::LuDownload
                        label=t().game.download
                        href=format!("/api/play/pgn/{}", info.id)
                    />
                </div>
            </div>
        </li>
    }
}
