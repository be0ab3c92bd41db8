//! The data folder: what lives where in it, who may use it at once, and how it is kept safe.

mod backup;
mod databases;
mod error;
mod nightly;
mod restore;
mod scratch;
mod sync;
mod upgrade;

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use jiff::civil::DateTime;
use jiff::tz::TimeZone;

pub use backup::Backup;
pub use databases::{CLUB, DATABASES, DatabaseFile};
pub use error::DataError;
pub use sync::{sync_file, sync_folder};

const GAMES: &str = "games";
const NETS: &str = "nets";
const PUZZLES: &str = "puzzles";
/// The folders of plain files that a backup holds beside the databases.
const FOLDERS: [&str; 3] = [GAMES, NETS, PUZZLES];
const BACKUPS: &str = "backups";
/// Exists while an organiser lets other devices in. It is about this machine, so no backup has it.
const NETWORK_OPEN: &str = "network-open";
/// Held by the one server.
const SERVER_LOCK: &str = "server.lock";
/// Shared by the server and every command. A restore or an upgrade needs it alone.
const FOLDER_LOCK: &str = "folder.lock";
/// Exists while a restore is moving files.
const RESTORING: &str = "restoring";

#[derive(Debug, Clone)]
pub struct DataFolder(PathBuf);

/// Lasts until it is dropped or the process dies.
pub struct Lock(File);

impl DataFolder {
    /// The chosen folder, or the platform's. Nothing is read or created.
    pub fn locate(chosen: Option<PathBuf>) -> Result<Self, DataError> {
        let default = || dirs::data_dir().map(|data| data.join("rookery"));
        chosen.or_else(default).map(Self).ok_or(DataError::NoDefault)
    }

    /// Creates the folder if it is missing, and upgrades data of an older format after backing it
    /// up. No restore or upgrade can begin while the lock is held.
    pub fn open(&self) -> Result<Lock, DataError> {
        self.create()?;
        let lock = self.share()?;
        self.upgrade(&DATABASES, &lock)?;
        fs::create_dir_all(self.games()).map_err(|source| self.unwritable(source))?;
        Ok(lock)
    }

    /// Fails if there is no club here, as when `--data` is mistyped.
    pub fn require_data(&self) -> Result<(), DataError> {
        if self.is_new() { Err(DataError::NoData { path: self.0.clone() }) } else { Ok(()) }
    }

    pub fn lock_for_server(&self) -> Result<Lock, DataError> {
        let lock = self.lock_file(SERVER_LOCK)?;
        self.locked(lock.0.try_lock(), |path| DataError::InUse { path })?;
        Ok(lock)
    }

    pub fn is_served(&self) -> bool {
        let file = File::open(self.0.join(SERVER_LOCK));
        file.is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Fails if a restore was cut short, which leaves a mixture of old and new files.
    pub fn check_whole(&self) -> Result<(), DataError> {
        if self.0.join(RESTORING).exists() {
            return Err(DataError::HalfRestored { path: self.0.clone() });
        }
        Ok(())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Live games and people. The library has a file of its own, so imports never hold up a move.
    pub fn database(&self) -> PathBuf {
        self.0.join(databases::CLUB.file)
    }

    /// One `.pgn` file for each finished game.
    pub fn games(&self) -> PathBuf {
        self.0.join(GAMES)
    }

    /// The Maia nets, if they have been added.
    pub fn nets(&self) -> PathBuf {
        self.0.join(NETS)
    }

    pub fn puzzles(&self) -> PathBuf {
        self.0.join(PUZZLES)
    }

    /// If they have been added. The file never changes, and is only ever replaced whole.
    pub fn lichess_puzzles(&self) -> PathBuf {
        self.puzzles().join("lichess.sqlite")
    }

    /// A new file among the uploads, which goes when it is dropped.
    pub fn spool(&self) -> io::Result<tempfile::NamedTempFile> {
        fs::create_dir_all(self.uploads())?;
        tempfile::NamedTempFile::new_in(self.uploads())
    }

    /// Files that are being imported.
    pub fn uploads(&self) -> PathBuf {
        self.0.join("uploads")
    }

    pub fn is_network_remembered(&self) -> bool {
        self.0.join(NETWORK_OPEN).exists()
    }

    pub fn remember_network(&self, is_open: bool) -> io::Result<()> {
        match (is_open, self.is_network_remembered()) {
            (true, _) => fs::write(self.0.join(NETWORK_OPEN), ""),
            (false, true) => fs::remove_file(self.0.join(NETWORK_OPEN)),
            (false, false) => Ok(()),
        }
    }

    /// The nightly backups, and what upgrades and restores have set aside. It is created when it is first wanted.
    fn backups(&self) -> Result<PathBuf, DataError> {
        let path = self.0.join(BACKUPS);
        fs::create_dir_all(&path).map_err(|source| self.unwritable(source))?;
        self.adopt(&path);
        Ok(path)
    }

    fn create(&self) -> Result<(), DataError> {
        let mut builder = DirBuilder::new();
        // It will hold password hashes and private chat.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.0).map_err(|source| self.unwritable(source))
    }

    fn share(&self) -> Result<Lock, DataError> {
        let lock = self.lock_file(FOLDER_LOCK)?;
        self.locked(lock.0.try_lock_shared(), |path| DataError::BeingReplaced { path })?;
        self.check_whole()?;
        Ok(lock)
    }

    fn lock_file(&self, name: &str) -> Result<Lock, DataError> {
        let path = self.0.join(name);
        let file = File::options().create(true).read(true).append(true).open(&path);
        let file = file.map_err(|source| self.unwritable(source))?;
        self.adopt(&path);
        Ok(Lock(file))
    }

    fn locked(
        &self,
        attempt: Result<(), TryLockError>,
        refusal: fn(PathBuf) -> DataError,
    ) -> Result<(), DataError> {
        attempt.map_err(|cause| match cause {
            TryLockError::WouldBlock => refusal(self.0.clone()),
            TryLockError::Error(source) => self.unwritable(source),
        })
    }

    /// Gives a new file to the folder's owner, so that a command run with `sudo` does not lock the
    /// server out. Only root can do that, and nobody else needs to.
    pub fn adopt(&self, #[cfg_attr(not(unix), expect(unused_variables))] path: &Path) {
        #[cfg(unix)]
        if let Ok(folder) = self.0.metadata() {
            use std::os::unix::fs::{MetadataExt, lchown};
            lchown(path, Some(folder.uid()), Some(folder.gid())).ok();
        }
    }

    fn unwritable(&self, source: io::Error) -> DataError {
        DataError::of_write(&self.0, source, |path, source| DataError::Unwritable { path, source })
    }
}

fn local_time() -> DateTime {
    jiff::Timestamp::now().to_zoned_datetime(TimeZone::system()).datetime()
}

/// A path in `folder` that says what it is and when it was made, and that nothing has yet.
fn dated_path(folder: &Path, label: &str, extension: &str) -> PathBuf {
    let stem = format!("{label}-{}", local_time().strftime("%Y-%m-%d-%H%M%S"));
    let stems = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
    let mut paths = stems.map(|stem| folder.join(stem).with_extension(extension));
    paths.find(|path| !path.exists()).expect("the numbers never run out")
}
