//! The middle of the panel: the opening's name, the moves, and the explorer beneath them.

use app::calls;
use icondata_lu as icons;
use leptos::prelude::*;
use rules::{Move, Position, UciMove};

use super::Room;
use crate::library::explorer;
use crate::text::t;
use crate::ui::{Button, Show, fetch, settled};

/// Later moves cannot change a game's opening.
const OPENING_PLIES: usize = 40;

/// The moves that name a game's opening: none, unless it has the usual start.
pub fn opening_moves<'a>(
    start: &Position,
    moves: impl Iterator<Item = (&'a Position, Move)>,
) -> Vec<UciMove> {
    let plies = if *start == Position::default() { OPENING_PLIES } else { 0 };
    moves.take(plies).map(|(before, played)| before.uci(played)).collect()
}

#[component]
pub fn OpeningName(moves: Memo<Vec<UciMove>>) -> impl IntoView {
    let moves = settled(move || moves.get());
    let opening = fetch(move || {
        let moves = moves.get();
        async move { if moves.is_empty() { Ok(None) } else { calls::library::opening(moves).await } }
    });
    let name = Memo::new(move |_| {
        opening.get()?.ok()?.map(|opening| format!("{} {}", opening.eco, opening.name))
    });
    view! {
        <p class="opening" title=name>
            {name}
        </p>
    }
}

#[component]
pub fn Sheet(
    room: Room,
    position: Memo<Position>,
    opening_moves: Memo<Vec<UciMove>>,
    #[prop(into)] can_explore: Signal<bool>,
    on_move: Callback<UciMove>,
    children: Children,
) -> impl IntoView {
    let exploring = room.exploring;
    view! {
        <div class="sheet" class:exploring=exploring>
            <div class="sheet-head">
                <OpeningName moves=opening_moves />
                <Show when=move || can_explore.get()>
                    <Button
                        class:lit=exploring
                        attr:aria-expanded=move || exploring.get().to_string()
                        icon=icons::LuCompass
                        label=t().general.explorer
                        look="quiet"
                        on_press=move || exploring.set(!exploring.get_untracked())
                    />
                </Show>
            </div>
            {children()}
            <Show when=move || {
                exploring.get() && can_explore.get()
            }>{explorer(position, on_move)}</Show>
        </div>
    }
}
