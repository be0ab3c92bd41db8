//! What a panel beside the analysis board may know and do.

use std::time::Duration;

use leptos::prelude::*;
use model::scene::Scene;
use rules::pgn::PgnGame;
use rules::tree::Shape;
use rules::{Color, UciMove};

use super::Room;

/// Plies count the moves of the game as it was opened, whatever has been edited since.
#[derive(Clone, Copy)]
pub struct BoardAccess {
    pub room: Room,
    pub game: StoredValue<PgnGame>,
    pub time_used: StoredValue<Vec<Option<Duration>>>,
    /// The ply that is shown, or at which the variation that is shown left the game.
    pub ply: Memo<usize>,
    pub on_main_line: Memo<bool>,
    pub go_to: Callback<usize>,
    /// From a ply, adds the moves as a variation, and stands after that many of them.
    pub play_line: Callback<(usize, Vec<UciMove>, usize)>,
    /// Any step through the game, and leaving the panel, ends it.
    pub takeover: RwSignal<Option<Takeover>>,
    /// The side whose deciding moments are being gone through. It ends as a takeover does.
    pub walk: RwSignal<Option<Color>>,
    /// The side at the bottom of the board.
    pub orientation: Memo<Color>,
}

/// A panel's own use of the board, during which nothing else gives the position away.
#[derive(Clone, Copy)]
pub struct Takeover {
    pub scene: Signal<Scene>,
    pub marks: Signal<Vec<Shape>>,
    pub side: Color,
    pub on_move: Callback<UciMove>,
}
