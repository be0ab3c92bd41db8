//! Opening a SQLite file the way Rookery opens all of its own: WAL, durable commits and numbered
//! migrations. A [`Snapshot`] checks and copies one without changing it.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use rusqlite::backup::Backup;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior, ffi};

const DEFAULT_PAGE_BYTES: u32 = 4096;

/// SQLite's own back-off sleeps up to 100 ms and would keep missing the gaps in a bulk import.
const LOCK_POLL: Duration = Duration::from_millis(2);
const LOCK_POLLS: i32 = 30_000;

/// Why a database could not be opened.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(
        "{path} was written by a newer Rookery (format {found}; this one reads up to {known}) and \
         was left untouched: upgrade Rookery to open it"
    )]
    Newer { path: PathBuf, found: u32, known: u32 },
    #[error(
        "{path} is damaged ({fault}) and was left untouched: bring back a backup with \
         `rookery restore`"
    )]
    Damaged { path: PathBuf, fault: String },
    #[error("{path} is missing: put it back, bring back a backup with `rookery restore`, or {or}")]
    Missing { path: PathBuf, or: &'static str },
    #[error("the disk is full, so {path} cannot be written: make room and try again")]
    DiskFull { path: PathBuf },
    #[error("cannot open {path}: {source}")]
    Sqlite { path: PathBuf, source: rusqlite::Error },
}

impl OpenError {
    fn new(path: &Path, source: rusqlite::Error) -> Self {
        let path = path.to_owned();
        match source.sqlite_error().map(|error| (error.code, error.extended_code.get())) {
            Some((ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase, _)) => {
                Self::Damaged { path, fault: source.to_string() }
            }
            // The log's index is the first thing to need room, even for reading.
            Some((ErrorCode::DiskFull, _) | (_, ffi::SQLITE_IOERR_SHMSIZE)) => {
                Self::DiskFull { path }
            }
            _ => Self::Sqlite { path, source },
        }
    }
}

/// Opens or creates the file at `path` and applies the migrations that it has not seen.
///
/// A file's format is the number of migrations applied to it, so the list may only grow. They
/// run in one transaction, and several processes may open the file at once. A writer waits up to
/// a minute for another.
pub fn open(path: &Path, migrations: &[&str]) -> Result<Connection, OpenError> {
    open_with_page_size(path, migrations, DEFAULT_PAGE_BYTES)
}

/// Like [`open`]. The page size only applies to a new file.
pub fn open_with_page_size(
    path: &Path,
    migrations: &[&str],
    page_bytes: u32,
) -> Result<Connection, OpenError> {
    let failed = |source| OpenError::new(path, source);
    let mut db = Connection::open(path).map_err(failed)?;
    db.busy_handler(Some(wait_for_lock)).map_err(failed)?;
    let found = format(&db, path, migrations)?;
    configure(&db, page_bytes).map_err(failed)?;
    if found < migrations.len() {
        let tx = db.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
        // Another process may have migrated while this one waited for the lock.
        for migration in &migrations[format(&tx, path, migrations)?..] {
            tx.execute_batch(migration).map_err(failed)?;
        }
        tx.pragma_update(None, "user_version", migrations.len() as u32).map_err(failed)?;
        tx.commit().map_err(failed)?;
    }
    Ok(db)
}

/// A database as it was at one instant, whatever is committed afterwards. It holds up no writer.
pub struct Snapshot {
    db: Connection,
    path: PathBuf,
}

impl Snapshot {
    /// The file must exist.
    pub fn take(path: &Path) -> Result<Self, OpenError> {
        // Closing must neither fold a crash's log into the file, nor leave a log of its own, as a
        // read-only connection would.
        let mut log = path.as_os_str().to_owned();
        log.push("-wal");
        let has_log = Path::new(&log).exists();
        let pin = || {
            let flags = OpenFlags::default().difference(OpenFlags::SQLITE_OPEN_CREATE);
            let mut db = Connection::open_with_flags(path, flags)?;
            db.busy_handler(Some(wait_for_lock))?;
            db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)?;
            db.execute_batch("PRAGMA query_only = on; BEGIN")?;
            // A transaction takes its view at its first read.
            db.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?;
            Ok(db)
        };
        let db = pin().map_err(|source| OpenError::new(path, source))?;
        Ok(Self { db, path: path.to_owned() })
    }

    /// How many of `migrations` the file has seen. A newer or foreign file is an error.
    pub fn format(&self, migrations: &[&str]) -> Result<usize, OpenError> {
        format(&self.db, &self.path, migrations)
    }

    /// Reads every page, and fails at the first that makes no sense.
    pub fn check_pages(&self) -> Result<(), OpenError> {
        self.check("PRAGMA quick_check(1)")
    }

    /// Like [`Self::check_pages`], and also holds each index against its table, which is slower.
    pub fn check_fully(&self) -> Result<(), OpenError> {
        self.check("PRAGMA integrity_check(1)")
    }

    /// Copies it page by page to a new file, which is not synced.
    pub fn copy_to(&self, target: &Path) -> Result<(), OpenError> {
        let copy = || {
            let mut copy = Connection::open(target)?;
            copy.execute_batch("PRAGMA synchronous = off")?;
            Backup::new(&self.db, &mut copy)?.run_to_completion(i32::MAX, LOCK_POLL, None)
        };
        copy().map_err(|source| OpenError::new(target, source))
    }

    fn check(&self, pragma: &str) -> Result<(), OpenError> {
        let verdict = self.db.query_row(pragma, [], |row| row.get::<_, String>(0));
        match verdict.map_err(|source| OpenError::new(&self.path, source))?.as_str() {
            "ok" => Ok(()),
            // A line that names the database comes first.
            report => Err(damaged(&self.path, report.lines().last().unwrap_or_default())),
        }
    }
}

fn format(db: &Connection, path: &Path, migrations: &[&str]) -> Result<usize, OpenError> {
    let sql = "SELECT user_version, EXISTS (SELECT 1 FROM sqlite_schema) FROM pragma_user_version";
    let read = db.query_row(sql, [], |row| Ok((row.get::<_, u32>(0)?, row.get(1)?)));
    let known = migrations.len() as u32;
    match read.map_err(|source| OpenError::new(path, source))? {
        (0, true) => Err(damaged(path, "it is some other program's database")),
        (found, _) if found > known => {
            Err(OpenError::Newer { path: path.to_owned(), found, known })
        }
        (found, _) => Ok(found as usize),
    }
}

fn damaged(path: &Path, fault: &str) -> OpenError {
    OpenError::Damaged { path: path.to_owned(), fault: fault.to_owned() }
}

fn configure(db: &Connection, page_bytes: u32) -> rusqlite::Result<()> {
    db.pragma_update(None, "page_size", page_bytes)?;
    // Changing the journal mode reports a held lock without calling the busy handler.
    let mut polls = 0;
    while let Err(error) = db.pragma_update(None, "journal_mode", "wal") {
        if error.sqlite_error_code() != Some(ErrorCode::DatabaseBusy) || !wait_for_lock(polls) {
            return Err(error);
        }
        polls += 1;
    }
    // On macOS a plain sync stops at the drive's cache.
    db.execute_batch(
        "PRAGMA synchronous = full;
         PRAGMA fullfsync = on;
         PRAGMA checkpoint_fullfsync = on;
         PRAGMA foreign_keys = on;
         PRAGMA journal_size_limit = 33554432;",
    )
}

fn wait_for_lock(polls: i32) -> bool {
    thread::sleep(LOCK_POLL);
    polls < LOCK_POLLS
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const FIRST: &str = "CREATE TABLE note (text); INSERT INTO note VALUES ('first');";
    const SECOND: &str = "INSERT INTO note VALUES ('second');";

    fn notes(db: &Connection) -> String {
        db.query_row("SELECT group_concat(text) FROM note", [], |row| row.get(0)).unwrap()
    }

    #[test]
    fn each_migration_runs_once_however_many_open_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("test.sqlite");
        thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| assert_eq!(notes(&open(&path, &[FIRST]).unwrap()), "first"));
            }
        });
        assert_eq!(notes(&open(&path, &[FIRST, SECOND]).unwrap()), "first,second");
    }

    #[test]
    fn a_commit_goes_past_the_drives_cache() {
        let folder = tempfile::tempdir().unwrap();
        let db = open(&folder.path().join("test.sqlite"), &[FIRST]).unwrap();
        for pragma in ["fullfsync", "checkpoint_fullfsync"] {
            assert_eq!(db.pragma_query_value(None, pragma, |row| row.get(0)), Ok(true));
        }
    }

    #[test]
    fn a_failed_migration_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("test.sqlite");
        open(&path, &[FIRST]).unwrap();
        assert!(open(&path, &[FIRST, SECOND, "not SQL"]).is_err());
        assert_eq!(notes(&open(&path, &[FIRST]).unwrap()), "first");
    }

    #[test]
    fn newer_and_foreign_files_are_refused_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("test.sqlite");
        open(&path, &[FIRST, SECOND]).unwrap();
        let before = fs::read(&path).unwrap();
        assert!(matches!(open(&path, &[FIRST]), Err(OpenError::Newer { found: 2, known: 1, .. })));
        assert_eq!(fs::read(&path).unwrap(), before);

        let letter = "Dear club, this is no database.\n".repeat(40);
        fs::write(&path, &letter).unwrap();
        assert!(matches!(open(&path, &[FIRST]), Err(OpenError::Damaged { .. })));
        assert_eq!(fs::read_to_string(&path).unwrap(), letter);

        fs::remove_file(&path).unwrap();
        Connection::open(&path).unwrap().execute_batch("CREATE TABLE recipe (text)").unwrap();
        let before = fs::read(&path).unwrap();
        assert!(matches!(open(&path, &[FIRST]), Err(OpenError::Damaged { .. })));
        assert_eq!(fs::read(&path).unwrap(), before);
    }

    #[test]
    fn a_copy_has_what_was_committed_when_the_snapshot_was_taken() {
        let folder = tempfile::tempdir().unwrap();
        let [path, copy] = ["test.sqlite", "copy.sqlite"].map(|name| folder.path().join(name));
        let db = open(&path, &[FIRST]).unwrap();
        let snapshot = Snapshot::take(&path).unwrap();
        db.execute_batch(SECOND).unwrap();
        snapshot.copy_to(&copy).unwrap();
        assert_eq!(notes(&open(&copy, &[FIRST]).unwrap()), "first");
    }
}
