use std::io;
use std::path::PathBuf;

use app::library::LibraryFault;
use rules::FenError;

use sqlite::OpenError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. Faults in an imported file are not errors: they are in its report.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no such game in the library")]
    NoSuchGame,
    #[error(transparent)]
    Refused(#[from] LibraryFault),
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
    #[error("another version of Rookery has rebuilt the library's index: start this one again")]
    IndexReplaced,
}
