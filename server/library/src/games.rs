//! The `game` table.

use std::ops::Range;
use std::time::SystemTime;

use app::GameId;
use app::library::{GameRow, LibraryId, Opening, Player, Thumbnail};
use rules::pgn::PgnGame;
use rules::{ByColor, Rules, Variant};
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::duplicates::{Duplicates, Novelty, Placement};
use crate::holdings::GameSet;
use crate::index::{self, Entry, Segment};
use crate::openings::{OpeningId, OpeningIds};
use crate::record::{NewGame, Notes, Record, read_packed, result_code};
use crate::tags::Header;
use crate::twins::{self, Twin};
use crate::{Error, Result, unix_millis};

/// A list shows this much of a tag.
const SHOWN_CHARS: usize = 255;

/// Stores up to [`index::MAX_SPAN`] games in one transaction, at [`Self::finish`].
pub struct Batch<'db> {
    db: &'db Connection,
    next_id: u32,
    openings: OpeningIds,
    entries: Vec<Entry>,
    /// One for each entry.
    notes: Vec<Option<Notes>>,
    twins: Vec<Twin>,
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
        let id = self.insert(game)?;
        self.db.execute("INSERT INTO played_game VALUES (?, ?)", params![played.as_str(), id])?;
        Ok(id)
    }

    /// Stores a game unless a row says exactly the same. `held` are the games that somebody holds.
    pub fn add_imported(
        &mut self,
        game: NewGame,
        duplicates: &mut Duplicates,
        held: &GameSet,
    ) -> Result<(u32, Novelty)> {
        Ok(match duplicates.place(self.db, &game, self.next_id, held)? {
            (Placement::Stored(id), novelty) => (id, novelty),
            (Placement::Fresh(twins), novelty) => {
                self.twins.extend(twins);
                (self.insert(game)?, novelty)
            }
        })
    }

    pub fn insert(&mut self, game: NewGame) -> Result<u32> {
        let bytes = game.stored_bytes();
        let NewGame { record, notes, keys, materials, fingerprint, .. } = game;
        let opening = game.opening.map(|named| self.openings.of(self.db, named)).transpose()?;
        let id = self.next_id;
        self.next_id += 1;
        self.entries.push(Entry { id, record, fingerprint, bytes, opening, keys, materials });
        self.notes.push(notes);
        Ok(id)
    }

    /// Writes the new games and makes them searchable.
    pub fn finish(self) -> Result<()> {
        let Self { db, next_id, entries, notes, twins, .. } = self;
        db.execute("UPDATE next_game SET id = ?", [next_id])?;
        twins::insert(db, &twins)?;
        index::append(db, entries, |entries| write_rows(db, entries, &notes))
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

pub fn is_played(db: &Connection, id: u32) -> Result<bool> {
    Ok(db.prepare_cached("SELECT 1 FROM played_game WHERE game_id = ?")?.exists([id])?)
}

pub fn notes_digest(db: &Connection, id: u32) -> Result<Option<i64>> {
    let mut select = db.prepare_cached("SELECT notes_digest FROM game WHERE id = ?")?;
    Ok(select.query_row([id], |row| row.get(0))?)
}

/// Corrects the fingerprints that another version worked out, and returns each game's with its id.
pub fn refresh_fingerprints(db: &Connection) -> Result<Vec<(i64, u32)>> {
    let mut select =
        db.prepare("SELECT variant, start_fen, result, tags, moves, id, fingerprint FROM game")?;
    let (mut all, mut outdated, mut buffer) = (Vec::new(), Vec::new(), Vec::new());
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let game = (Record::from_row(row)?.fingerprint(&mut buffer), row.get(5)?);
        outdated.extend((row.get::<_, Option<i64>>(6)? != Some(game.0)).then_some(game));
        all.push(game);
    }
    let mut update = db.prepare("UPDATE game SET fingerprint = ? WHERE id = ?")?;
    outdated.into_iter().try_for_each(|game| update.execute(game).map(drop))?;
    Ok(all)
}

/// The numbers that edits have given to the game that had this one, the latest first.
pub fn successors(db: &Connection, id: u32) -> Result<Vec<u32>> {
    let mut select =
        db.prepare_cached("SELECT successor_id FROM successor WHERE game_id = ? ORDER BY 1 DESC")?;
    Ok(select.query_map([id], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

pub fn add_successor(db: &Connection, old: u32, new: u32) -> Result<()> {
    let mut insert = db.prepare_cached(
        "INSERT OR IGNORE INTO successor
         SELECT game_id, ?2 FROM successor WHERE successor_id = ?1 UNION SELECT ?1, ?2",
    )?;
    insert.execute([old, new])?;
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
        None => Record::from_row(row)?.to_game().map(|game| game.to_pgn()),
    }
}

/// The length of an annotated game's PGN. Others have none.
pub fn text_bytes(db: &Connection, id: u32) -> Result<usize> {
    packed_pgn(db, id)?.map_or(Ok(0), |packed| Ok(crate::record::unpack_pgn(&packed)?.len()))
}

fn packed_pgn(db: &Connection, id: u32) -> Result<Option<Vec<u8>>> {
    let mut select = db.prepare_cached("SELECT pgn FROM game WHERE id = ?")?;
    Ok(select.query_row([id], |row| row.get(0)).optional()?.flatten())
}

/// A game with all its notes.
pub fn game(db: &Connection, id: u32) -> Result<PgnGame> {
    match packed_pgn(db, id)? {
        Some(packed) => read_packed(&packed),
        None => record(db, id)?.to_game(),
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
    let (eco, name, played): (Option<_>, Option<_>, Option<String>) =
        (row.get(6)?, row.get(7)?, row.get(8)?);
    Ok(GameRow {
        id: LibraryId(id),
        players: ByColor::new_with(|side| Player {
            name: shown(header.players[side]),
            rating: header.ratings()[side],
        }),
        result: record.result,
        date: header.day(),
        event: shown(header.event),
        site: shown(header.site),
        round: shown(header.round),
        variant: record.start.variant(),
        plies: record.moves.len() as u32,
        opening: eco.zip(name).map(|(eco, name)| Opening { eco, name }),
        annotated: row.get(5)?,
        played: played.and_then(|id| id.parse().ok()),
        thumbnail: thumbnail(&record, &header)?,
        found: None,
    })
}

/// For what is not known by its players: a study's chapter, or a titled or set-up game without any.
fn thumbnail(record: &Record, header: &Header) -> Result<Option<Thumbnail>> {
    let (start, variant) = (&record.start, record.start.variant());
    let is_set_up = !start.is_initial() && variant != Variant::Chess960;
    let is_anonymous = header.players.iter().all(|name| name.is_empty());
    let has_title = !header.chapter.is_empty() || is_anonymous && !header.event.is_empty();
    if !(has_title || is_anonymous && is_set_up) || variant == Variant::Bughouse {
        return Ok(None);
    }
    Ok(Some(Thumbnail {
        title: shown(header.chapter).or_else(|| shown(header.event)),
        study: shown(header.study),
        fen: if is_set_up { start.fen() } else { record.end()?.fen() },
        orientation: header.orientation.to_lowercase().parse().unwrap_or(start.turn()),
    }))
}

fn shown(value: &str) -> Option<String> {
    (!value.is_empty()).then(|| value.chars().take(SHOWN_CHARS).collect())
}

/// Gives a game other tags, notes or result. Its moves stay.
pub fn overwrite(db: &Connection, id: u32, game: &NewGame) -> Result<()> {
    let mut update = db.prepare_cached(
        "UPDATE game SET fingerprint = ?, notes_digest = ?, result = ?, tags = ?, pgn = ? WHERE id = ?",
    )?;
    let (result, pgn) =
        (result_code(game.record.result), game.notes.as_ref().map(|it| &it.packed_pgn));
    update.execute(params![
        game.fingerprint,
        game.notes_digest(),
        result,
        game.record.tags.0,
        pgn,
        id
    ])?;
    Ok(())
}

pub fn fingerprint(db: &Connection, id: u32) -> Result<i64> {
    let mut select = db.prepare_cached("SELECT fingerprint FROM game WHERE id = ?")?;
    Ok(select.query_row([id], |row| row.get(0))?)
}

/// The records of games played here among these.
pub fn played_among(db: &Connection, games: &GameSet) -> Result<GameSet> {
    let mut select =
        db.prepare_cached("SELECT game_id FROM played_game WHERE game_id BETWEEN ? AND ?")?;
    let played = select.query_map([games.min(), games.max()], |row| row.get::<_, u32>(0))?;
    Ok(played.collect::<Result<GameSet, _>>()? & games)
}

/// Keeps those of a segment's games whose `columns` pass a test.
pub fn retain(
    db: &Connection,
    segment: Segment,
    games: &mut Vec<u16>,
    columns: &str,
    mut test: impl FnMut(&Row) -> Result<bool>,
) -> Result<()> {
    /// Stepping over this many rows is quicker than looking one up.
    const MAX_GAP: u16 = 8;
    let mut select =
        db.prepare_cached(&format!("SELECT {columns}, id FROM game WHERE id BETWEEN ? AND ?"))?;
    let (mut kept, id_column) = (Vec::new(), select.column_count() - 1);
    for near in games.chunk_by(|a, b| b - a <= MAX_GAP) {
        let mut rows = select.query([segment.id(near[0]), segment.id(near[near.len() - 1])])?;
        let mut wanted = near.iter().copied().peekable();
        while let Some(row) = rows.next()? {
            let id: u32 = row.get(id_column)?;
            if let Some(game) = wanted.next_if(|&game| segment.id(game) == id)
                && test(row)?
            {
                kept.push(game);
            }
        }
    }
    *games = kept;
    Ok(())
}

/// Reads and replays the games in a range, to index them again.
pub fn entries(db: &Connection, ids: Range<u32>) -> Result<Vec<Entry>> {
    let mut select = db.prepare_cached(
        "SELECT variant, start_fen, result, tags, moves, id, opening_id, fingerprint,
                ifnull(length(pgn), 0)
         FROM game WHERE id >= ? AND id < ? ORDER BY id",
    )?;
    let entries = select.query_and_then([ids.start, ids.end], |row| {
        let record = Record::from_row(row)?;
        let opening = row.get::<_, Option<u16>>(6)?.map(OpeningId);
        let (id, fingerprint) = (row.get(5)?, row.get(7)?);
        let bytes = record.stored_bytes(row.get::<_, u32>(8)? as usize);
        let (keys, materials) = record.course()?;
        Ok(Entry { id, record, fingerprint, bytes, opening, keys, materials })
    })?;
    entries.collect()
}

/// Deletes games for good, and says how many there were.
pub fn erase(db: &Connection, ids: impl Iterator<Item = u32>) -> Result<u32> {
    let mut unrelate = db.prepare("DELETE FROM twin WHERE game_id = ?")?;
    let mut unlink = db.prepare("DELETE FROM successor WHERE successor_id = ?")?;
    let mut delete = db.prepare("DELETE FROM game WHERE id = ?")?;
    let mut erased = 0;
    for id in ids {
        unrelate.execute([id])?;
        unlink.execute([id])?;
        erased += delete.execute([id])? as u32;
    }
    Ok(erased)
}
