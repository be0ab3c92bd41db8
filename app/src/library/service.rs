//! What the server adds to the library's own types: who owns what, running imports, and faults.

use serde::{Deserialize, Serialize};

use super::{Collection, ImportProgress};
use crate::Person;

/// `POST` a file's bytes here, with `file` and optionally `collection` and `encoding` in the query.
pub const IMPORT_PATH: &str = "/api/library/import";
/// `GET` with the query of an [`Excerpt`](super::Excerpt).
pub const EXPORT_PATH: &str = "/api/library/export";
/// A [feed](crate::feed) of a filter's page as the search goes on.
pub const SEARCH_PATH: &str = "/api/library/search";
/// Larger files go through the command line, which has no limit.
pub const MAX_UPLOAD_BYTES: u64 = 4 << 30;
/// For each person.
pub const MAX_COLLECTIONS: u32 = 2000;
/// The games that one renaming changes.
pub const MAX_RENAMED: u32 = 50_000;
pub const MAX_PRINTED: u32 = 500;
/// The annotated games of a collection whose variations the explorer counts.
pub const MAX_WITH_VARIATIONS: u32 = 2000;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedCollection {
    pub collection: Collection,
    /// `None` for the club.
    #[serde(rename = "keeper")]
    pub owner: Option<Person>,
}

/// Names an import for as long as the server runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ImportId(pub u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ImportStage {
    /// Behind another import.
    Waiting,
    Running,
    /// Its report is ready.
    Ended,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportStatus {
    pub id: ImportId,
    pub file: String,
    pub stage: ImportStage,
    pub progress: ImportProgress,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LibraryFault {
    #[error("there is no such collection")]
    NoSuchCollection,
    #[error("there is no such import; reports last until the server stops")]
    NoSuchImport,
    #[error("only its owner can change a collection")]
    NotOwner,
    #[error("none of these games is in a collection of yours")]
    NothingToRemove,
    #[error("this can no longer be undone")]
    UndoExpired,
    #[error("a collection's name is one line of 1 to 100 characters")]
    BadName,
    #[error("you already have a collection of that name")]
    NameTaken,
    #[error("the collection of games played here fills itself and keeps its name")]
    PlayedCollection,
    #[error("the search has too many words")]
    SearchTooLong,
    #[error("too many of your imports are waiting; try again when one has ended")]
    TooManyImports,
    #[error("you have {MAX_COLLECTIONS} collections, which is the limit")]
    TooManyCollections,
    #[error("your games have reached their quota; delete some for good to make room")]
    QuotaReached,
    #[error("the disk is full, but for the room that is kept for games in play")]
    DiskNearlyFull,
    #[error("the library could not be written to; the server's log says why")]
    StorageFailed,
    #[error("there is no such encoding; try one such as windows-1250, gbk, cp850 or utf-16le")]
    UnknownEncoding,
    #[error(
        "write material as in `KRP v KR`, with `P1-3` for a range of pawns or `P*` for any number"
    )]
    BadMaterial,
    #[error("a pattern is the first field of a FEN")]
    BadPattern,
    #[error(
        "a player or an event gets a name of one line, of 1 to 255 characters, in place of 1 to 50 others"
    )]
    BadRenaming,
    #[error("none of your own games has one of those names")]
    NothingToRename,
    #[error("some of those games have been renamed again since; undo that first")]
    RenamedAgain,
    #[error("at most {MAX_RENAMED} games, with 128 MB of notes, can be renamed at once")]
    TooManyToRename,
    #[error("at most {MAX_PRINTED} games can be printed at once")]
    TooManyToPrint,
    #[error(
        "variations are counted for one collection, of at most {MAX_WITH_VARIATIONS} annotated games"
    )]
    TooManyVariations,
    #[error("the library is being upgraded; try again shortly")]
    Upgrading,
}

impl LibraryFault {
    pub const fn http_status(self) -> u16 {
        match self {
            Self::NotOwner | Self::NothingToRemove => 403,
            Self::NoSuchCollection | Self::NoSuchImport => 404,
            Self::UndoExpired | Self::NameTaken | Self::TooManyCollections | Self::QuotaReached => {
                409
            }
            Self::BadName
            | Self::PlayedCollection
            | Self::SearchTooLong
            | Self::UnknownEncoding
            | Self::BadMaterial
            | Self::BadPattern
            | Self::BadRenaming
            | Self::NothingToRename
            | Self::RenamedAgain
            | Self::TooManyToRename
            | Self::TooManyToPrint
            | Self::TooManyVariations => 422,
            Self::Upgrading => 503,
            Self::StorageFailed => 500,
            Self::DiskNearlyFull => 507,
            Self::TooManyImports => 429,
        }
    }
}
