//! Where an add-on comes from, and how far the reading of it has got.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Mutex;

use app::add_ons::AddOnFault;
use app::{Error, Result};

use crate::outside;

/// A release on GitHub takes two.
const REDIRECTS: u32 = 4;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    /// With the name by which its owner knows it.
    File(PathBuf, String),
    Url(String),
}

/// Of several files in turn, each counts for the same.
#[derive(Default)]
pub struct Progress(Mutex<Option<u16>>);

impl Progress {
    pub fn set(&self, thousandths: Option<u64>) {
        if let Ok(mut shown) = self.0.lock() {
            *shown = thousandths.map(|done| done.min(1000) as u16);
        }
    }

    pub fn thousandths(&self) -> Option<u16> {
        self.0.lock().map_or(None, |done| *done)
    }
}

impl Source {
    pub fn parse(text: &str) -> Self {
        let is_url = |scheme: &str| {
            text.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme))
        };
        if is_url("http://") || is_url("https://") {
            Self::Url(text.to_owned())
        } else {
            Self::path(text.into())
        }
    }

    pub fn path(path: PathBuf) -> Self {
        let name = path.display().to_string();
        Self::File(path, name)
    }

    pub fn name(&self) -> String {
        let (Self::File(_, name) | Self::Url(name)) = self;
        name.clone()
    }

    pub fn unreadable(&self, cause: impl std::fmt::Display) -> Error {
        AddOnFault::Unreadable(format!("{} ({cause})", self.name())).into()
    }

    /// Why reading, or unpacking what was read, has failed.
    pub fn fault(&self, cause: io::Error) -> Error {
        cause.downcast().unwrap_or_else(|_| AddOnFault::Cut(self.name()).into())
    }

    /// `place` is which of how many files this is. Reading fails past `limit`.
    pub fn open<'a>(
        &self,
        limit: u64,
        progress: &'a Progress,
        place: (usize, usize),
    ) -> Result<Metered<'a>> {
        let (size, reader): (_, Box<dyn Read + Send>) = match self {
            Self::File(path, _) => {
                let file = File::open(path).map_err(|cause| self.unreadable(cause))?;
                let facts = file.metadata().map_err(|cause| self.unreadable(cause))?;
                if facts.is_dir() {
                    return Err(self.unreadable("it is a folder"));
                }
                (facts.is_file().then_some(facts.len()), Box::new(file))
            }
            Self::Url(url) => {
                let answer = outside::agent(REDIRECTS).get(url).call();
                let body = answer.map_err(|cause| self.unreadable(cause))?.into_body();
                (body.content_length(), Box::new(body.into_reader()))
            }
        };
        if size > Some(limit) {
            return Err(Error::TooLarge { limit });
        }
        Ok(Metered { reader, done: 0, size, limit, progress, place })
    }
}

pub struct Metered<'a> {
    reader: Box<dyn Read + Send>,
    done: u64,
    size: Option<u64>,
    limit: u64,
    progress: &'a Progress,
    place: (usize, usize),
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.reader.read(buffer)?;
        self.done += read as u64;
        if self.done > self.limit {
            return Err(io::Error::other(Error::TooLarge { limit: self.limit }));
        }
        let (earlier, all) = (self.place.0 as u64, self.place.1 as u64);
        let own = self
            .size
            .map(|size| (1000 * self.done / size.max(1)).min(1000))
            .or((all > 1).then_some(0));
        self.progress.set(own.map(|own| (1000 * earlier + own) / all));
        Ok(read)
    }
}
