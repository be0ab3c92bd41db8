use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use sqlite::OpenError;

/// Each is printed as it is, so it says what to do.
#[derive(Debug, thiserror::Error)]
pub enum DataError {
    #[error("this system has no usual folder for data; name one with --data")]
    NoDefault,
    #[error("cannot write to the data folder {path}: {source}; choose another with --data")]
    Unwritable { path: PathBuf, source: io::Error },
    #[error("cannot read {path}: {source}")]
    Unreadable { path: PathBuf, source: io::Error },
    #[error(transparent)]
    Database(#[from] OpenError),

    #[error(
        "another Rookery server is using {path}; stop it, or choose another folder with --data"
    )]
    InUse { path: PathBuf },
    #[error("{path} is being restored or upgraded; try again when that has finished")]
    BeingReplaced { path: PathBuf },
    #[error("{path} must be upgraded, but another Rookery is using it; stop that one first")]
    InUseAtUpgrade { path: PathBuf },
    #[error("a Rookery server or command is using {path}; stop it before you restore")]
    InUseAtRestore { path: PathBuf },

    #[error("there is no Rookery data in {path}; name the server's folder with --data")]
    NoData { path: PathBuf },
    #[error("{path} already exists; name a new file, or a folder to have one named by the date")]
    BackupExists { path: PathBuf },
    #[error("cannot write the backup {path}: {source}")]
    BackupUnwritable { path: PathBuf, source: io::Error },
    #[error("{path} cannot be restored, and nothing was changed: {fault}")]
    BadBackup { path: PathBuf, fault: BackupFault },
    #[error("a restore into {path} was cut short; run `rookery restore` again")]
    HalfRestored { path: PathBuf },
}

/// What is wrong with a file that was given as a backup.
#[derive(Debug, thiserror::Error)]
pub enum BackupFault {
    #[error("it is not a whole zip archive, as `rookery backup` writes")]
    NotAnArchive,
    #[error("it holds none of Rookery's databases")]
    NoDatabase,
    #[error("it holds {0:?}, so it is no backup, or one by a newer Rookery")]
    Stranger(String),
    #[error("its {file} is damaged ({fault})")]
    Damaged { file: String, fault: String },
    #[error("it was made by a newer Rookery; upgrade this one first")]
    Newer,
}

impl DataError {
    /// Words a full disk the same way wherever it is met.
    pub(super) fn of_write(
        path: &Path,
        source: io::Error,
        otherwise: fn(PathBuf, io::Error) -> Self,
    ) -> Self {
        let path = path.to_owned();
        match source.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                OpenError::DiskFull { path }.into()
            }
            _ => otherwise(path, source),
        }
    }
}
