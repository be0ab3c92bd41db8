//! The folder's SQLite files, and whether they are fit to use.

use std::time::Duration;

use rusqlite::{Connection, OpenFlags};
use sqlite::{OpenError, Snapshot};

use super::DataFolder;
use crate::database::schema;

/// Larger files would delay the start by more than a moment. Backups and `doctor` read them all.
const MAX_BYTES_CHECKED_AT_START: u64 = 64_000_000;
/// Enough for the server's own threads, which may still be closing their connections.
const FOLD_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Debug, Clone, Copy)]
pub struct DatabaseFile {
    pub file: &'static str,
    pub migrations: &'static [&'static str],
}

pub const CLUB: DatabaseFile =
    DatabaseFile { file: schema::CLUB_FILE, migrations: schema::CLUB_MIGRATIONS };

/// The club comes first, because it records what the others are still owed: a copy of it that is
/// older than theirs only has some work done twice.
pub const DATABASES: [DatabaseFile; 3] = [
    CLUB,
    DatabaseFile { file: rookery_library::FILE_NAME, migrations: rookery_library::MIGRATIONS },
    DatabaseFile { file: schema::REVIEWS_FILE, migrations: schema::REVIEWS_MIGRATIONS },
];

impl DataFolder {
    /// `None` if the file has not been made yet.
    pub fn snapshot(&self, database: DatabaseFile) -> Result<Option<Snapshot>, OpenError> {
        let path = self.0.join(database.file);
        match self.size(database) {
            None => self.loss(database).map_or(Ok(None), |or| Err(OpenError::Missing { path, or })),
            // SQLite would take it for a new file, as it is after a crash in the very first start.
            Some(0) if self.has_games() => {
                Err(OpenError::Damaged { path, fault: "it is empty".to_owned() })
            }
            Some(_) => Snapshot::take(&path).map(Some),
        }
    }

    /// If an absent file must have been there once, how to go on without it. A new club would give
    /// the old members' numbers, and so their collections, to whoever came first. Reviews can be
    /// made again, but people's training cannot.
    fn loss(&self, database: DatabaseFile) -> Option<&'static str> {
        // A server makes the reviews' file last, and no command makes it.
        let was_served = self.has_games() || self.0.join(schema::REVIEWS_FILE).exists();
        match database.file {
            file if file == CLUB.file && was_served => {
                Some("import what `rookery export` prints into a new folder")
            }
            rookery_library::FILE_NAME if was_served => {
                Some("start a new library by importing the files of games/")
            }
            schema::REVIEWS_FILE if self.has_trainees() => {
                Some("go on without anybody's training after `rookery reindex`")
            }
            _ => None,
        }
    }

    fn has_trainees(&self) -> bool {
        let club = Connection::open_with_flags(self.database(), OpenFlags::SQLITE_OPEN_READ_ONLY);
        club.and_then(|db| db.prepare("SELECT 1 FROM person WHERE is_trainee")?.exists([]))
            .unwrap_or(false)
    }

    /// Makes an empty file of reviews and training, if that has been lost.
    pub fn replace_lost_reviews(&self) -> Result<(), OpenError> {
        let path = self.0.join(schema::REVIEWS_FILE);
        if !path.exists() && self.has_trainees() {
            sqlite::open(&path, schema::REVIEWS_MIGRATIONS)?;
            self.adopt(&path);
        }
        Ok(())
    }

    fn has_games(&self) -> bool {
        self.games().read_dir().is_ok_and(|mut games| games.next().is_some())
    }

    pub fn size(&self, database: DatabaseFile) -> Option<u64> {
        self.0.join(database.file).metadata().ok().map(|file| file.len())
    }

    /// Whether no database has been made. A folder that cannot be read is not new.
    pub fn is_new(&self) -> bool {
        DATABASES.iter().all(|one| matches!(self.0.join(one.file).try_exists(), Ok(false)))
    }

    /// Moves what is in SQLite's logs into the databases, for a host who copies only those from a
    /// stopped server. If that fails or a command is at work, the logs stay, and are as good.
    pub fn fold_logs(&self) {
        for database in DATABASES.into_iter().filter(|&one| self.size(one).is_some()) {
            let fold = |db: Connection| {
                db.busy_timeout(FOLD_PATIENCE)?;
                db.pragma_update(None, "checkpoint_fullfsync", true)?;
                db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))
            };
            Connection::open(self.0.join(database.file)).and_then(fold).ok();
        }
    }

    /// Refuses newer and damaged files before the server has written to any of the others.
    pub fn check_before_serving(&self) -> Result<(), OpenError> {
        for database in DATABASES {
            let Some(snapshot) = self.snapshot(database)? else { continue };
            snapshot.format(database.migrations)?;
            if self.size(database) <= Some(MAX_BYTES_CHECKED_AT_START) {
                snapshot.check_pages()?;
            }
        }
        Ok(())
    }
}
