//! Adding lichess's puzzles. They go into a copy of the shelf, which takes its place once it is whole.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use app::add_ons::{AddOn, AddOnFault, Added, BadLine};
use app::library::{LibraryFault, UnpackCause};
use app::{Error, Result};
use puzzles::rows::Columns;
use puzzles::{MAX_PUZZLES, Shelf, Shelver};
use rookery_library::{Sink, unpack};

use super::source::{Progress, Source};
use crate::data::{DataFolder, sync_folder};
use crate::database::failure;
use crate::{health, outside};

const MAKERS: &str = "https://database.lichess.org/lichess_db_puzzle.csv.zst";
const MAX_LINE_BYTES: usize = 4096;
/// A file that begins with this many bad lines is something else.
const HOPELESS: u64 = 1000;
/// What is left free for games.
const FLOOR_BYTES: u64 = 512 << 20;
const STEP_BYTES: u64 = 4 << 20;

struct Rows<'a> {
    shelver: Shelver,
    columns: Option<Columns>,
    /// The line that is being read, and how many came before it.
    line: String,
    lines: u64,
    ends_in_return: bool,
    good: u64,
    outcome: Added,
    on_chunk: &'a dyn Fn() -> Result<()>,
    stop: Option<Error>,
}

impl Rows<'_> {
    fn take(&mut self, text: &str) -> Result<()> {
        for piece in text.split_inclusive(['\n', '\r']) {
            let room = MAX_LINE_BYTES.saturating_sub(self.line.len());
            self.line.push_str(&piece[..piece.floor_char_boundary(room)]);
            if piece.ends_with(['\n', '\r']) {
                self.end_line(piece.ends_with('\n'))?;
            }
        }
        (self.on_chunk)()
    }

    fn end_line(&mut self, is_line_feed: bool) -> Result<()> {
        let line = std::mem::take(&mut self.line);
        // The line feed after a carriage return is no line of its own.
        let is_pair = is_line_feed && line.len() == 1 && self.ends_in_return;
        self.ends_in_return = !is_line_feed;
        self.lines += u64::from(!is_pair);
        let text = line.trim();
        match self.columns.unwrap_or(Columns::LICHESS).read(text) {
            Ok(row) => {
                self.good += 1;
                self.outcome.added += u32::from(self.shelver.add(&row).map_err(failure)?);
            }
            Err(_) if text.trim_matches([',', ';']).is_empty() => {}
            Err(_) if let Some(named) = Columns::of_header(text) => self.columns = Some(named),
            Err(cause) => {
                self.outcome.bad += 1;
                let is_listed = self.outcome.bad_lines.len() < Added::MAX_LISTED;
                self.outcome.bad_lines.extend(
                    is_listed.then(|| BadLine { line: self.lines, cause: cause.to_string() }),
                );
            }
        }
        self.line = line;
        self.line.clear();
        if self.shelver.count() > MAX_PUZZLES {
            Err(AddOnFault::TooManyPuzzles(MAX_PUZZLES).into())
        } else {
            Ok(())
        }
    }

    fn go_on(&mut self, outcome: Result<()>) -> io::Result<()> {
        self.stop = self.stop.take().or(outcome.err());
        if self.stop.is_some() || self.good == 0 && self.outcome.bad >= HOPELESS {
            Err(io::ErrorKind::Other.into())
        } else {
            Ok(())
        }
    }
}

impl Sink for Rows<'_> {
    fn feed(&mut self, _: &str, text: &str) -> io::Result<()> {
        let outcome = self.take(text);
        self.go_on(outcome)
    }

    fn end(&mut self, _: &str, _: bool, _: bool) -> io::Result<bool> {
        let outcome = self.end_line(true);
        self.go_on(outcome).map(|()| self.good > 0)
    }
}

pub fn add(data: &DataFolder, from: Option<Source>, progress: &Progress) -> Result<Added> {
    let from =
        from.unwrap_or_else(|| Source::parse(&outside::address("ROOKERY_PUZZLES_FROM", MAKERS)));
    let (shelf, folder) = (data.lichess_puzzles(), data.puzzles());
    fs::create_dir_all(&folder).map_err(failure)?;
    data.adopt(&folder);
    // Under the lock the names can be fixed, so what a crash has left is written over.
    let hidden = |name: &str| tempfile::TempPath::try_from_path(folder.join(name)).map_err(failure);
    let lock = File::create(folder.join(".lock")).map_err(failure)?;
    data.adopt(&folder.join(".lock"));
    lock.try_lock().or(Err(AddOnFault::Busy))?;
    Shelf::open(&shelf)
        .map_err(|cause| AddOnFault::Unreadable(health::damaged_puzzles(&shelf, cause)))?;
    let (draft, download) = (hidden(".draft")?, hidden(".download")?);
    let has_room = || {
        if fs4::available_space(&folder).is_ok_and(|free| free < FLOOR_BYTES) {
            Err(LibraryFault::DiskNearlyFull.into())
        } else {
            Ok(())
        }
    };

    let (file, stages) = match &from {
        Source::File(path, _) => {
            (from.open(AddOn::Puzzles.max_bytes(), progress, (0, 1)).map(|_| path.as_path())?, 1)
        }
        Source::Url(_) => {
            let mut body = from.open(AddOn::Puzzles.max_bytes(), progress, (0, 2))?;
            (
                copy(&mut body, &download, &has_room, |cause| from.fault(cause))
                    .map(|()| &*download)?,
                2,
            )
        }
    };
    match File::open(&shelf) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
            File::create(&draft).map(drop).map_err(failure)?
        }
        old => copy(&mut old.map_err(failure)?, &draft, &has_room, failure)?,
    }
    let read = rookery_library::Progress::default();
    let on_chunk = || {
        let done = read.get();
        progress.set(
            done.total_bytes
                .map(|total| (1000 * (stages - 1) + 1000 * done.bytes / total.max(1)) / stages),
        );
        has_room()
    };
    let shelver = Shelver::open(&draft).map_err(failure)?;
    let mut rows = Rows {
        shelver,
        columns: None,
        line: String::new(),
        lines: 0,
        ends_in_return: false,
        good: 0,
        outcome: Added::default(),
        on_chunk: &on_chunk,
        stop: None,
    };
    let unpacked = unpack(rookery_library::Source::file(file), &read, &mut rows);
    rows.stop.map_or(Ok(()), Err)?;
    match unpacked.unreadable.into_iter().next().map(|problem| problem.cause) {
        Some(UnpackCause::Truncated | UnpackCause::Corrupt(_)) => {
            return Err(AddOnFault::Cut(from.name()).into());
        }
        // Under lichess's header, the bad lines say more.
        _ if rows.good == 0 && rows.columns.is_some() && rows.outcome.bad > 0 => {}
        _ if rows.good == 0 => return Err(AddOnFault::Wrong(from.name()).into()),
        Some(cause) => return Err(from.unreadable(cause)),
        None => rows.shelver.finish().map_err(failure)?,
    }
    if rows.outcome.added > 0 {
        data.adopt(&draft);
        draft.persist(&shelf).map_err(failure)?;
        sync_folder(&folder).map_err(failure)?;
    }
    Ok(rows.outcome)
}

/// In synced steps, so that no move waits behind it for the disk.
fn copy(
    from: &mut impl Read,
    to: &Path,
    has_room: &dyn Fn() -> Result<()>,
    unreadable: impl Fn(io::Error) -> Error,
) -> Result<()> {
    let (mut file, mut step) = (File::create(to).map_err(failure)?, Vec::new());
    while from.by_ref().take(STEP_BYTES).read_to_end(&mut step).map_err(&unreadable)? > 0 {
        has_room()?;
        file.write_all(&step).and_then(|()| file.sync_data()).map_err(failure)?;
        step.clear();
    }
    Ok(())
}
