//! Making files durable, as far as their file system can.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

pub fn sync_file(file: &File) -> io::Result<()> {
    sync_or_fall_back(|| file.sync_all(), || plain_sync(file))
}

/// Makes the names in a folder durable. Only Unix can, and not on every network share.
pub fn sync_folder(path: &Path) -> io::Result<()> {
    if !cfg!(unix) {
        return Ok(());
    }
    let folder = File::open(path)?;
    sync_or_fall_back(|| sync_file(&folder), || Ok(()))
}

/// On macOS `sync_all` also flushes the drive's cache, which a network share has no call for.
fn sync_or_fall_back(
    best: impl FnOnce() -> io::Result<()>,
    next_best: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    match best() {
        Err(cause) if is_unsupported(&cause) => next_best(),
        outcome => outcome,
    }
}

#[cfg(unix)]
fn is_unsupported(cause: &io::Error) -> bool {
    use rustix::io::Errno;
    matches!(cause.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || Errno::from_io_error(cause)
            .is_some_and(|errno| [Errno::NOTSUP, Errno::NOTTY].contains(&errno))
}

#[cfg(unix)]
fn plain_sync(file: &File) -> io::Result<()> {
    Ok(rustix::fs::fsync(file)?)
}

#[cfg(not(unix))]
fn is_unsupported(cause: &io::Error) -> bool {
    cause.kind() == ErrorKind::Unsupported
}

#[cfg(not(unix))]
fn plain_sync(file: &File) -> io::Result<()> {
    file.sync_data()
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::io::Errno;

    use super::*;

    #[test]
    fn only_a_sync_that_is_not_offered_falls_back() {
        for (errno, falls_back) in
            [(Errno::NOTSUP, true), (Errno::INVAL, true), (Errno::IO, false), (Errno::NOSPC, false)]
        {
            assert_eq!(sync_or_fall_back(|| Err(errno.into()), || Ok(())).is_ok(), falls_back);
        }
    }
}
