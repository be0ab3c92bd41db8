//! What the server does for the server functions. `caller` is always the cookie's person.

use async_trait::async_trait;
use rules::game::{Revision, Seat};
use rules::{UciMove, Variant};

use crate::library::{
    Collection, CollectionId, Exploration, Filter, ImportId, ImportReport, ImportStatus, LibraryId,
    NameKind, Opening, Page, Removal, Scope, Selection, Shelf, StoredGame, Suggestion, UndoToken,
};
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

#[async_trait]
pub trait LibraryService: Send + Sync {
    async fn collections(&self) -> Result<Vec<Shelf>>;
    async fn page(&self, filter: Filter) -> Result<Page>;
    async fn game(&self, id: LibraryId) -> Result<StoredGame>;
    async fn suggest(&self, kind: NameKind, typed: String) -> Result<Vec<Suggestion>>;
    async fn explore(&self, fen: String, variant: Variant, scope: Scope) -> Result<Exploration>;
    /// The last named opening that these moves from the usual start pass through.
    async fn opening(&self, moves: Vec<UciMove>) -> Result<Option<Opening>>;
    async fn create_collection(&self, caller: PersonId, name: String) -> Result<Collection>;
    async fn rename_collection(
        &self,
        caller: PersonId,
        id: CollectionId,
        name: String,
    ) -> Result<()>;
    async fn delete_collection(&self, caller: PersonId, id: CollectionId) -> Result<Removal>;
    /// Returns how many of the games were new to the collection.
    async fn add_games(&self, caller: PersonId, to: CollectionId, games: Selection) -> Result<u32>;
    /// From one of the caller's collections, or from all of them.
    async fn remove_games(
        &self,
        caller: PersonId,
        from: Option<CollectionId>,
        games: Selection,
    ) -> Result<Removal>;
    async fn undo(&self, caller: PersonId, token: UndoToken) -> Result<()>;
    /// The caller's recent imports, newest first.
    async fn imports(&self, caller: PersonId) -> Result<Vec<ImportStatus>>;
    async fn import_report(&self, caller: PersonId, id: ImportId) -> Result<ImportReport>;
    async fn cancel_import(&self, caller: PersonId, id: ImportId) -> Result<()>;
}
