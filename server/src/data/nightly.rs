//! The last few backups that the server has made by itself, or that an organiser asked for.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use app::organiser::BackupFile;
use app::play::Timestamp;

use super::{BACKUPS, DATABASES, DataError, DataFolder, dated_path};

const LABEL: &str = "nightly";
/// Beside the newest, the last of each of so many days is kept, so one day cannot push out another.
const DAYS_KEPT: usize = 5;
const DAY_MILLIS: i64 = 24 * 3_600_000;

impl DataFolder {
    /// Newest first.
    pub fn nightly_backups(&self) -> Vec<(PathBuf, BackupFile)> {
        let entries = fs::read_dir(self.0.join(BACKUPS)).into_iter().flatten().flatten();
        let described = entries.filter_map(|entry| {
            entry
                .file_name()
                .to_str()
                .filter(|name| name.starts_with(LABEL) && name.ends_with(".zip"))?;
            let facts = entry.metadata().ok()?;
            let made_at = facts.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()?;
            Some((
                entry.path(),
                BackupFile { made_at: Timestamp(made_at.as_millis() as i64), bytes: facts.len() },
            ))
        });
        let mut all: Vec<_> = described.collect();
        all.sort_by_key(|(_, file)| std::cmp::Reverse(file.made_at.0));
        all
    }

    /// It takes a copy of each database and then the archive, which must fit in `spare_bytes`.
    pub fn back_up_nightly(&self, spare_bytes: u64) -> Result<(), DataError> {
        let path = dated_path(&self.backups()?, LABEL, "zip");
        let size: u64 = DATABASES.into_iter().filter_map(|database| self.size(database)).sum();
        if spare_bytes < 2 * size {
            return Err(self.unwritable(std::io::ErrorKind::StorageFull.into()));
        }
        self.archive(&DATABASES, path.clone(), |_| ())?;
        let (mut days, older) =
            (Vec::new(), self.nightly_backups().into_iter().filter(|(other, _)| *other != path));
        for (old, BackupFile { made_at, .. }) in older {
            let day = made_at.0 / DAY_MILLIS;
            if days.len() < DAYS_KEPT && !days.contains(&day) {
                days.push(day);
                continue;
            }
            fs::remove_file(old).map_err(|source| self.unwritable(source))?;
        }
        Ok(())
    }
}
