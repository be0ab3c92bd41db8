//! Ratings, profiles and leaderboards.

use app::PersonId;
use app::play::{GameInfo, Timestamp};
use app::services::StandingService;
use app::standing::ShownRating;
use rules::clock::TimeControl;
use rules::game::Seat;
use rules::{Ending, Variant};
use rusqlite::Connection;

use crate::http::Routes;
use crate::services::Parts;

pub struct Standing {}

impl Standing {
    pub fn new(_parts: &Parts) -> Self {
        Self {}
    }
}

impl StandingService for Standing {}

/// What a game of this kind would start from. `None` for a guest, who cannot play rated games.
pub fn rating(
    _db: &Connection,
    _person: PersonId,
    _variant: Variant,
    _control: Option<TimeControl>,
) -> rusqlite::Result<Option<ShownRating>> {
    Ok(None)
}

/// Rates a rated game in the transaction that ends it, and returns each seat's change in points.
pub fn settle(
    _db: &Connection,
    _info: &GameInfo,
    _ending: Ending,
    _at: Timestamp,
) -> rusqlite::Result<Vec<(Seat, i16)>> {
    Ok(Vec::new())
}

pub fn routes() -> Routes {
    Vec::new()
}
