//! Opening a SQLite file the way every Rookery store does: WAL, durable commits and numbered
//! migrations.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, TransactionBehavior};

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
    #[error("cannot open {path}: {source}")]
    Sqlite { path: PathBuf, source: rusqlite::Error },
}

/// Opens or creates the file at `path` and applies the migrations that it has not seen.
///
/// A file's version is the number of migrations applied to it, so the list may only grow. They
/// run in one transaction, and several processes may open the file at once. A writer waits up to
/// a minute for another.
pub fn open(path: &Path, migrations: &[&str]) -> Result<Connection, OpenError> {
    open_with_page_size(path, migrations, DEFAULT_PAGE_BYTES)
}

/// Like [`open`]. The page size only applies to a new file.
pub(crate) fn open_with_page_size(
    path: &Path,
    migrations: &[&str],
    page_bytes: u32,
) -> Result<Connection, OpenError> {
    let failed = |source| OpenError::Sqlite { path: path.to_owned(), source };
    let known = migrations.len() as u32;
    let refuse_newer = |db: &Connection| match version(db).map_err(failed)? {
        found if found > known => Err(OpenError::Newer { path: path.to_owned(), found, known }),
        found => Ok(found),
    };

    let mut db = Connection::open(path).map_err(failed)?;
    db.busy_handler(Some(wait_for_lock)).map_err(failed)?;
    let found = refuse_newer(&db)?;
    configure(&db, page_bytes).map_err(failed)?;
    if found < known {
        let tx = db.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
        // Another process may have migrated while this one waited for the lock.
        for migration in &migrations[refuse_newer(&tx)? as usize..] {
            tx.execute_batch(migration).map_err(failed)?;
        }
        tx.pragma_update(None, "user_version", known).map_err(failed)?;
        tx.commit().map_err(failed)?;
    }
    Ok(db)
}

fn version(db: &Connection) -> rusqlite::Result<u32> {
    db.pragma_query_value(None, "user_version", |row| row.get(0))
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
    db.execute_batch(
        "PRAGMA synchronous = full;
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
        assert!(matches!(open(&path, &[FIRST]), Err(OpenError::Sqlite { .. })));
        assert_eq!(fs::read_to_string(&path).unwrap(), letter);
    }
}
