//! The hidden folder in which a backup is put together. It can be as large as the library, so one
//! that a crash has left is removed by the next backup to the same place.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::{Builder, NamedTempFile, TempDir};

const FOLDER_PREFIX: &str = ".rookery-";
const DRAFT_PREFIX: &str = ".tmp";

/// Dropping it removes the folder.
pub struct Scratch {
    /// The archive, which is locked while it is written.
    pub draft: NamedTempFile,
    pub folder: TempDir,
}

impl Scratch {
    pub fn new(parent: &Path) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        for abandoned in entries(parent, FOLDER_PREFIX).filter(|folder| is_abandoned(folder)) {
            // It may be another user's.
            fs::remove_dir_all(abandoned).ok();
        }
        let folder = Builder::new().prefix(FOLDER_PREFIX).tempdir_in(parent)?;
        let draft = Builder::new().prefix(DRAFT_PREFIX).tempfile_in(&folder)?;
        // Where nothing can be locked, nothing is taken for abandoned either.
        draft.as_file().try_lock().ok();
        Ok(Self { draft, folder })
    }
}

/// Only a folder with a draft in it is one of these, whatever its name.
fn is_abandoned(folder: &Path) -> bool {
    entries(folder, DRAFT_PREFIX)
        .any(|draft| File::open(draft).is_ok_and(|draft| draft.try_lock_shared().is_ok()))
}

fn entries(
    folder: &Path,
    prefix: &'static str,
) -> impl Iterator<Item = std::path::PathBuf> + use<> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    all.filter(move |entry| entry.file_name().to_string_lossy().starts_with(prefix))
        .map(|entry| entry.path())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_dead_backup_has_left_is_removed() {
        let parent = TempDir::new().unwrap();
        let running = Scratch::new(parent.path()).unwrap();
        let [dead, own] =
            [".rookery-Ab12Cd", ".rookery-backup"].map(|name| parent.path().join(name));
        for (folder, file) in [(&dead, ".tmpEf34Gh"), (&own, "rookery.sqlite")] {
            fs::create_dir(folder).unwrap();
            fs::write(folder.join(file), "data").unwrap();
        }
        Scratch::new(parent.path()).unwrap();
        assert_eq!([running.folder.path(), &dead, &own].map(Path::exists), [true, false, true]);
    }
}
