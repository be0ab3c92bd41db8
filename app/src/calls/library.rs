use rules::{UciMove, Variant};

use crate::library::{
    Collection, CollectionId, Excerpt, Exploration, Filter, ImportId, ImportReport, ImportStatus,
    LibraryId, ListedCollection, NameKind, Opening, Page, Removal, RenamePreview, RenameToken,
    Renamed, Renaming, Restorable, Scope, Selection, StoredGame, Suggestion, UndoToken,
};

calls! {
    GetCollections at "library/collections", for Visitor:
    fn collections() -> Vec<ListedCollection>;

    GetPage at "library/page", for Visitor:
    fn page(filter: Filter) -> Page;

    GetGame at "library/game", for Visitor:
    fn game(game: LibraryId) -> StoredGame;

    /// Each game's PGN, to print.
    GetTexts at "library/texts", for Visitor:
    fn texts(excerpt: Excerpt) -> Vec<String>;

    /// The percentage that is done, while the library is being upgraded.
    GetUpgrade at "library/upgrade", for Visitor:
    fn upgrade() -> Option<u8>;

    Suggest at "library/suggest", for Visitor:
    fn suggest(kind: NameKind, typed: String) -> Vec<Suggestion>;

    Explore at "library/explore", for Visitor:
    fn explore(fen: String, variant: Variant, scope: Scope) -> Exploration;

    /// The last named opening that these moves from the usual start pass through.
    GetOpening at "library/opening", for Visitor:
    fn opening(moves: Vec<UciMove>) -> Option<Opening>;

    CreateCollection at "library/create-collection", for Visitor:
    fn create_collection(name: String) -> Collection;

    RenameCollection at "library/rename-collection", for Visitor:
    fn rename_collection(collection: CollectionId, name: String) -> ();

    DeleteCollection at "library/delete-collection", for Visitor:
    fn delete_collection(collection: CollectionId) -> Removal;

    /// Answers how many of the games were new to the collection.
    AddGames at "library/add-games", for Visitor:
    fn add_games(collection: CollectionId, selection: Selection) -> u32;

    /// Puts games at a place in the collection's own order, which counts from 0 among the others.
    Arrange at "library/arrange", for Visitor:
    fn arrange(collection: CollectionId, excerpt: Excerpt, place: u32) -> ();

    PreviewRename at "library/preview-rename", for Visitor:
    fn preview_rename(renaming: Renaming) -> RenamePreview;

    Rename at "library/rename", for Visitor:
    fn rename(renaming: Renaming) -> Renamed;

    /// The caller's renamings that can still be undone, newest first.
    GetRenamings at "library/renamings", for Visitor:
    fn renamings() -> Vec<Renamed>;

    UndoRename at "library/undo-rename", for Visitor:
    fn undo_rename(token: RenameToken) -> ();

    /// From one of the caller's collections, or from all of them.
    RemoveGames at "library/remove-games", for Visitor:
    fn remove_games(collection: Option<CollectionId>, selection: Selection) -> Removal;

    Undo at "library/undo", for Visitor:
    fn undo(token: UndoToken) -> ();

    /// What the caller can still undo, newest first.
    GetRemovals at "library/removals", for Visitor:
    fn removals() -> Vec<Restorable>;

    DeleteForGood at "library/delete-for-good", for Visitor:
    fn delete_for_good(token: UndoToken) -> ();

    /// The caller's recent imports, newest first.
    GetImports at "library/imports", for Visitor:
    fn imports() -> Vec<ImportStatus>;

    GetImportReport at "library/import-report", for Visitor:
    fn import_report(import: ImportId) -> ImportReport;

    CancelImport at "library/cancel-import", for Visitor:
    fn cancel_import(import: ImportId) -> ();
}
