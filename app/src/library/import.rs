use rules::pgn::{PgnError, Warning};
use serde::{Deserialize, Serialize};

use super::{CollectionId, LibraryFault, LibraryId};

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
    /// The other duplicates that brought new tags, which were kept.
    pub tagged_duplicates: u64,
    /// The games of an earlier reading of the file, which this one in another encoding replaced.
    pub replaced: u32,
    /// The texts that were not UTF-8.
    pub encodings: Vec<TextEncoding>,
    /// The members of a zip that have no game, and whose names promised none.
    pub skipped: Vec<String>,
    /// Why it ended before the file did. The games counted here were kept.
    pub stopped: Option<LibraryFault>,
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

impl ImportReport {
    /// Whether every file was read to its end.
    pub fn is_complete(&self) -> bool {
        self.unreadable.is_empty() && !self.cancelled && self.stopped.is_none()
    }
}

/// How a text that is not UTF-8 was read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextEncoding {
    pub file: String,
    /// Such as `GBK` or `windows-1250`.
    pub encoding: String,
    /// A name as it was read, or else some other words.
    pub sample: String,
    /// False if the importer named the encoding.
    pub is_guess: bool,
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
    #[error(transparent)]
    NotPgn(OtherFile),
}

/// What a file is that has no game in it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OtherFile {
    #[error("the file is empty")]
    Empty,
    #[error("the file holds only zero bytes, as a copy that failed does")]
    Zeros,
    #[error("this is a ChessBase file, not PGN: have ChessBase write its games to a PGN file")]
    ChessBase,
    #[error("this is a Scid database, not PGN: have Scid export its games as PGN")]
    Scid,
    /// Its usual extension, in capitals.
    #[error("this is a file of type {0}, not PGN: save or paste the moves as plain text")]
    Known(String),
    #[error(
        "this is not a text file, unless it is UTF-16 without a byte order mark: then name its encoding"
    )]
    Binary,
}
