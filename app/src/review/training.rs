//! A person's own mistakes as exercises.

use rules::UciMove;
use rules::review::MoveReview;
use serde::{Deserialize, Serialize};

use super::{Moment, Trial};
use crate::library::GameRow;
use crate::play::Timestamp;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exercise {
    pub game: GameRow,
    pub mistake: Moment,
    /// The opponent's move that led to the position.
    pub last_move: Option<UciMove>,
    pub reviewed: MoveReview,
    /// Whether the person has never answered it.
    pub is_new: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Training {
    /// The exercise that has been due for longest, or else a new one from the latest game.
    #[serde(rename = "puzzle")]
    pub exercise: Option<Exercise>,
    pub due: u32,
    pub new: u32,
    /// Answered, and not due yet.
    pub later: u32,
    pub next_due: Option<Timestamp>,
    /// Games that may hold more exercises.
    pub unreviewed: u32,
    /// The library names that the person has adopted.
    pub aliases: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attempt {
    Move { uci: UciMove, hinted: bool },
    GaveUp,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answered {
    /// Unless the person gave up.
    pub trial: Option<Trial>,
    /// How long until the exercise comes back.
    pub returns_in_seconds: u32,
}
