//! Ratings, profiles and leaderboards.

mod category;
mod leaderboard;
mod profile;

use serde::{Deserialize, Serialize};

pub use category::{Category, Speed};
pub use leaderboard::{
    ComputerEntry, ComputerScore, LEADERBOARD_PATH, Leaderboard, Ranking, RatedEntry,
};
pub use profile::{PastGame, Profile, RatingHistory, RatingPoint, Record};

/// A player's rating as a game shows it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShownRating {
    pub points: u16,
    pub provisional: bool,
}
