//! From a file, packed or not, to the texts in it. Formats are told by their first bytes.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};

use app::library::{FileProblem, UnpackCause};
use zip::read::read_zipfile_from_stream_with_options;
use zip::result::ZipError;
use zip::{ZipArchive, ZipReadOptions};

use super::Progress;

/// An archive may unpack to this much, plus [`MAX_RATIO`] times its own size. PGN packs 3 to 12
/// times, so only a file made to fill the disk comes near.
const FREE_BYTES: u64 = 256 << 20;
const MAX_RATIO: u64 = 100;
/// Archives in archives, as in a zip of `.pgn.gz` files.
const MAX_DEPTH: usize = 3;
/// Enough to see a tar header's magic.
const HEAD_BYTES: u64 = 263;

/// Something to read games from: PGN, or gzip, Zstandard, bzip2 or zip with PGN in it.
pub struct Source {
    name: String,
    path: PathBuf,
}

impl Source {
    /// The file may be a pipe.
    pub fn file(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        Self { name: path.display().to_string(), path: path.to_owned() }
    }

    /// Another name for reports, where the path is only that of a temporary copy.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }
}

/// Is given each text with its name. It passes on the errors of reading it.
pub type Visit<'a> = dyn FnMut(&str, &mut dyn Read) -> io::Result<()> + 'a;

/// Visits every text of the source, and returns what could not be read to its end.
pub fn unpack(source: Source, progress: &Progress, visit: &mut Visit) -> Vec<FileProblem> {
    let meter = Meter { progress, packed: Cell::new(0), unpacked: Cell::new(0) };
    let mut unpacker = Unpacker { meter: &meter, visit, problems: Vec::new() };
    let outcome = unpacker.file(&source.name, &source.path);
    unpacker.note(&source.name, outcome);
    unpacker.problems
}

enum Format {
    Text,
    Gzip,
    Zstd,
    Bzip2,
    Zip,
    Unsupported(&'static str),
}

impl Format {
    /// Also returns the bytes that it had to read.
    fn detect(reader: &mut dyn Read) -> io::Result<(Self, Vec<u8>)> {
        let mut head = Vec::new();
        reader.take(HEAD_BYTES).read_to_end(&mut head)?;
        let format = match head[..] {
            [0x1f, 0x8b, ..] => Self::Gzip,
            // Parallel compressors begin with a skippable frame.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Self::Zstd,
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Self::Bzip2,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Self::Unsupported("xz"),
            [b'7', b'z', 0xbc, 0xaf, ..] => Self::Unsupported("7z"),
            [b'R', b'a', b'r', b'!', 0x1a, ..] => Self::Unsupported("rar"),
            _ if matches!(head.get(257..), Some(b"ustar\0" | b"ustar ")) => {
                Self::Unsupported("tar")
            }
            _ => Self::Text,
        };
        Ok((format, head))
    }
}

struct Unpacker<'a, 'v> {
    meter: &'a Meter<'a>,
    visit: &'a mut Visit<'v>,
    problems: Vec<FileProblem>,
}

impl Unpacker<'_, '_> {
    fn file(&mut self, name: &str, path: &Path) -> io::Result<()> {
        let mut file = File::open(path).map_err(unreadable)?;
        let metadata = file.metadata().map_err(unreadable)?;
        // A pipe has no size and cannot be read twice.
        let size = metadata.is_file().then_some(metadata.len());
        self.meter.progress.update(|state| state.total_bytes = size.map(|size| state.bytes + size));
        if size.is_some() {
            let (format, _) = Format::detect(&mut file).map_err(unreadable)?;
            file.rewind().map_err(unreadable)?;
            if let Format::Zip = format {
                return self.zip(name, Packed(BufReader::new(file), self.meter), 1);
            }
        }
        self.stream(name, &mut Packed(file, self.meter), 0)
    }

    fn stream(&mut self, name: &str, reader: &mut dyn Read, depth: usize) -> io::Result<()> {
        let (format, head) = Format::detect(reader)?;
        let mut reader = head.as_slice().chain(reader);
        let decoder: Box<dyn Read> = match format {
            Format::Text => return (self.visit)(name, &mut reader),
            Format::Unsupported(format) => {
                return Err(fail(UnpackCause::Unsupported(format.into())));
            }
            _ if depth >= MAX_DEPTH => return Err(fail(UnpackCause::TooDeep)),
            Format::Gzip => Box::new(flate2::read::MultiGzDecoder::new(reader)),
            Format::Zstd => Box::new(zstd::Decoder::new(reader)?),
            Format::Bzip2 => Box::new(bzip2::read::MultiBzDecoder::new(reader)),
            Format::Zip => {
                // A zip's table of contents is at its end.
                let mut copy = tempfile::tempfile().map_err(unreadable)?;
                io::copy(&mut reader, &mut copy).map_err(|error| match cause(&error) {
                    UnpackCause::Corrupt(_) if error.raw_os_error().is_some() => unreadable(error),
                    _ => error,
                })?;
                return self.zip(name, BufReader::new(copy), depth + 1);
            }
        };
        self.stream(name, &mut Unpacked(decoder, self.meter), depth + 1)
    }

    fn zip(&mut self, name: &str, mut file: impl Read + Seek, depth: usize) -> io::Result<()> {
        let Ok(mut archive) = ZipArchive::new(&mut file) else {
            return self.salvage_zip(name, file, depth);
        };
        let names = archive.file_names().map(|member| member.unwrap_or_default().into_owned());
        let mut members: Vec<_> = names.enumerate().filter(|(_, name)| is_document(name)).collect();
        if members.iter().any(|(_, name)| has_games_extension(name)) {
            members.retain(|(_, name)| has_games_extension(name));
        }
        if members.is_empty() {
            return Err(fail(UnpackCause::Empty));
        }
        for (index, member) in members {
            let member = format!("{name}/{member}");
            let outcome = archive
                .by_index(index)
                .map_err(io::Error::from)
                .and_then(|reader| self.stream(&member, &mut Unpacked(reader, self.meter), depth));
            // One bad member leaves the others readable.
            self.note(&member, outcome);
            if self.meter.is_over_limit() || self.meter.progress.is_cancelled() {
                break;
            }
        }
        Ok(())
    }

    /// Reads from the front a zip whose table of contents is lost, as a broken download's is.
    fn salvage_zip(
        &mut self,
        name: &str,
        mut file: impl Read + Seek,
        depth: usize,
    ) -> io::Result<()> {
        file.rewind()?;
        // A member that gives its size only after its data is read until that data ends.
        let options =
            || ZipReadOptions::new().override_compressed_size(u64::MAX).ignore_crc32(true);
        while let Ok(Some(reader)) = read_zipfile_from_stream_with_options(&mut file, options()) {
            let member = reader.name().unwrap_or_default().into_owned();
            let mut reader = Unpacked(reader, self.meter);
            if is_document(&member) && has_games_extension(&member) {
                self.stream(&format!("{name}/{member}"), &mut reader, depth)?;
            }
        }
        Err(ErrorKind::UnexpectedEof.into())
    }

    fn note(&mut self, name: &str, outcome: io::Result<()>) {
        if let Err(error) = outcome
            && !self.meter.progress.is_cancelled()
        {
            self.problems.push(FileProblem { file: name.to_owned(), cause: cause(&error) });
        }
    }
}

/// Not a folder, nor one of the hidden files that macOS adds.
fn is_document(member: &str) -> bool {
    member.rsplit(['/', '\\']).next().is_some_and(|name| !name.is_empty() && !name.starts_with('.'))
}

pub fn has_games_extension(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    [".pgn", ".bpgn", ".gz", ".zst", ".bz2", ".zip"].iter().any(|ending| name.ends_with(ending))
}

fn fail(cause: UnpackCause) -> io::Error {
    io::Error::other(cause)
}

fn unreadable(error: io::Error) -> io::Error {
    fail(UnpackCause::Unreadable(error.to_string()))
}

/// What a decoder reports on its own is a fault of the data.
fn cause(error: &io::Error) -> UnpackCause {
    let inner = error.get_ref();
    if let Some(cause) = inner.and_then(|inner| inner.downcast_ref::<UnpackCause>()) {
        return cause.clone();
    }
    match inner.and_then(|inner| inner.downcast_ref()) {
        Some(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => UnpackCause::Encrypted,
        Some(ZipError::CompressionMethodNotSupported(method)) => {
            UnpackCause::Unsupported(format!("zip method {method}"))
        }
        _ if error.kind() == ErrorKind::UnexpectedEof => UnpackCause::Truncated,
        _ => UnpackCause::Corrupt(error.to_string()),
    }
}

/// Counts the bytes that go into the decoders and come out of them.
struct Meter<'a> {
    progress: &'a Progress,
    packed: Cell<u64>,
    unpacked: Cell<u64>,
}

impl Meter<'_> {
    fn is_over_limit(&self) -> bool {
        self.unpacked.get() > FREE_BYTES + MAX_RATIO * self.packed.get()
    }
}

/// The source's own bytes.
struct Packed<'a, R>(R, &'a Meter<'a>);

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
struct Unpacked<'a, R>(R, &'a Meter<'a>);

impl<R: Read> Read for Unpacked<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(reader, meter) = self;
        if meter.is_over_limit() {
            return Err(fail(UnpackCause::TooLarge));
        }
        let count = reader.read(buffer)?;
        meter.unpacked.update(|unpacked| unpacked + count as u64);
        Ok(count)
    }
}
