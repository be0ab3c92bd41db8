//! The data folder and what lives where in it.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum DataError {
    #[error("this system has no usual folder for data; name one with --data")]
    NoDefault,
    #[error("cannot write to the data folder {path}: {source}; choose another with --data")]
    Unwritable { path: PathBuf, source: io::Error },
    #[error(
        "another Rookery server is using {path}; stop it, or choose another folder with --data"
    )]
    InUse { path: PathBuf },
}

#[derive(Debug, Clone)]
pub struct DataFolder(PathBuf);

/// Keeps other servers off the folder until it is dropped or the process dies.
pub struct ServerLock {
    _file: File,
}

impl DataFolder {
    /// Creates the chosen folder, or the platform's, if it is missing.
    pub fn open(chosen: Option<PathBuf>) -> Result<Self, DataError> {
        let default = || dirs::data_dir().map(|data| data.join("rookery"));
        let folder = Self(chosen.or_else(default).ok_or(DataError::NoDefault)?);
        fs::create_dir_all(folder.games()).map_err(|source| folder.unwritable(source))?;
        Ok(folder)
    }

    pub fn lock_for_server(&self) -> Result<ServerLock, DataError> {
        let file = File::create(self.0.join("server.lock")).map_err(|e| self.unwritable(e))?;
        match file.try_lock() {
            Ok(()) => Ok(ServerLock { _file: file }),
            Err(TryLockError::WouldBlock) => Err(DataError::InUse { path: self.0.clone() }),
            Err(TryLockError::Error(source)) => Err(self.unwritable(source)),
        }
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Live games and people. The library has a file of its own, so imports never hold up a move.
    pub fn database(&self) -> PathBuf {
        self.0.join("rookery.sqlite")
    }

    /// One `.pgn` file for each finished game.
    pub fn games(&self) -> PathBuf {
        self.0.join("games")
    }

    /// Files that are being imported.
    pub fn uploads(&self) -> PathBuf {
        self.0.join("uploads")
    }

    fn unwritable(&self, source: io::Error) -> DataError {
        DataError::Unwritable { path: self.0.clone(), source }
    }
}
