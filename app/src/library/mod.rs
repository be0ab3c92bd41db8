//! What the browser and the server say to each other about the game library.

mod collection;
mod date;
mod explorer;
mod filter;
mod import;
mod row;
mod service;

pub use collection::{
    Collection, CollectionId, CollectionKind, Owner, Removal, Restorable, Selection, UndoToken,
};
pub use date::{BadDate, LaxDate};
pub use explorer::{Exploration, ExploredMove, Scope, Tally};
pub use filter::{Choice, Filter, Order, Outcome, PositionFilter, Sort};
pub use import::{
    FileProblem, GameProblem, GameWarning, ImportProgress, ImportReport, OtherFile, TextEncoding,
    UnpackCause,
};
pub use row::{GameRow, LibraryId, NameKind, Opening, Page, Player, StoredGame, Suggestion};
pub use service::{
    EXPORT_PATH, IMPORT_PATH, ImportId, ImportStage, ImportStatus, LibraryFault, ListedCollection,
    MAX_COLLECTIONS, MAX_UPLOAD_BYTES, QUOTA_BYTES,
};
