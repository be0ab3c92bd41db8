use async_trait::async_trait;
use rules::UciMove;
use rules::game::{Revision, Seat};

use crate::play::{ChatText, Command, GameList, NewGame, Overview, Snapshot};
use crate::{GameId, PersonId, Result};

#[async_trait]
pub trait PlayService: Send + Sync {
    async fn overview(&self, caller: PersonId) -> Result<Overview>;
    async fn history(&self, caller: PersonId, page: u32) -> Result<GameList>;
    async fn create(&self, caller: PersonId, setup: NewGame) -> Result<GameId>;
    async fn snapshot(&self, game: GameId) -> Result<Snapshot>;
    /// Returns once the command's effect is durably stored.
    async fn command(&self, caller: PersonId, game: GameId, command: Command) -> Result<()>;
    async fn say(&self, caller: PersonId, game: GameId, text: ChatText) -> Result<()>;
    async fn hint(
        &self,
        caller: PersonId,
        game: GameId,
        seat: Seat,
        revision: Revision,
    ) -> Result<UciMove>;
}
