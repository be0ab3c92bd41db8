//! From a file, packed or not, to the texts in it.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};

use app::library::{FileProblem, OtherFile, TextEncoding, UnpackCause};
use zip::read::read_zipfile_from_stream_with_options;
use zip::result::ZipError;
use zip::{ZipArchive, ZipReadOptions};

use super::format::{Format, has_games_extension, is_document};
use super::joined::joined;
use super::meter::{Inflated, Meter, Packed, unreadable};
use super::text::Decoder;
use super::{Encoding, Progress};
use crate::room;

/// Archives in archives, as in a zip of `.pgn.gz` files.
const MAX_DEPTH: usize = 3;
const MAX_NAME_CHARS: usize = 255;
/// Of a zip's members, this many are named in each of a report's lists.
const MAX_LISTED: usize = 1000;

/// Something to read games from: PGN, or gzip, Zstandard, bzip2 or zip with PGN in it.
pub struct Source {
    name: String,
    path: PathBuf,
    pub(super) encoding: Option<Encoding>,
}

impl Source {
    /// The file may be a pipe.
    pub fn file(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        Self { name: printable(&path.to_string_lossy()), path: path.to_owned(), encoding: None }
    }

    /// Another name for reports, where the path is only that of a temporary copy.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: printable(name), ..self }
    }

    /// The encoding of what is not UTF-8. With `None` it is guessed.
    #[must_use]
    pub fn encoded(self, encoding: Option<Encoding>) -> Self {
        Self { encoding, ..self }
    }
}

/// A name may come from anyone, and is printed on a terminal.
fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}

/// What is known of a source's files once they have been read.
#[derive(Debug, Default)]
pub struct Unpacked {
    /// What could not be read to its end.
    pub unreadable: Vec<FileProblem>,
    /// The members of a zip that have no game, and whose names promised none.
    pub skipped: Vec<String>,
    pub encodings: Vec<TextEncoding>,
    /// Equal whenever the same file is read.
    pub(super) digests: super::meter::Digests,
}

/// Takes in the texts, one after the other.
pub trait Sink {
    fn feed(&mut self, file: &str, text: &str) -> io::Result<()>;
    /// Ends a text, and says whether it had any game, good or broken. With `needs_game`, a text of
    /// other words is passed on as a broken game.
    fn end(&mut self, file: &str, is_whole: bool, needs_game: bool) -> io::Result<bool>;
}

pub fn unpack(source: Source, progress: &Progress, sink: &mut dyn Sink) -> Unpacked {
    let meter = Meter::new(progress);
    let (encoding, found) = (source.encoding, Unpacked::default());
    let mut unpacker = Unpacker { meter: &meter, sink, encoding, needs_game: true, found };
    let outcome = unpacker.file(&source.name, &source.path);
    unpacker.note(&source.name, outcome);
    Unpacked { digests: meter.digests(), ..unpacker.found }
}

struct Unpacker<'a> {
    meter: &'a Meter<'a>,
    sink: &'a mut dyn Sink,
    encoding: Option<Encoding>,
    /// False in a member such as `README.txt`.
    needs_game: bool,
    found: Unpacked,
}

impl Unpacker<'_> {
    fn file(&mut self, name: &str, path: &Path) -> io::Result<()> {
        let mut file = File::open(path).map_err(unreadable)?;
        let metadata = file.metadata().map_err(unreadable)?;
        self.meter.begin(metadata.is_file().then_some(metadata.len()));
        // A pipe cannot be read twice.
        if metadata.is_file() {
            let (format, _, outcome) = Format::detect(name, &mut file);
            outcome.and_then(|()| file.rewind()).map_err(unreadable)?;
            if let Format::Zip = format {
                return self.zip(name, Packed(BufReader::new(file), self.meter), 1);
            }
        }
        self.stream(name, &mut Packed(file, self.meter), 0)
    }

    fn stream(&mut self, name: &str, reader: &mut dyn Read, depth: usize) -> io::Result<()> {
        let (format, head, outcome) = Format::detect(name, reader);
        let mut reader = head.as_slice().chain(Failing(outcome.err())).chain(reader);
        let packed = BufReader::with_capacity(32 << 10, &mut reader);
        let decoder = match format {
            Format::Binary if self.encoding.is_none() => return Err(not_pgn(OtherFile::Binary)),
            Format::Text | Format::Binary => return self.text(name, &mut reader),
            Format::Refused(cause) => return Err(io::Error::other(cause)),
            _ if depth >= MAX_DEPTH => return Err(io::Error::other(UnpackCause::TooDeep)),
            Format::Gzip => joined::<_, flate2::bufread::GzDecoder<_>>(packed)?,
            Format::Zstd => joined::<_, zstd::Decoder<_>>(packed)?,
            Format::Bzip2 => joined::<_, bzip2::bufread::BzDecoder<_>>(packed)?,
            Format::Zip => return self.zip(name, BufReader::new(seekable(packed)?), depth + 1),
        };
        self.stream(name, &mut Inflated(decoder, self.meter), depth + 1)
    }

    fn text(&mut self, name: &str, bytes: &mut dyn Read) -> io::Result<()> {
        let mut decoder = Decoder::new(self.encoding);
        let outcome = decoder.read(bytes, |text| self.sink.feed(name, text));
        let has_games = self.sink.end(name, outcome.is_ok(), self.needs_game)?;
        let lack = match (decoder.has_content, decoder.has_zeros) {
            (false, true) => OtherFile::Zeros,
            _ => OtherFile::Empty,
        };
        if has_games && self.found.encodings.len() < MAX_LISTED {
            self.found.encodings.extend(decoder.finding(name));
        }
        outcome.and_then(|()| if has_games { Ok(()) } else { Err(not_pgn(lack)) })
    }

    fn zip(&mut self, name: &str, mut file: impl Read + Seek, depth: usize) -> io::Result<()> {
        let Ok(mut archive) = ZipArchive::new(&mut file) else {
            return self.salvage_zip(name, file, depth);
        };
        let names = archive.file_names().map(|member| member.unwrap_or_default().into_owned());
        let members: Vec<_> = names.enumerate().filter(|(_, name)| is_document(name)).collect();
        if members.is_empty() {
            return Err(io::Error::other(UnpackCause::Empty));
        }
        let has_named_games = members.iter().any(|(_, name)| has_games_extension(name));
        for (index, member) in members {
            self.needs_game = !has_named_games || has_games_extension(&member);
            let member = member_name(name, &member);
            let outcome = archive
                .by_index(index)
                .map_err(io::Error::from)
                .and_then(|reader| self.stream(&member, &mut Inflated(reader, self.meter), depth));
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
            let mut reader = Inflated(reader, self.meter);
            if is_document(&member) {
                self.needs_game = has_games_extension(&member);
                let member = member_name(name, &member);
                match self.stream(&member, &mut reader, depth) {
                    Err(error) if !matches!(cause(&error), UnpackCause::NotPgn(_)) => {
                        return Err(error);
                    }
                    outcome => self.note(&member, outcome),
                }
            }
        }
        Err(ErrorKind::UnexpectedEof.into())
    }

    fn note(&mut self, name: &str, outcome: io::Result<()>) {
        let Some(error) = outcome.err().filter(|_| !self.meter.progress.is_cancelled()) else {
            return;
        };
        let Unpacked { unreadable, skipped, .. } = &mut self.found;
        match cause(&error) {
            UnpackCause::NotPgn(_) if !self.needs_game => {
                skipped.extend((skipped.len() < MAX_LISTED).then(|| name.to_owned()));
            }
            cause if unreadable.len() < MAX_LISTED => {
                unreadable.push(FileProblem { file: name.to_owned(), cause })
            }
            _ => {}
        }
    }
}

/// Gives back an error that came while the head of a stream was being read.
struct Failing(Option<io::Error>);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

/// A zip's table of contents is at its end, so one that comes as a stream is copied first.
fn seekable(mut zip: impl Read) -> io::Result<File> {
    let room = room::spare_bytes(&std::env::temp_dir(), None);
    let mut copy = tempfile::tempfile().map_err(unreadable)?;
    let copied =
        io::copy(&mut zip.by_ref().take(room), &mut copy).map_err(|error| match cause(&error) {
            UnpackCause::Corrupt(_) if error.raw_os_error().is_some() => unreadable(error),
            _ => error,
        })?;
    if copied == room { Err(unreadable(ErrorKind::StorageFull.into())) } else { Ok(copy) }
}

fn member_name(archive: &str, member: &str) -> String {
    format!("{archive}/{}", printable(&member.chars().take(MAX_NAME_CHARS).collect::<String>()))
}

fn not_pgn(kind: OtherFile) -> io::Error {
    io::Error::other(UnpackCause::NotPgn(kind))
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
        _ => UnpackCause::Corrupt(printable(&error.to_string())),
    }
}
