use rules::pgn::{PgnError, Warning};
use serde::{Deserialize, Serialize};

use super::{CollectionId, LibraryId};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportProgress {
    /// Of the file as it is, not as it unpacks.
    pub bytes: u64,
    pub total_bytes: Option<u64>,
    /// Read without fault so far, duplicates included.
    pub games: u64,
    pub duplicates: u64,
    pub errors: u64,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportReport {
    /// Games that the library did not have.
    pub imported: u64,
    /// Games that it had. They joined the collection all the same.
    pub duplicates: u64,
    /// The duplicates that brought new annotations, which were kept.
    pub annotated_duplicates: u64,
    pub error_count: u64,
    /// The first of the broken games.
    pub errors: Vec<GameProblem>,
    pub warning_count: u64,
    /// The first of the warnings.
    pub warnings: Vec<GameWarning>,
    /// What could not be read to its end. The games before the fault were imported.
    pub unreadable: Vec<FileProblem>,
    pub cancelled: bool,
    /// `None` if there was no game to put in it.
    pub collection: Option<CollectionId>,
    /// Set if the file was exactly one good game, new or not.
    pub only_game: Option<LibraryId>,
}

/// A game that was not imported.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameProblem {
    /// For a member of a zip, `archive.zip/member.pgn`.
    pub file: String,
    /// The game's number, line, token and cause. Its `message()` is the English for it.
    pub error: PgnError,
    /// The game up to the fault as PGN. Left out once a report has a few megabytes of them.
    pub legal_part: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameWarning {
    pub file: String,
    /// Counted from 1 in its file.
    pub game: u64,
    pub warning: Warning,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileProblem {
    pub file: String,
    pub cause: UnpackCause,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum UnpackCause {
    #[error("the file cannot be read: {0}")]
    Unreadable(String),
    #[error("the archive is cut short, as if its download had not finished")]
    Truncated,
    #[error("the archive is damaged: {0}")]
    Corrupt(String),
    #[error("{0} archives cannot be opened: unpack it first, or use gz, zst, bz2 or zip")]
    Unsupported(String),
    #[error("the archive needs a password: unpack it first")]
    Encrypted,
    #[error("the archive has no files in it")]
    Empty,
    #[error("the archive unpacks to far more than any PGN of its size would")]
    TooLarge,
    #[error("archives are nested too deeply in this file: unpack it first")]
    TooDeep,
}
