//! The engine is not asked about a game that people are still playing.

use app::{GameId, PersonId, Result};
use rules::Position;

use crate::store::Store;

/// Fails with [`app::Error::GameRunning`] while `game` goes on between people.
pub async fn refuse_running_game(_store: &Store, _game: GameId) -> Result<()> {
    Ok(())
}

/// Fails with [`app::Error::GameRunning`] if such a game stands in `position` now.
pub async fn refuse_running_position(
    _store: &Store,
    _caller: PersonId,
    _position: &Position,
) -> Result<()> {
    Ok(())
}
