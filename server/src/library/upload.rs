//! An uploaded file, until it has been imported.
//!
//! A move's sync queues on the disk behind all else. Writing back or freeing a large file at once
//! would hold it for a good part of a second, so both are done in steps.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{mem, thread};

use app::library::LibraryFault;
use app::{Error, PersonId, Result};
use axum::body::{Body, HttpBody};
use futures::StreamExt;
use rookery_library::Library;
use tempfile::{NamedTempFile, TempPath};
use tokio::time::timeout;

use super::LibraryService;
use crate::database::{blocking, failure};
use crate::per_person::Turn;
use crate::routes::error::bad_request;

const STEP_BYTES: usize = 2 << 20;
const STALLED: Duration = Duration::from_secs(60);
const MAX_FILE_NAME_CHARS: usize = 255;

/// What its sender calls a file is only ever shown, never used as a path.
pub fn shown_name(file: &str) -> String {
    file.chars().filter(|c| !c.is_control()).take(MAX_FILE_NAME_CHARS).collect()
}

impl LibraryService {
    /// Streams a request's body to the disk, so that its size costs no memory.
    pub async fn receive(&self, sender: PersonId, body: Body, limit: u64) -> Result<Upload> {
        let check = |size| if size > limit { Err(Error::TooLarge { limit }) } else { Ok(()) };
        check(body.size_hint().lower())?;
        let mut upload = self.imports.spool(sender, body.size_hint().lower())?;
        let (mut chunks, mut size) = (body.into_data_stream(), 0);
        while let Some(chunk) =
            timeout(STALLED, chunks.next()).await.map_err(|_| bad_request("the upload stalled"))?
        {
            let chunk = chunk.map_err(bad_request)?;
            size += chunk.len() as u64;
            check(size)?;
            upload.append(&chunk).await?;
        }
        upload.flush().await.map(|()| upload)
    }
}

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

    pub fn path(&self) -> &Path {
        &self.path
    }

    async fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.unwritten.extend(bytes);
        if self.unwritten.len() < STEP_BYTES { Ok(()) } else { self.flush().await }
    }

    /// Puts all that was appended on the disk.
    async fn flush(&mut self) -> Result<()> {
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
