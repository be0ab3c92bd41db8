//! What the server does for the server functions. `caller` is always the cookie's person.

use async_trait::async_trait;
use rules::UciMove;
use rules::game::{Revision, Seat};

use crate::play::{Command, GameList, NewGame, Overview, Snapshot};
use crate::{DeviceLink, DisplayName, GameId, PersonId, Result};

#[async_trait]
pub trait PlayService: Send + Sync {
    async fn overview(&self, caller: PersonId) -> Result<Overview>;
    async fn history(&self, caller: PersonId, page: u32) -> Result<GameList>;
    async fn create(&self, caller: PersonId, setup: NewGame) -> Result<GameId>;
    async fn snapshot(&self, game: GameId) -> Result<Snapshot>;
    /// Returns once the command's effect is durably stored.
    async fn command(&self, caller: PersonId, game: GameId, command: Command) -> Result<()>;
    async fn hint(
        &self,
        caller: PersonId,
        game: GameId,
        seat: Seat,
        revision: Revision,
    ) -> Result<UciMove>;
}

/// Acts for the browser that made the request.
#[async_trait]
pub trait PeopleService: Send + Sync {
    async fn rename(&self, name: DisplayName) -> Result<()>;
    async fn create_link(&self) -> Result<DeviceLink>;
    /// Makes the calling browser the person who made the link.
    async fn follow_link(&self, link: DeviceLink) -> Result<()>;
}
