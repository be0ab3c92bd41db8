use leptos::server;
use rules::{UciMove, Variant};

use super::Api;
use crate::Error;
use crate::library::{
    Collection, CollectionId, Exploration, Filter, ImportId, ImportReport, ImportStatus, LibraryId,
    NameKind, Opening, Page, Removal, Restorable, Scope, Selection, Shelf, StoredGame, Suggestion,
    UndoToken,
};
#[cfg(feature = "ssr")]
use crate::{calls::service, services::LibraryService};

#[server(endpoint = "library/collections", protocol = Api)]
pub async fn collections() -> Result<Vec<Shelf>, Error> {
    let (library, _) = service::<dyn LibraryService>();
    library.collections().await
}

#[server(name = GetPage, endpoint = "library/page", protocol = Api)]
pub async fn page(filter: Filter) -> Result<Page, Error> {
    let (library, _) = service::<dyn LibraryService>();
    library.page(filter).await
}

#[server(endpoint = "library/game", protocol = Api)]
pub async fn game(game: LibraryId) -> Result<StoredGame, Error> {
    let (library, _) = service::<dyn LibraryService>();
    library.game(game).await
}

#[server(endpoint = "library/suggest", protocol = Api)]
pub async fn suggest(kind: NameKind, typed: String) -> Result<Vec<Suggestion>, Error> {
    let (library, _) = service::<dyn LibraryService>();
    library.suggest(kind, typed).await
}

#[server(endpoint = "library/explore", protocol = Api)]
pub async fn explore(fen: String, variant: Variant, scope: Scope) -> Result<Exploration, Error> {
    let (library, _) = service::<dyn LibraryService>();
    library.explore(fen, variant, scope).await
}

#[server(name = GetOpening, endpoint = "library/opening", protocol = Api)]
pub async fn opening(moves: Vec<UciMove>) -> Result<Option<Opening>, Error> {
    let (library, _) = service::<dyn LibraryService>();
    library.opening(moves).await
}

#[server(endpoint = "library/create-collection", protocol = Api)]
pub async fn create_collection(name: String) -> Result<Collection, Error> {
    let (library, caller) = service::<dyn LibraryService>();
    library.create_collection(caller, name).await
}

#[server(endpoint = "library/rename-collection", protocol = Api)]
pub async fn rename_collection(collection: CollectionId, name: String) -> Result<(), Error> {
    let (library, caller) = service::<dyn LibraryService>();
    library.rename_collection(caller, collection, name).await
}

#[server(endpoint = "library/delete-collection", protocol = Api)]
pub async fn delete_collection(collection: CollectionId) -> Result<Removal, Error> {
    let (library, caller) = service::<dyn LibraryService>();
    library.delete_collection(caller, collection).await
}

#[server(endpoint = "library/add-games", protocol = Api)]
pub async fn add_games(collection: CollectionId, selection: Selection) -> Result<u32, Error> {
    let (library, caller) = service::<dyn LibraryService>();
    library.add_games(caller, collection, selection).await
}

#[server(endpoint = "library/remove-games", protocol = Api)]
pub async fn remove_games(
    collection: Option<CollectionId>,
    selection: Selection,
) -> Result<Removal, Error> {
    let (library, caller) = service::<dyn LibraryService>();
    library.remove_games(caller, collection, selection).await
}

#[server(endpoint = "library/undo", protocol = Api)]
pub async fn undo(token: UndoToken) -> Result<(), Error> {
    let (library, caller) = service::<dyn LibraryService>();
    library.undo(caller, token).await
}

#[server(endpoint = "library/removals", protocol = Api)]
pub async fn removals() -> Result<Vec<Restorable>, Error> {
    let (library, caller) = service::<dyn LibraryService>();
    library.removals(caller).await
}

#[server(endpoint = "library/delete-for-good", protocol = Api)]
pub async fn delete_for_good(token: UndoToken) -> Result<(), Error> {
    let (library, caller) = service::<dyn LibraryService>();
    library.delete_for_good(caller, token).await
}

#[server(endpoint = "library/imports", protocol = Api)]
pub async fn imports() -> Result<Vec<ImportStatus>, Error> {
    let (library, caller) = service::<dyn LibraryService>();
    library.imports(caller).await
}

#[server(name = GetImportReport, endpoint = "library/import-report", protocol = Api)]
pub async fn import_report(import: ImportId) -> Result<ImportReport, Error> {
    let (library, caller) = service::<dyn LibraryService>();
    library.import_report(caller, import).await
}

#[server(endpoint = "library/cancel-import", protocol = Api)]
pub async fn cancel_import(import: ImportId) -> Result<(), Error> {
    let (library, caller) = service::<dyn LibraryService>();
    library.cancel_import(caller, import).await
}
