//! An open SQLite file: its one writer and its readers. A feature's queries are plain functions over
//! a connection, and live with the feature.

pub mod column;
pub mod schema;
mod writer;

use std::path::Path;
use std::sync::{Arc, PoisonError};

use app::club::ClubFault;
use app::organiser::OrganiserFault;
use app::people::AccountFault;
use app::{Error, Result};
use rusqlite::Connection;
use sqlite::OpenError;
use tokio::sync::Mutex;

use writer::Writer;

/// A checkpoint holds the writer up for about as long whether it comes early or late, since busy
/// games rewrite the same pages. At this length it comes too seldom to be felt.
const WAL_PAGES: u32 = 8000;

#[derive(Clone)]
pub struct Database {
    writer: Writer,
    reader: Arc<Mutex<Connection>>,
    lookups: Arc<std::sync::Mutex<Connection>>,
}

impl Database {
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        Self::with_schema(path, schema::CLUB_MIGRATIONS)
    }

    /// Another file, with a writer and readers of its own.
    pub fn with_schema(path: &Path, migrations: &[&str]) -> Result<Self, OpenError> {
        let open = || sqlite::open(path, migrations);
        let writer = open()?;
        let tuned = writer.pragma_update(None, "wal_autocheckpoint", WAL_PAGES);
        tuned.map_err(|source| OpenError::Sqlite { path: path.to_owned(), source })?;
        Ok(Self {
            writer: Writer::spawn(writer),
            reader: Arc::new(open()?.into()),
            lookups: Arc::new(open()?.into()),
        })
    }

    /// A handle on the same file, at `path`, whose long reads hold up none of this one's.
    pub fn with_own_reader(&self, path: &Path) -> Result<Self, OpenError> {
        Ok(Self {
            reader: Arc::new(sqlite::open(path, schema::CLUB_MIGRATIONS)?.into()),
            ..self.clone()
        })
    }

    /// Reads a row by its key, on the calling thread. It is for what every request needs, and so
    /// waits for no longer query.
    pub fn look_up<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        work(&self.lookups.lock().unwrap_or_else(PoisonError::into_inner)).map_err(failure)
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

impl From<AccountFault> for Abort {
    fn from(refusal: AccountFault) -> Self {
        Self(refusal.into())
    }
}

impl From<ClubFault> for Abort {
    fn from(refusal: ClubFault) -> Self {
        Self(refusal.into())
    }
}

impl From<OrganiserFault> for Abort {
    fn from(refusal: OrganiserFault) -> Self {
        Self(refusal.into())
    }
}

impl From<app::tournament::TournamentFault> for Abort {
    fn from(refusal: app::tournament::TournamentFault) -> Self {
        Self(refusal.into())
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
