use rules::{Color, UciMove};
use serde::{Deserialize, Serialize};

use super::{CollectionId, Filter, GameRow, LaxDate};

/// The games that the explorer counts. The default is the whole library.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scope {
    pub collection: Option<CollectionId>,
    /// As [`Filter::player`].
    pub player: String,
    #[serde(with = "super::filter::side")]
    pub color: Option<Color>,
    pub from: Option<LaxDate>,
    pub to: Option<LaxDate>,
    /// A collection's variations count as its main lines do.
    pub variations: bool,
}

impl From<Scope> for Filter {
    fn from(Scope { collection, player, color, from, to, .. }: Scope) -> Self {
        Self { collection, player, color, from, to, ..Self::default() }
    }
}

/// Games by result. Those without one are in `games` only.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub games: u32,
    pub white: u32,
    pub draws: u32,
    pub black: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExploredMove {
    pub san: String,
    pub uci: UciMove,
    pub tally: Tally,
    /// The mean of the games' ratings, where they have one.
    pub rating: Option<u16>,
    /// The earliest and the latest of their dates.
    pub first: Option<LaxDate>,
    pub last: Option<LaxDate>,
}

/// What the library knows of one position.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exploration {
    /// Each game that reaches the position, once, even if it ends there or comes back to it.
    pub tally: Tally,
    /// Most played first. A game that comes back and plays something else counts for both moves.
    pub moves: Vec<ExploredMove>,
    /// The highest rated games, best first.
    pub top_games: Vec<GameRow>,
}
