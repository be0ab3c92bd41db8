use leptos::prelude::*;
use model::clock::recorded_face;
use model::replay::known_tag;
use rules::{Color, Rules};

use super::study::Study;
use crate::room::{Material, PlayerBar};
use crate::text::t;

fn tag(study: Study, color: Color, suffix: &str) -> Option<String> {
    known_tag(
        &study.game.read_value().tags,
        &format!("{}{suffix}", color.fold_wb("White", "Black")),
    )
}

/// Who played, if the game names either of them.
pub fn pairing(study: Study) -> Option<String> {
    let is_named = Color::ALL.into_iter().any(|color| tag(study, color, "").is_some());
    is_named.then(|| t().game.versus(&name(study, Color::White), &name(study, Color::Black)))
}

fn name(study: Study, color: Color) -> String {
    tag(study, color, "").unwrap_or_else(|| t().board.color(color))
}

/// Both players, with their material and clocks at the current move.
#[component]
pub fn Seats(study: Study) -> impl IntoView {
    let replay = study.replay;
    let has_clocks = study
        .game
        .with_value(|game| game.tree.main_line().any(|node| game.tree.notes(node).clock.is_some()));
    let material =
        Memo::new(move |_| replay.with(|replay| Material::of(replay.position(), replay.moves())));
    let seat = move |color: Color| {
        let time = move || recorded_face(replay.read().clock(color));
        let clock = has_clocks.then(|| {
            view! {
                <div class="clock" role="timer" aria-label=t().game.clock_of(color)>
                    {time}
                </div>
            }
        });
        view! {
            <PlayerBar
                color
                name=name(study, color)
                detail=Signal::stored(tag(study, color, "Elo"))
                to_move=Signal::derive(move || study.position.read().turn() == color)
                material
                board=study.room.board
            >
                {clock}
            </PlayerBar>
        }
    };
    let has_pockets = study.position.read_untracked().pockets().is_some();
    view! {
        <div class="seats" class:with-pockets=has_pockets>
            {Color::ALL.map(seat)}
        </div>
    }
}
