use rules::game::Seat;
use rules::{Color, Ending, GameResult};
use serde::{Deserialize, Serialize};

use super::{Category, ComputerScore};
use crate::Person;
use crate::play::{GameInfo, ShownRating, Timestamp};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub person: Person,
    pub joined_at: Timestamp,
    pub ratings: Vec<RatingHistory>,
    pub strength: Option<Strength>,
    pub against_people: Record,
    pub against_computer: Record,
    /// This person's results against the caller. `None` on one's own profile.
    pub against_caller: Option<Record>,
    pub computer_score: Option<ComputerScore>,
    /// The latest first.
    pub recent: Vec<PastGame>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RatingHistory {
    pub category: Category,
    pub rating: ShownRating,
    pub games: u32,
    /// The rating before the earliest of these games, then after each of them.
    pub history: Vec<RatingPoint>,
}

/// A rating on the bots' scale, from games against them without help.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strength {
    pub rating: ShownRating,
    /// The rating before the earliest of these games, then after each of them.
    pub history: Vec<RatingPoint>,
}

impl RatingHistory {
    /// How many of the latest games `history` covers.
    pub const MAX_GAMES: u32 = 500;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct RatingPoint {
    pub at: Timestamp,
    pub points: u16,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Record {
    /// Adds a finished game in which the person had this side.
    pub fn count(&mut self, result: GameResult, side: Color) {
        match result.winner() {
            None => self.draws += 1,
            Some(winner) if winner == side => self.wins += 1,
            Some(_) => self.losses += 1,
        }
    }

    pub const fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }
}

/// A finished game, as one of its players had it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastGame {
    pub info: GameInfo,
    pub ending: Ending,
    pub seat: Seat,
    pub rating_change: Option<i16>,
}

impl PastGame {
    /// The side that the result credits to them.
    pub const fn side(&self) -> Color {
        self.seat.team()
    }
}
