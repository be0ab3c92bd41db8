//! An uploaded file, until it has been imported.
//!
//! A move's sync queues on the disk behind all else. Writing back or freeing a large file at once
//! would hold it for a good part of a second, so both are done in steps.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::{mem, thread};

use app::Result;
use app::library::LibraryFault;
use rookery_library::Library;
use tempfile::{NamedTempFile, TempPath};

use crate::database::{blocking, failure};
use crate::per_person::Turn;

const STEP_BYTES: usize = 2 << 20;

/// Dropping it deletes the file and frees its place.
pub struct Upload {
    file: Arc<File>,
    path: TempPath,
    unwritten: Vec<u8>,
    /// Knows how much the disk can spare.
    library: Library,
    _place: Turn,
}

impl Upload {
    pub(super) fn new(folder: &Path, library: Library, place: Turn) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let (file, path) = NamedTempFile::new_in(folder)?.into_parts();
        Ok(Self { file: Arc::new(file), path, unwritten: Vec::new(), library, _place: place })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub async fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.unwritten.extend(bytes);
        if self.unwritten.len() < STEP_BYTES { Ok(()) } else { self.flush().await }
    }

    /// Puts all that was appended on the disk.
    pub async fn flush(&mut self) -> Result<()> {
        let (mut file, bytes) = (Arc::clone(&self.file), mem::take(&mut self.unwritten));
        let library = self.library.clone();
        let write = move || {
            if bytes.len() as u64 > library.spare_bytes() {
                return Err(LibraryFault::DiskNearlyFull.into());
            }
            file.write_all(&bytes).and_then(|()| file.sync_data()).map_err(failure)
        };
        blocking(write).await
    }
}

impl Drop for Upload {
    fn drop(&mut self) {
        // The name goes at once, and the blocks stay while the file is open. If this fails, closing
        // the file frees the rest.
        let file = Arc::clone(&self.file);
        thread::Builder::new().spawn(move || shrink(&file)).ok();
    }
}

fn shrink(file: &File) -> io::Result<()> {
    let sizes = (0..file.metadata()?.len() as usize).step_by(STEP_BYTES).skip(1).rev();
    for size in sizes {
        file.set_len(size as u64)?;
        file.sync_data()?;
    }
    Ok(())
}
