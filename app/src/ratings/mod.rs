//! Ratings, profiles and leaderboards.

mod category;
mod leaderboard;
mod profile;

pub use category::{Category, Speed};
pub use leaderboard::{
    ComputerEntry, ComputerScore, LEADERBOARD_PATH, Leaderboard, Ranking, RatedEntry,
};
pub use profile::{PastGame, Profile, RatingHistory, RatingPoint, Record, Strength};
