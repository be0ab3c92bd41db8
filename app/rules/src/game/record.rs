//! A game as plain data: what is stored, and what a browser is told.

use serde::{Deserialize, Serialize};

use crate::clock::Times;
use crate::{ByColor, Color, Ending, Role, Square, UciMove, wire};

/// One side of one board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seat {
    pub board: u8,
    #[serde(with = "wire::text")]
    pub color: Color,
}

impl Seat {
    /// A seat in a game of one board.
    pub const fn first_board(color: Color) -> Self {
        Self { board: 0, color }
    }

    #[must_use]
    pub const fn opposite(self) -> Self {
        Self { board: self.board, color: self.color.other() }
    }

    /// The seat that gets this one's captures in bughouse.
    #[must_use]
    pub const fn partner(self) -> Self {
        Self { board: self.board ^ 1, color: self.color.other() }
    }

    /// The side that a result credits to this seat. Partners play opposite colours, and a result
    /// is written for the first board.
    pub const fn team(self) -> Color {
        if self.board == 0 { self.color } else { self.color.other() }
    }
}

/// What a bughouse player can tell their partner with one tap.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Signal {
    /// Capture this piece for me.
    Need(#[serde(with = "wire::role::Name")] Role),
    /// Do not lose this piece: my opponent would get it.
    Withhold(#[serde(with = "wire::role::Name")] Role),
    /// Do not move.
    Hold,
    /// Move now, and lose what you like.
    Go,
}

/// Counts a board's moves, takebacks and penalties. It only rises, so a command that names it
/// cannot apply twice, or to a position that its sender never saw.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Revision(pub u32);

impl Revision {
    #[must_use]
    pub const fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Discipline {
    #[default]
    Casual,
    /// Touch-move, no takebacks, and penalties for illegal moves.
    #[serde(rename = "tournament")]
    Strict,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveRecord {
    pub uci: UciMove,
    /// How many moves were played before it, on all the boards together.
    pub order: u32,
    /// Both clocks just after the move, so that a takeback restores them exactly.
    pub times: Option<Times>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Touch(#[serde(with = "wire::text")] pub Square);

/// Everything about a board that changes, apart from its moves.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardStatus {
    pub revision: Revision,
    pub times: Option<Times>,
    /// Whether the time of the side to move is running.
    pub clock_running: bool,
    /// The pieces that the side to move has touched, in order.
    pub touched: Vec<Touch>,
    #[serde(with = "wire::by_color")]
    pub illegal_moves: ByColor<u8>,
}

/// Everything about a game that changes, apart from its moves.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub boards: Vec<BoardStatus>,
    pub ending: Option<Ending>,
    pub draw_offer: Option<Seat>,
    /// In a match, the one opponent who has moved since that offer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draw_passed_by: Option<Seat>,
    /// Who has asked to take their last move back.
    pub takeback_offer: Option<Seat>,
    pub paused: bool,
}
