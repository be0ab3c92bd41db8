//! The library's calls.

use std::sync::Arc;

use app::calls::Access;
use app::calls::library::{
    AddGames, CancelImport, CreateCollection, DeleteCollection, DeleteForGood, Explore,
    GetCollections, GetGame, GetImportReport, GetImports, GetOpening, GetPage, GetRemovals,
    GetTexts, GetUpgrade, RemoveGames, RenameCollection, Suggest, Undo,
};
use app::library::{
    Collection, EXPORT_PATH, Exploration, IMPORT_PATH, ImportReport, ImportStatus,
    ListedCollection, Opening, Owner, Page, Removal, Restorable, SEARCH_PATH, StoredGame,
    Suggestion,
};
use app::{PersonId, Result};
use axum::routing::{get, post};
use rookery_library::Library;
use rules::game::Refusal;
use rules::{Line, Position};

use super::{LibraryService, downloads, edits, import_route, search};
use crate::database::blocking;
use crate::limits::Activity;
use crate::routes::Routes;

/// No opening has a name this far into a game.
const OPENING_PLIES: usize = 60;

pub fn routes() -> Routes<LibraryService> {
    edits::calls()
        .call(LibraryService::collections)
        .call(LibraryService::page)
        .call(LibraryService::game)
        .call(LibraryService::texts)
        .call(LibraryService::upgrade)
        .call(LibraryService::suggest)
        .call(LibraryService::explore)
        .call(LibraryService::opening)
        .call(LibraryService::create_collection)
        .call(LibraryService::rename_collection)
        .call(LibraryService::delete_collection)
        .call(LibraryService::add_games)
        .call(LibraryService::remove_games)
        .call(LibraryService::undo)
        .call(LibraryService::removals)
        .call(LibraryService::delete_for_good)
        .call(LibraryService::imports)
        .call(LibraryService::import_report)
        .call(LibraryService::cancel_import)
        .stream(IMPORT_PATH, Access::Visitor, post(import_route::import))
        .stream(SEARCH_PATH, Access::Visitor, get(search::follow))
        .stream(EXPORT_PATH, Access::Visitor, get(downloads::library_games))
        .stream(app::people::EXPORT_PATH, Access::Visitor, get(downloads::own_games))
}

impl LibraryService {
    async fn collections(
        self: Arc<Self>,
        _: PersonId,
        _: GetCollections,
    ) -> Result<Vec<ListedCollection>> {
        self.listed_collections().await
    }

    async fn page(self: Arc<Self>, caller: PersonId, GetPage { filter }: GetPage) -> Result<Page> {
        self.search(caller, filter.reads_games(), move |library| library.page(&filter)).await
    }

    async fn texts(
        self: Arc<Self>,
        caller: PersonId,
        GetTexts { excerpt }: GetTexts,
    ) -> Result<Vec<String>> {
        self.search(caller, excerpt.selection.reads_games(), move |library| library.texts(&excerpt))
            .await
    }

    async fn upgrade(self: Arc<Self>, _: PersonId, _: GetUpgrade) -> Result<Option<u8>> {
        self.calls.run(Library::upgrade_progress).await
    }

    async fn game(
        self: Arc<Self>,
        _: PersonId,
        GetGame { game: id }: GetGame,
    ) -> Result<StoredGame> {
        self.calls.run(move |library| library.game(id)).await
    }

    async fn suggest(
        self: Arc<Self>,
        _: PersonId,
        Suggest { kind, typed }: Suggest,
    ) -> Result<Vec<Suggestion>> {
        self.calls.run(move |library| library.suggest(kind, &typed)).await
    }

    async fn explore(
        self: Arc<Self>,
        caller: PersonId,
        Explore { fen, variant, scope }: Explore,
    ) -> Result<Exploration> {
        let position = Position::from_fen(&fen, variant)?;
        self.search(caller, scope.variations, move |library| library.explore(&position, &scope))
            .await
    }

    async fn opening(
        self: Arc<Self>,
        _: PersonId,
        GetOpening { moves }: GetOpening,
    ) -> Result<Option<Opening>> {
        let mut line = Line::default();
        for uci in moves.into_iter().take(OPENING_PLIES) {
            line.push(line.position().judge(uci).map_err(Refusal::from)?);
        }
        // The first call loads the list of names.
        blocking(move || Ok(rookery_library::opening(&line))).await
    }

    async fn create_collection(
        self: Arc<Self>,
        caller: PersonId,
        CreateCollection { name }: CreateCollection,
    ) -> Result<Collection> {
        self.limits.check(Activity::Import, caller)?;
        self.calls.run(move |library| library.create_collection(Owner::Person(caller), &name)).await
    }

    async fn rename_collection(
        self: Arc<Self>,
        caller: PersonId,
        RenameCollection { collection: id, name }: RenameCollection,
    ) -> Result<()> {
        self.calls
            .run(move |library| library.rename_collection(Owner::Person(caller), id, &name))
            .await
    }

    async fn delete_collection(
        self: Arc<Self>,
        caller: PersonId,
        DeleteCollection { collection: id }: DeleteCollection,
    ) -> Result<Removal> {
        self.calls.run(move |library| library.delete_collection(Owner::Person(caller), id)).await
    }

    async fn add_games(
        self: Arc<Self>,
        caller: PersonId,
        AddGames { collection: to, selection: games }: AddGames,
    ) -> Result<u32> {
        self.search(caller, games.reads_games(), move |library| {
            library.add_games(Owner::Person(caller), to, &games)
        })
        .await
    }

    async fn remove_games(
        self: Arc<Self>,
        caller: PersonId,
        RemoveGames { collection: from, selection: games }: RemoveGames,
    ) -> Result<Removal> {
        self.search(caller, games.reads_games(), move |library| {
            library.remove(Owner::Person(caller), from, &games)
        })
        .await
    }

    async fn undo(self: Arc<Self>, caller: PersonId, Undo { token }: Undo) -> Result<()> {
        self.calls.run(move |library| library.undo(Owner::Person(caller), token)).await
    }

    async fn removals(
        self: Arc<Self>,
        caller: PersonId,
        _: GetRemovals,
    ) -> Result<Vec<Restorable>> {
        self.calls.run(move |library| library.removals(Owner::Person(caller))).await
    }

    async fn delete_for_good(
        self: Arc<Self>,
        caller: PersonId,
        DeleteForGood { token }: DeleteForGood,
    ) -> Result<()> {
        self.calls.run(move |library| library.finalise(Owner::Person(caller), token)).await?;
        self.purge.notify_one();
        Ok(())
    }

    async fn imports(
        self: Arc<Self>,
        caller: PersonId,
        _: GetImports,
    ) -> Result<Vec<ImportStatus>> {
        Ok(self.imports.of(caller))
    }

    async fn import_report(
        self: Arc<Self>,
        caller: PersonId,
        GetImportReport { import: id }: GetImportReport,
    ) -> Result<ImportReport> {
        self.imports.report(caller, id).await
    }

    async fn cancel_import(
        self: Arc<Self>,
        caller: PersonId,
        CancelImport { import: id }: CancelImport,
    ) -> Result<()> {
        self.imports.cancel(caller, id)
    }
}
