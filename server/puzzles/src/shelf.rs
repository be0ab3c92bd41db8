//! Millions of puzzles in one SQLite file, which is written once and then only read.
//!
//! A puzzle is a packed row, numbered as it came. For each theme and band of ratings the numbers are
//! in chunks, so one puzzle is found with two look-ups and adding never sorts.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use app::training::{Origin, Puzzle, PuzzleId, Theme};
use fastrand::Rng;
use rules::shakmaty::packed::{PackedSetup, PackedUciMove};
use rusqlite::{Connection, OpenFlags, OptionalExtension, Result, params};

use crate::rows::{MAX_RATING, Row};

pub const MAX_PUZZLES: u32 = 20_000_000;
const BAND: u16 = 25;
const CHUNK: usize = 500;
/// Stands for the theme of all puzzles.
const ANY: u32 = 32;
/// Each commit is synced, so that the disk never has much to write at once.
const PER_COMMIT: u32 = 20_000;
/// The ids are in this many sets, since one that grows needs its memory twice over.
const SHARDS: usize = 64;

const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS puzzle (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL,
        -- As shakmaty packs them.
        position BLOB NOT NULL,
        moves BLOB NOT NULL,
        rating INTEGER NOT NULL,
        themes INTEGER NOT NULL
    ) STRICT;
    CREATE TABLE IF NOT EXISTS chunk (theme INTEGER NOT NULL, band INTEGER NOT NULL, numbers BLOB NOT NULL) STRICT;
    CREATE INDEX IF NOT EXISTS chunk_by_band ON chunk (theme, band);
    CREATE TABLE IF NOT EXISTS total (theme INTEGER PRIMARY KEY, puzzles INTEGER NOT NULL) STRICT;
    PRAGMA user_version = 1;";

fn code(theme: Option<Theme>) -> u32 {
    theme.map_or(ANY, |theme| theme as u32)
}

pub struct Shelf(Connection);

impl Shelf {
    /// `None` if there is no such file.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        let open = || {
            let shelf = Self(Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?);
            // SQLite notices a cut or foreign file only at the first read.
            shelf.count(None).map(|_| shelf)
        };
        path.exists().then(open).transpose()
    }

    pub fn count(&self, theme: Option<Theme>) -> Result<u32> {
        let mut query = self.0.prepare_cached("SELECT puzzles FROM total WHERE theme = ?")?;
        Ok(query.query_row([code(theme)], |row| row.get(0)).optional()?.unwrap_or(0))
    }

    pub fn get(&self, number: u32) -> Result<Option<Puzzle>> {
        let mut query = self.0.prepare_cached(
            "SELECT position, moves, rating, themes FROM puzzle WHERE number = ?",
        )?;
        let found: Option<(Vec<u8>, Vec<u8>, _, _)> =
            query.query_row([number], |row| row.try_into()).optional()?;
        Ok(found.and_then(|(position, moves, rating, themes)| {
            let setup = PackedSetup::try_from_bytes(&position).ok()?.unpack_standard().ok()?;
            let moves = moves
                .as_chunks()
                .0
                .iter()
                .map(|&bytes| PackedUciMove::from_bytes(bytes).unpack())
                .collect();
            Some(
                Row { id: "", setup, moves, rating, themes }
                    .puzzle(PuzzleId(Origin::Lichess, number)),
            )
        }))
    }

    /// One at random of those nearest to the rating that are wanted.
    pub fn pick(
        &self,
        theme: Option<Theme>,
        rating: u16,
        dice: &mut Rng,
        mut is_wanted: impl FnMut(PuzzleId) -> bool,
    ) -> Result<Option<Puzzle>> {
        let mut bands: Vec<_> = (0..=MAX_RATING / BAND).collect();
        bands.sort_by_key(|band| band.abs_diff(rating / BAND));
        let mut chunks_of =
            self.0.prepare_cached("SELECT rowid FROM chunk WHERE theme = ? AND band = ?")?;
        let mut numbers_of = self.0.prepare_cached("SELECT numbers FROM chunk WHERE rowid = ?")?;
        for band in bands {
            let mut chunks: Vec<i64> = chunks_of
                .query_map(params![code(theme), band], |row| row.get(0))?
                .collect::<Result<_>>()?;
            dice.shuffle(&mut chunks);
            for chunk in chunks {
                let bytes: Vec<u8> = numbers_of.query_row([chunk], |row| row.get(0))?;
                let mut numbers: Vec<_> =
                    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
                dice.shuffle(&mut numbers);
                if let Some(number) =
                    numbers.into_iter().find(|&number| is_wanted(PuzzleId(Origin::Lichess, number)))
                {
                    return self.get(number);
                }
            }
        }
        Ok(None)
    }
}

/// Adds to a file that nobody reads yet. Unless it finishes, the file is of no use.
pub struct Shelver {
    db: Connection,
    hasher: RandomState,
    ids: Vec<HashSet<u64>>,
    /// By theme and band.
    chunks: HashMap<(u32, u16), Vec<u8>>,
    count: u32,
}

impl Shelver {
    /// The file is empty, or the copy of a shelf.
    pub fn open(path: &Path) -> Result<Self> {
        let db = Connection::open(path)?;
        db.execute_batch("PRAGMA journal_mode = off; PRAGMA fullfsync = on; BEGIN")?;
        db.execute_batch(SCHEMA)?;
        let (hasher, mut ids, mut count) = (RandomState::new(), vec![HashSet::new(); SHARDS], 0);
        for hash in db
            .prepare("SELECT id FROM puzzle")?
            .query_map([], |row| Ok(hasher.hash_one(row.get_ref(0)?.as_str()?)))?
        {
            let hash = hash?;
            ids[hash as usize % SHARDS].insert(hash);
            count += 1;
        }
        Ok(Self { db, hasher, ids, chunks: HashMap::new(), count })
    }

    pub const fn count(&self) -> u32 {
        self.count
    }

    /// Whether its id was new.
    pub fn add(&mut self, row: &Row) -> Result<bool> {
        let hash = self.hasher.hash_one(row.id);
        if !self.ids[hash as usize % SHARDS].insert(hash) {
            return Ok(false);
        }
        let position = PackedSetup::pack_standard(&row.setup)
            .map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()))?;
        let moves: Vec<_> =
            row.moves.iter().flat_map(|&uci| PackedUciMove::pack(uci).to_bytes()).collect();
        self.db.prepare_cached("INSERT INTO puzzle VALUES (?, ?, ?, ?, ?, ?)")?.execute(
            params![self.count, row.id, position.as_bytes(), moves, row.rating, row.themes],
        )?;
        for theme in (0..ANY).filter(|theme| row.themes >> theme & 1 == 1).chain([ANY]) {
            let key = (theme, row.rating / BAND);
            let chunk = self.chunks.entry(key).or_default();
            chunk.extend(self.count.to_le_bytes());
            if chunk.len() == CHUNK * size_of::<u32>() {
                store_chunk(&self.db, key, &std::mem::take(chunk))?;
            }
        }
        self.count += 1;
        if self.count.is_multiple_of(PER_COMMIT) {
            self.db.execute_batch("COMMIT; BEGIN")?;
        }
        Ok(true)
    }

    pub fn finish(self) -> Result<()> {
        for (&key, chunk) in self.chunks.iter().filter(|(_, chunk)| !chunk.is_empty()) {
            store_chunk(&self.db, key, chunk)?;
        }
        self.db.execute_batch("REPLACE INTO total SELECT theme, sum(length(numbers)) / 4 FROM chunk GROUP BY theme; COMMIT")
    }
}

fn store_chunk(db: &Connection, (theme, band): (u32, u16), numbers: &[u8]) -> Result<()> {
    db.prepare_cached("INSERT INTO chunk VALUES (?, ?, ?)")?
        .execute(params![theme, band, numbers])
        .map(drop)
}
