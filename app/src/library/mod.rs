//! What the browser and the server say to each other about the game library.

mod collection;
mod date;
mod excerpt;
mod explorer;
mod filter;
mod import;
mod renaming;
mod row;
mod service;

pub use collection::{
    Collection, CollectionId, CollectionKind, Owner, Removal, Restorable, Selection, UndoToken,
};
pub use date::{BadDate, LaxDate};
pub use excerpt::Excerpt;
pub use explorer::{Exploration, ExploredMove, Scope, Tally};
pub use filter::{Choice, Filter, Order, Outcome, PositionFilter, Sort};
pub use import::{
    FileProblem, GameProblem, GameWarning, ImportProgress, ImportReport, OtherFile, TextEncoding,
    UnpackCause,
};
pub use renaming::{RenamePreview, RenameToken, Renamed, Renaming};
pub use row::{
    GameRow, LibraryId, NameKind, Opening, Page, Place, Player, StoredGame, Suggestion, Thumbnail,
};
pub use service::{
    EXPORT_PATH, IMPORT_PATH, ImportId, ImportStage, ImportStatus, LibraryFault, ListedCollection,
    MAX_COLLECTIONS, MAX_PRINTED, MAX_RENAMED, MAX_UPLOAD_BYTES, MAX_WITH_VARIATIONS, SEARCH_PATH,
};
