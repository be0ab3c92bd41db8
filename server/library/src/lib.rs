//! The game library: played and imported games, their collections, search and the explorer.
//!
//! Every call blocks. Nothing is cached between calls, so any number of threads and processes can
//! share a data folder, and each sees the others' changes at once. `docs/library-storage.md`
//! describes the file.

mod collections;
pub mod commands;
mod duplicates;
mod edits;
mod error;
mod export;
mod filing;
mod games;
mod heirs;
mod holdings;
mod import;
mod index;
pub mod insights;
mod material;
mod moves;
mod names;
pub mod notes;
mod openings;
mod order;
mod oversight;
mod query;
mod record;
mod removal;
mod renaming;
mod room;
mod search;
mod tags;
mod twins;
mod upgrade;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use app::policy::QUOTA_BYTES;
pub use collections::{collection_name, valid_name};
pub use error::{Error, Result};
pub use export::Export;
pub use filing::Filed;
pub use import::{Encoding, Progress, Reading, Sink, Source, Unpacked, read_games, unpack};
pub use openings::{book_plies, opening};
pub use removal::UNDO_PERIOD;
use rusqlite::{Connection, TransactionBehavior};

pub const FILE_NAME: &str = "library.sqlite";
pub const MIGRATIONS: &[&str] = &[
    include_str!("../migrations/001.sql"),
    include_str!("../migrations/002.sql"),
    include_str!("../migrations/003.sql"),
];
/// Most reads are of blobs of several kilobytes, at one system call a page.
const PAGE_BYTES: u32 = 16_384;
/// A search reads most pages once, and using a buffer again is far quicker than getting a new one.
const CACHED_PAGES: u32 = 16;
const IDLE_CONNECTIONS: usize = 3;

/// A handle to the library in one data folder. Clones are cheap.
#[derive(Debug, Clone)]
pub struct Library {
    shared: Arc<Shared>,
    /// `None` lets the disk's size decide.
    floor_bytes: Option<u64>,
}

#[derive(Debug)]
struct Shared {
    folder: PathBuf,
    idle: Mutex<Vec<Connection>>,
    /// For each person. The club has none.
    quota_bytes: AtomicU64,
}

impl Library {
    /// Opens the library in `data_dir`, creating either if it is missing. An index that another
    /// version of Rookery wrote is rebuilt first.
    pub fn open(data_dir: impl AsRef<Path>) -> Result<Self> {
        let library = Self::open_as_it_is(data_dir)?;
        library.upgrade(|_| ())?;
        Ok(library)
    }

    /// Like [`Self::open`], but leaves an index of another version to [`Self::upgrade`].
    pub fn open_as_it_is(data_dir: impl AsRef<Path>) -> Result<Self> {
        let folder = data_dir.as_ref().to_owned();
        fs::create_dir_all(&folder).map_err(|source| Error::Folder(folder.clone(), source))?;
        let shared =
            Arc::new(Shared { folder, idle: Mutex::default(), quota_bytes: QUOTA_BYTES.into() });
        let library = Self { shared, floor_bytes: None };
        library.read(|_| Ok(()))?;
        Ok(library)
    }

    /// Leaves this much of the disk free.
    #[must_use]
    pub fn with_floor(self, bytes: u64) -> Self {
        Self { floor_bytes: Some(bytes), ..self }
    }

    /// It holds for every clone of this handle.
    pub fn set_quota(&self, bytes: u64) {
        self.shared.quota_bytes.store(bytes, Ordering::Relaxed);
    }

    /// Derives the search index and every set of listed games again from the games themselves.
    pub fn rebuild_index(&self) -> Result<()> {
        self.write(|db| upgrade::derive_sets(db).and_then(|()| index::rebuild_all(db)))
    }

    /// Runs `work` on one snapshot. It never waits for a writer.
    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.pooled(TransactionBehavior::Deferred, work)
    }

    /// Runs `work` as the only writer, and commits if it succeeds.
    fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.pooled(TransactionBehavior::Immediate, work)
    }

    fn pooled<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
        let idle = self.idle().pop();
        let mut db = idle.map_or_else(|| self.connect(), Ok)?;
        let outcome = transaction(&mut db, behavior, work);
        let mut idle = self.idle();
        if idle.len() < IDLE_CONNECTIONS {
            idle.push(db);
        }
        outcome
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Connection>> {
        self.shared.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn connect(&self) -> Result<Connection> {
        let path = self.shared.folder.join(FILE_NAME);
        let db = sqlite::open_with_page_size(&path, MIGRATIONS, PAGE_BYTES)?;
        db.pragma_update(None, "cache_size", CACHED_PAGES)?;
        Ok(db)
    }
}

fn transaction<T>(
    db: &mut Connection,
    behavior: TransactionBehavior,
    work: impl FnOnce(&Connection) -> Result<T>,
) -> Result<T> {
    let tx = db.transaction_with_behavior(behavior)?;
    let outcome = work(&tx)?;
    tx.commit()?;
    Ok(outcome)
}

fn unix_millis(time: SystemTime) -> i64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}
