//! The engine is not asked about a game that people are still playing. This is a courtesy and no
//! defence: anyone can run an engine of their own.

use app::{Error, GameId, PersonId, Result};
use rules::Position;

use super::history;
use crate::database::Database;

/// Before this many moves a position is everybody's, so only the game's own players are refused.
const COMMON_PLIES: u32 = 12;

/// Fails with [`Error::GameRunning`] while `game` goes on between people.
pub async fn refuse_running_game(database: &Database, game: GameId) -> Result<()> {
    refuse_if(database.read(move |db| history::is_running_between_people(db, game)).await?)
}

/// Fails with [`Error::GameRunning`] if such a game stands in `position` now.
pub async fn refuse_running_position(
    database: &Database,
    caller: PersonId,
    position: &Position,
) -> Result<()> {
    // The pieces and the side to move: other rights and the counters are too easily changed.
    let key: String = position.fen().split_inclusive(' ').take(2).collect();
    let games = database.read(move |db| history::running_at(db, &key, caller)).await?;
    refuse_if(games.into_iter().any(|(plies, own)| plies >= if own { 1 } else { COMMON_PLIES }))
}

fn refuse_if(running: bool) -> Result<()> {
    if running { Err(Error::GameRunning) } else { Ok(()) }
}
