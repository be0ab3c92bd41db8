//! Putting a backup in place of the folder's data, which is set aside and never deleted.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind};
use std::path::{Component, Path, PathBuf};

use sqlite::{OpenError, Snapshot};
use zip::ZipArchive;

use super::error::BackupFault;
use super::{
    DATABASES, DataError, DataFolder, FOLDER_LOCK, FOLDERS, RESTORING, dated_path, sync_file,
    sync_folder,
};

const UNPACKED: &str = "unpacked";

#[derive(Debug, serde::Serialize)]
pub struct Restored {
    /// A data folder with all that was there before, if anything was.
    pub set_aside: Option<PathBuf>,
}

struct Archive<'a> {
    path: &'a Path,
    zip: ZipArchive<BufReader<File>>,
    names: Vec<String>,
}

impl DataFolder {
    /// Nothing is moved until the whole backup has been unpacked and checked. If the moving is cut
    /// short, the folder cannot be opened until a restore has run to its end.
    pub fn restore(&self, backup: &Path) -> Result<Restored, DataError> {
        let mut archive = Archive::open(backup)?;
        self.create()?;
        let lock = self.lock_file(FOLDER_LOCK)?;
        self.locked(lock.0.try_lock(), |path| DataError::InUseAtRestore { path })?;

        let unpacked = self.0.join(UNPACKED);
        // It can only be left from a restore that was killed.
        fs::remove_dir_all(&unpacked).ok();
        let outcome = archive.unpack(self, &unpacked).and_then(|()| self.replace_with(&unpacked));
        fs::remove_dir_all(&unpacked).ok();
        outcome
    }

    fn replace_with(&self, unpacked: &Path) -> Result<Restored, DataError> {
        let (restoring, backups) = (self.0.join(RESTORING), self.backups()?);
        let replace = || {
            // After a crash this still has what was gathered, so a file is never parted from its log.
            let old = restoring.join("old");
            fs::create_dir_all(&old)?;
            self.adopt(&old);
            sync_folder(&self.0)?;
            move_data(&self.0, &old)?;
            let is_empty = fs::remove_dir(&old).is_ok();
            let set_aside = (!is_empty).then(|| dated_path(&backups, "before-restore", ""));
            if let Some(set_aside) = &set_aside {
                fs::rename(&old, set_aside)?;
                sync_folder(&backups)?;
            }
            move_data(unpacked, &self.0)?;
            fs::remove_dir(&restoring)?;
            sync_folder(&self.0)?;
            Ok(Restored { set_aside })
        };
        replace().map_err(|source| self.unwritable(source))
    }
}

/// Moves whichever of the databases, their logs and the folders are there.
fn move_data(from: &Path, to: &Path) -> io::Result<()> {
    let with_logs = |file| ["", "-wal", "-shm", "-journal"].map(|end| format!("{file}{end}"));
    for name in
        DATABASES.iter().flat_map(|one| with_logs(one.file)).chain(FOLDERS.map(str::to_owned))
    {
        match fs::rename(from.join(&name), to.join(&name)) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => {}
            outcome => outcome?,
        }
    }
    sync_folder(to)
}

impl<'a> Archive<'a> {
    fn open(path: &'a Path) -> Result<Self, DataError> {
        let refuse = |fault| DataError::BadBackup { path: path.to_owned(), fault };
        let file = File::open(path);
        let file = file.map_err(|source| DataError::Unreadable { path: path.into(), source })?;
        let zip = ZipArchive::new(BufReader::new(file));
        let zip = zip.map_err(|_| refuse(BackupFault::NotAnArchive))?;
        let names = zip.file_names_raw().map(|name| String::from_utf8_lossy(name).into_owned());
        let names: Vec<_> = names.collect();
        if !names.iter().any(|name| is_database(name)) {
            return Err(refuse(BackupFault::NoDatabase));
        }
        if let Some(stranger) = names.iter().find(|name| !is_database(name) && !is_plain_file(name))
        {
            return Err(refuse(BackupFault::Stranger(stranger.clone())));
        }
        Ok(Self { path, zip, names })
    }

    fn unpack(&mut self, data: &DataFolder, into: &Path) -> Result<(), DataError> {
        let refuse = |fault| DataError::BadBackup { path: self.path.to_owned(), fault };
        let damaged = |file: &str, fault| refuse(BackupFault::Damaged { file: file.into(), fault });
        let unwritable = |source| data.unwritable(source);
        let folders = FOLDERS.map(|folder| into.join(folder));
        folders.iter().try_for_each(fs::create_dir_all).map_err(unwritable)?;
        for (index, name) in self.names.iter().enumerate() {
            let mut entry = self.zip.by_index(index).map_err(|e| damaged(name, e.to_string()))?;
            let mut file = File::create_new(into.join(name)).map_err(unwritable)?;
            io::copy(&mut entry, &mut file).map_err(|cause| match cause.raw_os_error() {
                Some(_) => unwritable(cause),
                // A bad checksum or a broken stream.
                None => damaged(name, cause.to_string()),
            })?;
        }
        for database in DATABASES.iter().filter(|one| into.join(one.file).exists()) {
            let checked = Snapshot::take(&into.join(database.file)).and_then(|view| {
                let format = view.format(database.migrations)?;
                view.check_fully().map(|()| format)
            });
            let format = checked.map_err(|cause| match cause {
                OpenError::Newer { .. } => refuse(BackupFault::Newer),
                OpenError::Damaged { fault, .. } => damaged(database.file, fault),
                cause => cause.into(),
            })?;
            if format == 0 {
                return Err(damaged(database.file, "it is empty".to_owned()));
            }
        }
        // After all the writing, so that thousands of small files share a few commits.
        for path in self.names.iter().map(|name| into.join(name)) {
            data.adopt(&path);
            let file = File::options().write(true).open(path);
            file.and_then(|file| sync_file(&file)).map_err(unwritable)?;
        }
        folders.iter().for_each(|folder| data.adopt(folder));
        folders.iter().try_for_each(|folder| sync_folder(folder)).map_err(unwritable)
    }
}

fn is_database(name: &str) -> bool {
    DATABASES.iter().any(|database| database.file == name)
}

/// No name that passes can lead out of the folder.
fn is_plain_file(name: &str) -> bool {
    let parts: Vec<_> = Path::new(name).components().collect();
    let [Component::Normal(folder), Component::Normal(_)] = parts[..] else { return false };
    FOLDERS.iter().any(|known| folder == *known)
}
