use async_trait::async_trait;
use rules::{UciMove, Variant};

use crate::library::{
    Collection, CollectionId, Exploration, Filter, ImportId, ImportReport, ImportStatus, LibraryId,
    NameKind, Opening, Page, Removal, Restorable, Scope, Selection, Shelf, StoredGame, Suggestion,
    UndoToken,
};
use crate::{PersonId, Result};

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
    /// What the caller can still undo, newest first.
    async fn removals(&self, caller: PersonId) -> Result<Vec<Restorable>>;
    async fn delete_for_good(&self, caller: PersonId, token: UndoToken) -> Result<()>;
    /// The caller's recent imports, newest first.
    async fn imports(&self, caller: PersonId) -> Result<Vec<ImportStatus>>;
    async fn import_report(&self, caller: PersonId, id: ImportId) -> Result<ImportReport>;
    async fn cancel_import(&self, caller: PersonId, id: ImportId) -> Result<()>;
}
