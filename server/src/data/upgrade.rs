//! Bringing data of an older format up to date, after a backup of it.

use super::{DataError, DataFolder, DatabaseFile, Lock, dated_path};

impl DataFolder {
    /// Does nothing unless one of `all` is outdated. `lock` is shared before and afterwards.
    pub(super) fn upgrade(&self, all: &[DatabaseFile], lock: &Lock) -> Result<(), DataError> {
        // Whoever needs an unreadable file will say so. `export` must work beside a damaged club.
        if !all.iter().any(|&one| self.is_outdated(one).unwrap_or(false)) {
            return Ok(());
        }
        lock.0.unlock().map_err(|source| self.unwritable(source))?;
        self.locked(lock.0.try_lock(), |path| DataError::InUseAtUpgrade { path })?;
        let mut outdated = Vec::new();
        for &database in all {
            outdated.extend(self.is_outdated(database)?.then_some(database));
        }
        let backup =
            self.archive(all, dated_path(&self.backups()?, "before-upgrade", "zip"), |_| {})?;
        self.adopt(&backup.path);
        eprintln!("Upgrading the data. It was backed up to {}", backup.path.display());
        // All at once, or each command would find something to back up for.
        for database in outdated {
            sqlite::open(&self.0.join(database.file), database.migrations)?;
        }
        lock.0.unlock().map_err(|source| self.unwritable(source))?;
        self.locked(lock.0.try_lock_shared(), |path| DataError::BeingReplaced { path })
    }

    /// A file that has seen no migration is new, and has nothing to lose.
    fn is_outdated(&self, database: DatabaseFile) -> Result<bool, DataError> {
        let Some(snapshot) = self.snapshot(database)? else { return Ok(false) };
        Ok((1..database.migrations.len()).contains(&snapshot.format(database.migrations)?))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::PathBuf;

    use tempfile::TempDir;

    use super::*;
    use crate::data::DATABASES;

    const STEPS: &[&str] =
        &["CREATE TABLE note (text); INSERT INTO note VALUES ('kept')", "DROP TABLE note"];

    /// The real files' names, each with this many of the steps.
    fn schemas(steps: [usize; 3]) -> Vec<DatabaseFile> {
        let schema = |(one, steps): (DatabaseFile, usize)| DatabaseFile {
            migrations: &STEPS[..steps],
            ..one
        };
        DATABASES.into_iter().zip(steps).map(schema).collect()
    }

    fn written_with(steps: [usize; 3]) -> (TempDir, DataFolder) {
        let folder = TempDir::new().unwrap();
        for database in schemas(steps) {
            sqlite::open(&folder.path().join(database.file), database.migrations).unwrap();
        }
        let data = DataFolder(folder.path().to_owned());
        (folder, data)
    }

    fn formats(data: &DataFolder) -> [usize; 3] {
        DATABASES.map(|one| data.snapshot(one).unwrap().unwrap().format(STEPS).unwrap())
    }

    fn upgrade(data: &DataFolder, steps: [usize; 3]) -> Result<(), DataError> {
        data.upgrade(&schemas(steps), &data.share()?)
    }

    fn backups(data: &DataFolder) -> Vec<PathBuf> {
        fs::read_dir(data.backups().unwrap()).unwrap().map(|entry| entry.unwrap().path()).collect()
    }

    #[test]
    fn an_upgrade_makes_one_backup_which_brings_the_old_format_back() {
        let (_folder, data) = written_with([1, 1, 1]);
        upgrade(&data, [1, 1, 1]).unwrap();
        assert!(backups(&data).is_empty());
        upgrade(&data, [2, 1, 2]).unwrap();
        upgrade(&data, [2, 1, 2]).unwrap();
        assert_eq!(formats(&data), [2, 1, 2]);
        let [backup] = &backups(&data)[..] else { panic!("one backup") };
        data.restore(backup).unwrap();
        assert_eq!(formats(&data), [1, 1, 1]);
    }

    #[test]
    fn nothing_is_upgraded_beside_a_newer_file_or_another_process_or_with_no_backup() {
        let (folder, data) = written_with([1, 2, 1]);
        assert!(upgrade(&data, [2, 1, 1]).unwrap_err().to_string().contains("newer Rookery"));
        let older_server = data.share().unwrap();
        assert!(matches!(upgrade(&data, [2, 2, 2]), Err(DataError::InUseAtUpgrade { .. })));
        drop(older_server);
        fs::write(folder.path().join("backups"), "in the way").unwrap();
        assert!(matches!(upgrade(&data, [2, 2, 2]), Err(DataError::Unwritable { .. })));
        assert_eq!(formats(&data), [1, 2, 1]);
    }
}
