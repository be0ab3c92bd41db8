//! Live games and people in SQLite. The query modules are plain functions over a connection.

pub mod chat;
pub mod column;
pub mod friends;
pub mod games;
pub mod history;
pub mod people;
pub mod tables;
mod writer;

use std::path::Path;
use std::sync::Arc;

use app::{Error, Result};
use library::sqlite::{self, OpenError};
use rusqlite::Connection;
use tokio::sync::Mutex;

use writer::Writer;

/// Append only: a file's version is how many of these it has seen.
const MIGRATIONS: &[&str] = &[concat!(
    include_str!("../../migrations/001/people.sql"),
    include_str!("../../migrations/001/games.sql"),
    include_str!("../../migrations/001/club.sql"),
    include_str!("../../migrations/001/standing.sql"),
)];

#[derive(Clone)]
pub struct Store {
    writer: Writer,
    reader: Arc<Mutex<Connection>>,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        Self::with_schema(path, MIGRATIONS)
    }

    /// Another file, with the same one writer and one reader.
    pub fn with_schema(path: &Path, migrations: &[&str]) -> Result<Self, OpenError> {
        let writer = Writer::spawn(sqlite::open(path, migrations)?);
        Ok(Self { writer, reader: Arc::new(Mutex::new(sqlite::open(path, migrations)?)) })
    }

    /// Runs `work` all or nothing, and returns when it is on disk.
    pub async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.try_write(|db| Ok(work(db)?)).await
    }

    /// Like [`Self::write`], for work that may also refuse. A refusal leaves nothing written.
    pub async fn try_write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Abort> + Send + 'static,
    ) -> Result<T> {
        self.writer.write(work).await
    }

    /// Runs `work` on one consistent view of the committed data.
    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.try_read(|db| Ok(work(db)?)).await
    }

    pub async fn try_read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Abort> + Send + 'static,
    ) -> Result<T> {
        // Readers queue here and not on threads, so a burst of them starts no crowd of threads.
        let mut db = Arc::clone(&self.reader).lock_owned().await;
        blocking(move || Ok(work(&*db.transaction().map_err(failure)?)?)).await
    }
}

/// Why work on the database stopped: a refusal, or a fault of SQLite's.
#[derive(Debug)]
pub struct Abort(Error);

impl From<rusqlite::Error> for Abort {
    fn from(cause: rusqlite::Error) -> Self {
        Self(failure(cause))
    }
}

impl From<Error> for Abort {
    fn from(refusal: Error) -> Self {
        Self(refusal)
    }
}

impl From<Abort> for Error {
    fn from(Abort(error): Abort) -> Self {
        error
    }
}

/// Runs disk work off the async threads.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(failure)?
}

/// Logs a fault of the disk or the database, and words it for the caller.
pub fn failure(cause: impl std::fmt::Display) -> Error {
    tracing::error!("storage failed: {cause}");
    Error::Storage(cause.to_string())
}
