//! Counting the bytes that go into the decoders and come out of them.

use std::cell::{Cell, RefCell};
use std::io::{self, ErrorKind, Read, Seek};

use app::library::UnpackCause;
use xxhash_rust::xxh3::Xxh3;

use super::Progress;

/// An archive may unpack to this much, plus [`MAX_RATIO`] times its own size. PGN packs 3 to 12
/// times, so only a file made to fill the disk comes near.
const FREE_BYTES: u64 = 256 << 20;
const MAX_RATIO: u64 = 100;
const START_BYTES: u64 = 1 << 20;

pub fn unreadable(error: io::Error) -> io::Error {
    io::Error::other(UnpackCause::Unreadable(error.to_string()))
}

/// What tells a file from another.
#[derive(Debug, Clone, Copy, Default)]
pub struct Digests {
    /// Of its size and its start, which is all that is known of a file whose import was cancelled.
    pub start: i64,
    pub whole: i64,
}

pub struct Meter<'a> {
    pub progress: &'a Progress,
    packed: Cell<u64>,
    unpacked: Cell<u64>,
    start: RefCell<Xxh3>,
    whole: RefCell<Xxh3>,
}

impl<'a> Meter<'a> {
    pub fn new(progress: &'a Progress) -> Self {
        Self {
            progress,
            packed: Cell::new(0),
            unpacked: Cell::new(0),
            start: RefCell::default(),
            whole: RefCell::default(),
        }
    }

    /// A pipe has no size.
    pub fn begin(&self, size: Option<u64>) {
        self.start.borrow_mut().update(&size.unwrap_or(0).to_le_bytes());
        self.progress.update(|state| state.total_bytes = size.map(|size| state.bytes + size));
    }

    pub fn digests(&self) -> Digests {
        let of = |hasher: &RefCell<Xxh3>| hasher.borrow().digest().cast_signed();
        Digests { start: of(&self.start), whole: of(&self.whole) }
    }

    pub fn is_over_limit(&self) -> bool {
        self.unpacked.get() > FREE_BYTES + MAX_RATIO * self.packed.get()
    }
}

/// The source's own bytes.
pub struct Packed<'a, R>(pub R, pub &'a Meter<'a>);

impl<R: Read> Read for Packed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(reader, meter) = self;
        if meter.progress.is_cancelled() {
            return Err(io::Error::other("cancelled"));
        }
        let count = reader.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::Interrupted => error,
            _ => unreadable(error),
        })?;
        let digested = START_BYTES.saturating_sub(meter.packed.get()).min(count as u64);
        meter.start.borrow_mut().update(&buffer[..digested as usize]);
        meter.whole.borrow_mut().update(&buffer[..count]);
        meter.packed.update(|packed| packed + count as u64);
        meter.progress.update(|state| {
            state.bytes = (state.bytes + count as u64).min(state.total_bytes.unwrap_or(u64::MAX));
        });
        Ok(count)
    }
}

impl<R: Seek> Seek for Packed<'_, R> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

/// A decoder's output.
pub struct Inflated<'a, R>(pub R, pub &'a Meter<'a>);

impl<R: Read> Read for Inflated<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(reader, meter) = self;
        if meter.is_over_limit() {
            return Err(io::Error::other(UnpackCause::TooLarge));
        }
        let count = reader.read(buffer)?;
        meter.unpacked.update(|unpacked| unpacked + count as u64);
        Ok(count)
    }
}
