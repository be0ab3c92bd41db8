//! Ratings, profiles and leaderboards.

use serde::{Deserialize, Serialize};

/// A player's rating as a game shows it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShownRating {
    pub points: u16,
    pub provisional: bool,
}
