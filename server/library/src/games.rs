//! The `game` table.

use std::ops::Range;
use std::time::SystemTime;

use app::GameId;
use app::library::{GameRow, LibraryId, Opening, Player};
use rules::ByColor;
use rusqlite::{Connection, OptionalExtension, params};

use crate::duplicates::Duplicates;
use crate::holdings::GameSet;
use crate::index::{self, Entry};
use crate::openings::{OpeningId, OpeningIds};
use crate::record::{NewGame, Notes, Record};
use crate::{Error, Result, unix_millis};

/// What became of an imported game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Novelty {
    New,
    Duplicate,
    /// A duplicate with annotations that the library did not have.
    NewAnnotations,
}

/// Stores up to [`index::MAX_SPAN`] games in one transaction, at [`Self::finish`].
pub struct Batch<'db> {
    db: &'db Connection,
    next_id: u32,
    openings: OpeningIds,
    entries: Vec<Entry>,
    /// One for each entry.
    notes: Vec<Option<Notes>>,
    twins: Vec<[u32; 2]>,
}

impl<'db> Batch<'db> {
    pub fn new(db: &'db Connection) -> Result<Self> {
        Ok(Self {
            db,
            next_id: next_id(db)?,
            openings: OpeningIds::default(),
            entries: Vec::new(),
            notes: Vec::new(),
            twins: Vec::new(),
        })
    }

    pub fn reserve(&mut self, games: usize) {
        self.entries.reserve(games);
    }

    /// Stores a game played here, which is never a duplicate.
    pub fn add_played(&mut self, played: GameId, game: NewGame) -> Result<u32> {
        let id = self.insert(game, None)?;
        self.db.execute("INSERT INTO played_game VALUES (?, ?)", params![played.as_str(), id])?;
        Ok(id)
    }

    /// Stores a game unless a row has it with the same annotations. `held` are the games that
    /// somebody holds: any other counts as gone.
    pub fn add_imported(
        &mut self,
        game: NewGame,
        duplicates: &mut Duplicates,
        held: &GameSet,
    ) -> Result<(u32, Novelty)> {
        let (fingerprint, annotated) = (game.fingerprint, game.notes_digest().is_some());
        if let Some(original) = self.played_original(&game, held)? {
            return Ok((original, Novelty::Duplicate));
        }
        if duplicates.is_unique(&game) {
            return Ok((self.insert(game, Some(fingerprint))?, Novelty::New));
        }
        let twin = duplicates.twins(&game).next();
        let known = duplicates.twins(&game).any(|id| held.contains(id));
        let novelty = match (known, annotated) {
            (false, _) => Novelty::New,
            (true, false) => Novelty::Duplicate,
            (true, true) => Novelty::NewAnnotations,
        };
        if let Some(copy) = self.copy_of(&game, duplicates, held)? {
            return Ok((copy, if held.contains(copy) { Novelty::Duplicate } else { novelty }));
        }
        duplicates.add(&game, self.next_id);
        let id = self.insert(game, Some(fingerprint))?;
        self.twins.extend(twin.map(|twin| [twin, id]));
        Ok((id, novelty))
    }

    /// The row of the game played here of which this one is an unchanged export.
    fn played_original(&self, game: &NewGame, held: &GameSet) -> Result<Option<u32>> {
        let id = game.played.map(|id| played(self.db, id)).transpose()?.flatten();
        let Some(id) = id.filter(|&id| held.contains(id)) else { return Ok(None) };
        let select = "SELECT 1 FROM game WHERE id = ? AND notes_digest IS ?";
        let is_same = self.db.prepare_cached(select)?.exists(params![id, game.notes_digest()])?
            && record(self.db, id)?.fingerprint(&mut Vec::new()) == game.fingerprint;
        Ok(is_same.then_some(id))
    }

    /// The row that can stand for the game. One that nobody holds must have the same tags too:
    /// whoever deletes a game and imports it corrected wants the correction.
    fn copy_of(
        &self,
        game: &NewGame,
        duplicates: &Duplicates,
        held: &GameSet,
    ) -> Result<Option<u32>> {
        if let Some(copy) = duplicates.copies(game).find(|&id| held.contains(id)) {
            return Ok(Some(copy));
        }
        for id in duplicates.copies(game) {
            let select = "SELECT 1 FROM game WHERE id = ? AND tags = ?";
            if self.db.prepare_cached(select)?.exists(params![id, game.record.tags.0])? {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    fn insert(&mut self, game: NewGame, fingerprint: Option<i64>) -> Result<u32> {
        let NewGame { record, notes, keys, .. } = game;
        let opening = game.opening.map(|named| self.openings.of(self.db, named)).transpose()?;
        let id = self.next_id;
        self.next_id += 1;
        self.entries.push(Entry { id, record, fingerprint, opening, keys });
        self.notes.push(notes);
        Ok(id)
    }

    /// Writes the new games and makes them searchable.
    pub fn finish(self) -> Result<()> {
        let Self { db, next_id, entries, notes, twins, .. } = self;
        db.execute("UPDATE next_game SET id = ?", [next_id])?;
        index::append(db, entries, |entries| write_rows(db, entries, &notes))?;
        let mut relate = db.prepare_cached(
            "INSERT OR IGNORE INTO twin
             SELECT fingerprint, id, notes_digest IS NOT NULL FROM game WHERE id IN (?, ?)",
        )?;
        for pair in twins {
            relate.execute(pair)?;
        }
        Ok(())
    }
}

fn write_rows(db: &Connection, entries: &[Entry], notes: &[Option<Notes>]) -> Result<()> {
    let mut insert =
        db.prepare_cached("INSERT INTO game VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    let now = unix_millis(SystemTime::now());
    for (entry, notes) in entries.iter().zip(notes) {
        let (variant, start, result, tags, moves) = entry.record.to_columns();
        insert.execute(params![
            entry.id,
            now,
            entry.fingerprint,
            notes.as_ref().and_then(|notes| notes.digest),
            entry.opening.map(|id| id.0),
            variant,
            start,
            result,
            tags,
            moves,
            notes.as_ref().map(|notes| &notes.packed_pgn),
        ])?;
    }
    Ok(())
}

pub fn next_id(db: &Connection) -> Result<u32> {
    Ok(db.query_row("SELECT id FROM next_game", [], |row| row.get(0))?)
}

/// The number that a game played here got, even if it has been erased since.
pub fn played(db: &Connection, played: GameId) -> Result<Option<u32>> {
    let mut select = db.prepare_cached("SELECT game_id FROM played_game WHERE id = ?")?;
    Ok(select.query_row([played.as_str()], |row| row.get(0)).optional()?)
}

/// The latest number of an analysis that once had this one.
pub fn successor(db: &Connection, id: u32) -> Result<Option<u32>> {
    let select = "SELECT successor_id FROM replaced_game WHERE id = ?";
    Ok(db.query_row(select, [id], |row| row.get(0)).optional()?)
}

pub fn set_successor(db: &Connection, old: u32, new: u32) -> Result<()> {
    db.execute("UPDATE replaced_game SET successor_id = ?2 WHERE successor_id = ?1", [old, new])?;
    db.execute("REPLACE INTO replaced_game VALUES (?, ?)", [old, new])?;
    Ok(())
}

pub fn record(db: &Connection, id: u32) -> Result<Record> {
    let mut select =
        db.prepare_cached("SELECT variant, start_fen, result, tags, moves FROM game WHERE id = ?")?;
    Record::from_row(select.query([id])?.next()?.ok_or(Error::NoSuchGame)?)
}

pub fn pgn(db: &Connection, id: u32) -> Result<String> {
    let mut select = db.prepare_cached(
        "SELECT variant, start_fen, result, tags, moves, pgn FROM game WHERE id = ?",
    )?;
    let mut rows = select.query([id])?;
    let row = rows.next()?.ok_or(Error::NoSuchGame)?;
    match row.get::<_, Option<Vec<u8>>>(5)? {
        Some(packed) => crate::record::unpack_pgn(&packed),
        None => Record::from_row(row)?.to_pgn(),
    }
}

pub fn row(db: &Connection, id: u32) -> Result<GameRow> {
    let mut select = db.prepare_cached(
        "SELECT variant, start_fen, result, tags, moves, notes_digest IS NOT NULL, eco, name,
                played_game.id
         FROM game
         LEFT JOIN opening ON opening.id = opening_id
         LEFT JOIN played_game ON game_id = game.id
         WHERE game.id = ?",
    )?;
    let mut rows = select.query([id])?;
    let row = rows.next()?.ok_or(Error::NoSuchGame)?;
    let record = Record::from_row(row)?;
    let header = record.tags.header();
    let known = |value: &str| (!value.is_empty()).then(|| value.to_owned());
    let (eco, name, played): (Option<_>, Option<_>, Option<String>) =
        (row.get(6)?, row.get(7)?, row.get(8)?);
    Ok(GameRow {
        id: LibraryId(id),
        players: ByColor::new_with(|side| Player {
            name: known(header.players[side]),
            rating: header.ratings()[side],
        }),
        result: record.result,
        date: header.day(),
        event: known(header.event),
        site: known(header.site),
        round: known(header.round),
        variant: record.start.variant(),
        plies: record.moves.len() as u32,
        opening: eco.zip(name).map(|(eco, name)| Opening { eco, name }),
        annotated: row.get(5)?,
        played: played.and_then(|id| id.parse().ok()),
    })
}

/// Reads and replays the games in a range, to index them again.
pub fn entries(db: &Connection, ids: Range<u32>) -> Result<Vec<Entry>> {
    let mut select = db.prepare_cached(
        "SELECT variant, start_fen, result, tags, moves, id, opening_id, fingerprint FROM game
         WHERE id >= ? AND id < ? ORDER BY id",
    )?;
    let entries = select.query_and_then([ids.start, ids.end], |row| {
        let record = Record::from_row(row)?;
        let opening = row.get::<_, Option<u16>>(6)?.map(OpeningId);
        let (id, fingerprint) = (row.get(5)?, row.get(7)?);
        Ok(Entry { id, keys: record.keys()?, record, fingerprint, opening })
    })?;
    entries.collect()
}

/// Deletes games for good, and says how many there were.
pub fn erase(db: &Connection, ids: impl Iterator<Item = u32>) -> Result<u32> {
    let mut unrelate = db.prepare(
        "DELETE FROM twin
         WHERE game_id = ?1 AND fingerprint = (SELECT fingerprint FROM game WHERE id = ?1)",
    )?;
    let mut delete = db.prepare("DELETE FROM game WHERE id = ?")?;
    let mut erased = 0;
    for id in ids {
        unrelate.execute([id])?;
        erased += delete.execute([id])? as u32;
    }
    Ok(erased)
}
