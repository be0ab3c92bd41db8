//! One game's review, and the queue that it comes from.

use std::fmt;
use std::str::FromStr;

use rules::review::{Review, Score};
use rules::{ByColor, UciMove, wire};
use serde::{Deserialize, Serialize};

use crate::library::LibraryId;
use crate::{Error, GameId};

/// A game as addresses name it: by letters if it was played here, or by its library number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum GameRef {
    Played(GameId),
    Library(LibraryId),
}

impl FromStr for GameRef {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let played = text.parse().map(Self::Played).ok();
        played.or_else(|| text.parse().map(Self::Library).ok()).ok_or(Error::NoSuchGame)
    }
}

impl fmt::Display for GameRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Played(id) => id.fmt(f),
            Self::Library(id) => id.fmt(f),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReviewState {
    /// Nobody has asked for it.
    Absent,
    Pending {
        /// Whether the viewer asked for it, and so may cancel it.
        mine: bool,
        /// What is known so far, once the work has begun.
        sketch: Option<Review>,
    },
    Done(Review),
}

impl ReviewState {
    pub const fn review(&self) -> Option<&Review> {
        match self {
            Self::Absent => None,
            Self::Pending { sketch, .. } => sketch.as_ref(),
            Self::Done(review) => Some(review),
        }
    }
}

/// How well each side of a reviewed game played, from 0 to 100.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Accuracy(#[serde(with = "wire::by_color")] pub ByColor<f64>);

/// One person's reviews. `done` counts from when they last had none waiting.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct QueueProgress {
    pub done: u32,
    pub waiting: u32,
}

/// What became of a request for many reviews. Games that have one or await one are in no count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Queued {
    pub added: u32,
    pub unreviewable: u32,
    /// Whether the queue filled up before every game was in it.
    pub is_full: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Best,
    /// Not the engine's move, but a review would find no fault with it.
    AsGood,
    Worse,
    /// The move that was played in the game.
    Repeated,
}

impl Verdict {
    pub const fn is_right(self) -> bool {
        matches!(self, Self::Best | Self::AsGood)
    }
}

/// What a move tried in place of a mistake is worth.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trial {
    pub verdict: Verdict,
    /// For White.
    pub score: Score,
    /// What the engine expects after the move, as far as it is known.
    pub reply: Vec<UciMove>,
}
