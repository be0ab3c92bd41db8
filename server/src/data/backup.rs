//! Writing the whole folder to one zip archive, while a server goes on using it.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind};
use std::mem::ManuallyDrop;
use std::path::{self, Path, PathBuf};

use sqlite::OpenError;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::scratch::Scratch;
use super::{
    DATABASES, DataError, DataFolder, DatabaseFile, FOLDERS, dated_path, local_time, sync_file,
    sync_folder,
};

/// Most of a large library is hashes, which no higher level shrinks.
const COMPRESSION_LEVEL: i64 = 2;

#[derive(Debug, serde::Serialize)]
pub struct Backup {
    pub path: PathBuf,
    pub bytes: u64,
}

impl DataFolder {
    /// Writes a new file at `target`, or in it if it is a folder. The file appears only once it is
    /// whole, checked and on disk. The data is not changed, whatever its format. `on_scratch` is told
    /// of the folder that it is put together in, which must go if the process is about to.
    pub fn back_up(
        &self,
        target: &Path,
        on_scratch: impl FnOnce(&Path),
    ) -> Result<Backup, DataError> {
        self.require_data()?;
        let _lock = self.share()?;
        let is_folder = target.is_dir() || target.to_string_lossy().ends_with(path::is_separator);
        let path = if is_folder { dated_path(target, "rookery", "zip") } else { target.into() };
        self.archive(&DATABASES, path, on_scratch)
    }

    pub(super) fn archive(
        &self,
        all: &[DatabaseFile],
        path: PathBuf,
        on_scratch: impl FnOnce(&Path),
    ) -> Result<Backup, DataError> {
        if path.exists() {
            return Err(DataError::BackupExists { path });
        }
        let unwritable = |source| {
            let otherwise = |path, source| DataError::BackupUnwritable { path, source };
            DataError::of_write(&path, source, otherwise)
        };
        // The copies go beside the archive, since the data's own disk may be the one that is full.
        let folder =
            path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let Scratch { folder: scratch, draft } = Scratch::new(folder).map_err(unwritable)?;
        on_scratch(scratch.path());

        // Every view is taken before any copying, so that they are of all but the same instant.
        let views = all.iter().map(|&one| Ok(self.snapshot(one)?.map(|view| (one, view))));
        let views = views.collect::<Result<Vec<_>, OpenError>>()?;
        let files = FOLDERS.into_iter().map(|folder| self.files_in(folder));
        let files = files.collect::<Result<Vec<_>, _>>()?.concat();

        // Dropped after a failure, it would try to finish and print its own complaint.
        let mut zip = ManuallyDrop::new(ZipWriter::new(BufWriter::new(draft.as_file())));
        for (DatabaseFile { file: name, migrations }, view) in views.into_iter().flatten() {
            // It is being created, or a crash came first. Either way it holds nothing.
            if matches!(view.format(migrations), Ok(0)) {
                continue;
            }
            let copy = scratch.path().join(name);
            // Damage would otherwise be found out on the day that the backup is needed.
            view.check_fully()?;
            view.copy_to(&copy).map_err(|cause| match cause {
                OpenError::DiskFull { .. } => unwritable(ErrorKind::StorageFull.into()),
                OpenError::Sqlite { source, .. } => unwritable(io::Error::other(source)),
                cause => cause.into(),
            })?;
            drop(view);
            File::open(&copy).and_then(|file| add(&mut zip, name, file)).map_err(unwritable)?;
            fs::remove_file(copy).map_err(unwritable)?;
        }
        for name in files {
            let path = self.0.join(&name);
            let file =
                File::open(&path).map_err(|source| DataError::Unreadable { path, source })?;
            add(&mut zip, &name, file).map_err(unwritable)?;
        }
        let finish = || {
            let file = ManuallyDrop::into_inner(zip).finish()?.into_inner()?;
            sync_file(file)?;
            Ok(file.metadata()?.len())
        };
        let bytes = finish().map_err(unwritable)?;
        let kept = draft.persist_noclobber(&path).or_else(|refusal| {
            // A share or a memory stick may have no way to refuse a name that is taken.
            if path.exists() { Err(refusal) } else { refusal.file.persist(&path) }
        });
        kept.map_err(|cause| unwritable(cause.error))?;
        sync_folder(folder).map_err(unwritable)?;
        Ok(Backup { path, bytes })
    }

    /// A hidden file is one that is still being written.
    fn files_in(&self, folder: &str) -> Result<Vec<String>, DataError> {
        let path = self.0.join(folder);
        let entries = match fs::read_dir(&path).and_then(|all| all.collect::<io::Result<Vec<_>>>())
        {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
            entries => entries.map_err(|source| DataError::Unreadable { path, source })?,
        };
        let files = entries.into_iter().filter(|entry| entry.path().is_file());
        let names = files.filter_map(|entry| entry.file_name().into_string().ok());
        let mut names: Vec<_> = names
            .filter(|name| !name.starts_with('.'))
            .map(|name| format!("{folder}/{name}"))
            .collect();
        names.sort_unstable();
        Ok(names)
    }
}

fn add(zip: &mut ZipWriter<BufWriter<&File>>, name: &str, mut file: File) -> io::Result<()> {
    let now = local_time();
    let [month, day, hour, minute, second] =
        [now.month(), now.day(), now.hour(), now.minute(), now.second()].map(|part| part as u8);
    let now =
        zip::DateTime::from_date_and_time(now.year() as u16, month, day, hour, minute, second);
    let options = SimpleFileOptions::default()
        .compression_method(zip::CompressionMethod::Deflated)
        .compression_level(Some(COMPRESSION_LEVEL))
        .last_modified_time(now.unwrap_or_default())
        // With room to spare, since deflating can make a file a little larger.
        .large_file(file.metadata()?.len() > zip::ZIP64_BYTES_THR / 2);
    zip.start_file(name, options)?;
    io::copy(&mut file, zip).map(drop)
}
