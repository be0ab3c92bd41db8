use rules::game::Seat;
use rules::{Ending, UciMove};
use serde::{Deserialize, Serialize};

use super::{GameInfo, ShownRating};
use crate::policy::{ClubSettings, Standing};
use crate::{Level, Person, PersonId};

/// A game as a list shows it, by its first board.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameSummary {
    pub info: GameInfo,
    pub ending: Option<Ending>,
    pub plies: usize,
    pub fen: String,
    pub last_move: Option<UciMove>,
    /// The seats whose turn it is, while the game goes on.
    pub to_move: Vec<Seat>,
    /// Whether an organiser has paused it.
    pub is_held: bool,
}

impl GameSummary {
    pub fn awaits(&self, person: PersonId) -> bool {
        self.to_move.iter().any(|&seat| self.info.holds(person, seat))
    }
}

/// One page of a person's games, the most recently played first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameList {
    pub games: Vec<GameSummary>,
    pub total: u32,
}

impl GameList {
    pub const PAGE_SIZE: u32 = 24;
}

/// What the app needs to know about its visitor.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overview {
    pub me: Person,
    /// Whether they have finished a game or trained.
    pub is_regular: bool,
    pub has_stockfish: bool,
    /// The ratings of the Maia nets that have been added.
    pub nets: Vec<u16>,
    /// From their games against the computer.
    pub strength: Option<ShownRating>,
    /// The playable level that is nearest to their strength.
    pub suggested_level: Option<Level>,
    /// Games against people that go on, and the latest few others that have begun.
    pub unfinished: Vec<GameSummary>,
    pub standing: Standing,
    pub club: ClubSettings,
    /// Whether an organiser is showing a board to everyone.
    pub has_lesson: bool,
}
