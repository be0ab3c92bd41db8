use async_trait::async_trait;

use crate::analysis::{Edition, Opened, Saved};
use crate::library::LibraryId;
use crate::{GameId, PersonId, Result};

#[async_trait]
pub trait AnalysisService: Send + Sync {
    async fn library_game(&self, caller: PersonId, id: LibraryId) -> Result<Opened>;

    /// The caller's annotated copy of the game if they have one, and otherwise its record.
    async fn played_game(&self, caller: PersonId, game: GameId) -> Result<Opened>;

    /// Saves a game that was edited from `base`. What cannot take the place of a game of the
    /// caller's goes into their collection of that name.
    async fn save(
        &self,
        caller: PersonId,
        pgn: String,
        base: Option<Edition>,
        collection: String,
    ) -> Result<Saved>;
}
