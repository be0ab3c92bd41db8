//! A game's start and its ending, as the features that `play` does not know take them up.

use std::sync::Arc;

use app::play::{GameInfo, RatingChange, Timestamp};
use rules::Ending;
use rusqlite::Connection;

use super::setup::Begun;
use crate::database::Abort;

pub type GameListeners = Arc<[Arc<dyn GameListener>]>;

pub trait GameListener: Send + Sync {
    /// Runs in the transaction that stores a new game, which it may add to or refuse.
    fn starting(&self, _db: &Connection, _game: &mut Begun) -> Result<(), Abort> {
        Ok(())
    }

    /// Runs in the transaction that ends a game, so exactly once whatever crashes, and again in one
    /// that corrects its result.
    fn ending(&self, _db: &Connection, _game: &mut Ended) -> rusqlite::Result<()> {
        Ok(())
    }

    /// Runs once an ending is on disk. A crash can skip it, so whatever must follow is found by
    /// [`Duty::FollowUp`](super::games::Duty::FollowUp).
    fn ended(&self) {}
}

pub struct Ended<'a> {
    pub info: &'a GameInfo,
    pub ending: Ending,
    /// Not if it was aborted, or lost on time by someone who never moved.
    pub was_played: bool,
    /// It had ended before, with another result.
    pub is_corrected: bool,
    pub at: Timestamp,
    /// For a listener to fill in. They are stored and shown with the ending.
    pub rating_changes: Vec<RatingChange>,
}
