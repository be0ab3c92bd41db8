use std::io;
use std::path::PathBuf;

use rules::FenError;

use crate::collections::MAX_NAME_CHARS;
use crate::sqlite::OpenError;
use crate::text::MAX_QUERY_WORDS;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. Faults in an imported file are not errors: they are in its report.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no such game in the library")]
    NoSuchGame,
    #[error("there is no such collection")]
    NoSuchCollection,
    #[error("only its owner can change a collection")]
    NotOwner,
    #[error("none of these games is in a collection of yours")]
    NothingToRemove,
    #[error("this can no longer be undone")]
    UndoExpired,
    #[error("a collection's name is one line of 1 to {MAX_NAME_CHARS} characters")]
    BadName,
    #[error("you already have a collection of that name")]
    NameTaken,
    #[error("the collection of games played here fills itself and keeps its name")]
    PlayedCollection,
    #[error("a search can have at most {MAX_QUERY_WORDS} words")]
    SearchTooLong,
    #[error("the FEN is not a position: {0}")]
    BadPosition(#[from] FenError),
    #[error("cannot write the games out: {0}")]
    Export(io::Error),
    #[error("cannot create the data folder {0}: {1}")]
    Folder(PathBuf, io::Error),
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("the library cannot be read or written: {0}")]
    Database(#[from] rusqlite::Error),
    #[error("the library is damaged: {0} cannot be read")]
    Damaged(&'static str),
}
