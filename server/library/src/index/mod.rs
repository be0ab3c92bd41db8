//! The search index: segments, each describing a range of game ids.
//!
//! A segment is written in the transaction that stores its games, so the index is never behind.
//! It knows nothing of collections: searches start from a set of visible games.

mod columns;
mod counts;
mod materials;
mod patch;
mod positions;

use std::cmp::Ordering;
use std::ops::Range;
use std::{iter, panic, thread};

use app::library::LibraryFault;
pub use columns::{Columns, NameList, Reference};
pub use counts::{ByResult, Counts, Facts};
pub use patch::patch;
pub use positions::{Continuation, Reach};
use rusqlite::{Connection, OptionalExtension, params};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::holdings::GameSet;
use crate::material::Material;
use crate::moves::PositionKey;
use crate::openings::OpeningId;
use crate::record::Record;
use crate::{Error, Result, games, twins};

/// Raise it with any change to what is derived from the games: a part's layout, how names are
/// compared, or which games are twins.
const VERSION: u32 = 5;
/// A game's offset in its segment has this many bits.
const OFFSET_BITS: u32 = 14;
pub const MAX_SPAN: u32 = 1 << OFFSET_BITS;
/// A merge holds all its games in memory, and the allocator keeps much of that afterwards.
const MAX_MERGED_SPAN: u32 = 2048;
/// A segment with this many has over half a million positions, so very long games.
const HEAVY_BUCKET_BITS: u32 = 10;
const PART_BITS: u32 = 24;
const DAMAGED: Error = Error::Damaged("the search index");

/// What the index needs of a stored game.
pub struct Entry {
    pub id: u32,
    pub record: Record,
    pub fingerprint: i64,
    /// See [`Record::stored_bytes`].
    pub bytes: u32,
    pub opening: Option<OpeningId>,
    /// Of every position, the first and the last included.
    pub keys: Vec<PositionKey>,
    /// At the start, and after each move that changes it.
    pub materials: Vec<Material>,
}

#[derive(Debug, Clone, Copy)]
pub struct Segment {
    first: u32,
    /// The ids that it covers, including those of games since erased.
    span: u32,
    bucket_bits: u32,
    /// The [`Self::digest`] of the games that its stored [`Counts`] are of, while those are true.
    counted_digest: Option<i64>,
}

/// One blob of a segment. The numbers are stored.
#[derive(Debug, Clone, Copy)]
enum Part {
    RatedOutcome = 0,
    Date = 1,
    Plies = 2,
    Opening = 3,
    White = 4,
    Black = 5,
    Event = 6,
    Site = 7,
    PlayerNames = 8,
    PlaceNames = 9,
    Fingerprint = 10,
    PlayerInitials = 11,
    PlaceInitials = 12,
    Size = 13,
    /// The buckets of material follow it.
    FirstMaterial = 128,
    /// The buckets of positions follow it.
    FirstBucket = 256,
}

impl Segment {
    pub fn ids(self) -> Range<u32> {
        self.first..self.first + self.span
    }

    /// Its games that are in the set, as runs of offsets.
    pub fn runs(self, games: &GameSet) -> impl Iterator<Item = Range<u16>> {
        let mut present = games.range(self.ids());
        let offset = move |id: &u32| (id - self.first) as u16;
        iter::from_fn(move || present.next_range())
            .map(move |run| offset(run.start())..offset(run.end()) + 1)
    }

    pub fn id(self, offset: u16) -> u32 {
        self.first + u32::from(offset)
    }

    /// Tells which of its games are in the set.
    fn digest(self, games: &GameSet) -> i64 {
        let bytes = |run: Range<u16>| [run.start, run.end].map(u16::to_le_bytes);
        let chain = |digest, run| xxh3_64_with_seed(bytes(run).as_flattened(), digest);
        self.runs(games).fold(0, chain).cast_signed()
    }

    fn part_id(self, part: u32) -> i64 {
        i64::from(self.first) << PART_BITS | i64::from(part)
    }

    fn read<T>(
        self,
        db: &Connection,
        part: u32,
        decode: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<T> {
        let mut select = db.prepare_cached("SELECT data FROM segment_part WHERE id = ?")?;
        let decoded = select
            .query_row([self.part_id(part)], |row| Ok(row.get_ref(0)?.as_blob().ok().map(decode)));
        decoded.optional()?.flatten().flatten().ok_or(DAMAGED)
    }

    fn write(self, db: &Connection, part: u32, data: &[u8]) -> Result<()> {
        let mut insert = db.prepare_cached("REPLACE INTO segment_part VALUES (?, ?)")?;
        insert.execute(params![self.part_id(part), data])?;
        Ok(())
    }

    fn delete(self, db: &Connection) -> Result<()> {
        let parts = [self.part_id(0), self.part_id((1 << PART_BITS) - 1)];
        db.execute("DELETE FROM segment_part WHERE id BETWEEN ? AND ?", parts)?;
        db.execute("DELETE FROM segment WHERE first_game_id = ?", [self.first])?;
        Ok(())
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

/// All segments, in the order of their games, each with the version that wrote it.
fn versioned(db: &Connection) -> Result<Vec<(Segment, u32)>> {
    let mut select = db.prepare_cached("SELECT * FROM segment ORDER BY first_game_id")?;
    let segments = select.query_map([], |row| {
        let (first, span, bucket_bits, version, counted_digest) = row.try_into()?;
        Ok((Segment { first, span, bucket_bits, counted_digest }, version))
    })?;
    Ok(segments.collect::<Result<_, _>>()?)
}

/// All segments, in the order of their games.
pub fn segments(db: &Connection) -> Result<Vec<Segment>> {
    let current = |(segment, version): (Segment, u32)| match version.cmp(&VERSION) {
        Ordering::Equal => Ok(segment),
        Ordering::Less => Err(LibraryFault::Upgrading.into()),
        Ordering::Greater => Err(Error::IndexReplaced),
    };
    versioned(db)?.into_iter().map(current).collect()
}

pub fn first_outdated(db: &Connection) -> Result<Option<Segment>> {
    Ok(versioned(db)?.into_iter().find(|&(_, version)| version != VERSION).map(|(it, _)| it))
}

pub fn upgrade_progress(db: &Connection) -> Result<Option<u8>> {
    let all = versioned(db)?;
    let span = |(segment, _): &(Segment, u32)| u64::from(segment.span);
    let total: u64 = all.iter().map(span).sum();
    let done: u64 = all.iter().filter(|(_, version)| *version == VERSION).map(span).sum();
    Ok((done < total).then(|| (100 * done / total) as u8))
}

/// Indexes the newest games, at most [`MAX_SPAN`] of them. `meanwhile` is given them while another
/// thread sorts their positions.
///
/// The new segment swallows those before it that are not twice its size, up to
/// [`MAX_MERGED_SPAN`] games, so games that arrive one by one leave few small segments.
pub fn append(
    db: &Connection,
    mut newest: Vec<Entry>,
    meanwhile: impl FnOnce(&[Entry]) -> Result<()>,
) -> Result<()> {
    let (Some(oldest), Some(last)) = (newest.first(), newest.last()) else { return Ok(()) };
    let (mut first, end) = (oldest.id, last.id + 1);
    for (earlier, version) in versioned(db)?.into_iter().rev() {
        let is_full =
            end - earlier.first > MAX_MERGED_SPAN || earlier.bucket_bits >= HEAVY_BUCKET_BITS;
        if is_full || version != VERSION || earlier.span >= 2 * (end - first) {
            break;
        }
        earlier.delete(db)?;
        first = earlier.first;
    }
    let older = games::entries(db, first..oldest.id)?;
    let skipped = older.len();
    newest.splice(..0, older);
    build(db, newest, |entries| meanwhile(&entries[skipped..]))
}

/// Replaces a segment by one of the games that are left in its range.
pub fn rebuild(db: &Connection, segment: Segment) -> Result<()> {
    replace(db, segment, games::entries(db, segment.ids())?)
}

pub fn replace(db: &Connection, segment: Segment, entries: Vec<Entry>) -> Result<()> {
    segment.delete(db)?;
    build(db, entries, |_| Ok(()))
}

pub fn rebuild_all(db: &Connection) -> Result<()> {
    db.execute_batch("DELETE FROM segment; DELETE FROM segment_part;")?;
    (1..games::next_id(db)?)
        .step_by(MAX_SPAN as usize)
        .try_for_each(|first| build(db, games::entries(db, first..first + MAX_SPAN)?, |_| Ok(())))
}

fn build(
    db: &Connection,
    entries: Vec<Entry>,
    meanwhile: impl FnOnce(&[Entry]) -> Result<()>,
) -> Result<()> {
    let (Some(oldest), Some(last)) = (entries.first(), entries.last()) else { return Ok(()) };
    let segment = Segment {
        first: oldest.id,
        span: last.id + 1 - oldest.id,
        bucket_bits: positions::bucket_bits(&entries),
        counted_digest: None,
    };
    assert!(segment.span <= MAX_SPAN, "offsets must fit their bits");
    // They are what the explorer counts of a library that holds every game.
    let counted = entries.iter().map(|entry| entry.id).collect::<GameSet>()
        - twins::later(db, segment.ids())?;
    let row = (segment.first, segment.span, segment.bucket_bits, VERSION, segment.digest(&counted));
    db.execute("INSERT INTO segment VALUES (?, ?, ?, ?, ?)", row)?;
    let buckets = thread::scope(|scope| -> Result<_> {
        let buckets = scope.spawn(|| positions::encode(segment, &entries, &counted));
        meanwhile(&entries)?;
        columns::write(db, segment, &entries)?;
        materials::write(db, segment, &entries)?;
        Ok(buckets.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
    })?;
    thread::scope(|scope| {
        // Freeing a batch takes about as long as writing its positions.
        scope.spawn(|| drop(entries));
        positions::write(db, segment, &buckets)
    })
}
