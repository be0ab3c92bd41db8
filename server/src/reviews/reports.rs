//! The `review` table.

use app::library::{Filter, LibraryId, PositionFilter};
use app::play::Timestamp;
use rookery_library::Library;
use rules::Position;
use rules::review::Review;
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::digest::Digest;
use super::key::Key;
use crate::database::column::Text;

/// A review, and the position to look for in the library to see whether its game is still there.
pub struct Trace {
    pub row: i64,
    pub key: Key,
    pub end: PositionFilter,
}

impl Trace {
    const COLUMNS: &str = "rowid, key, variant, final_fen";

    fn read(row: &Row) -> Result<Self> {
        let (variant, fen) = (row.get::<_, Text<_>>(2)?.0, row.get(3)?);
        let end = PositionFilter { fen, variant, next: None };
        Ok(Self { row: row.get(0)?, key: row.get(1)?, end })
    }

    /// The games that reach the position, or `None` if it cannot be looked for.
    pub fn games(&self, library: &Library) -> rookery_library::Result<Option<Vec<LibraryId>>> {
        let reaching = Filter { position: Some(self.end.clone()), ..Filter::default() };
        match library.select(&reaching.into()) {
            Err(rookery_library::Error::BadPosition(_)) => Ok(None),
            found => found.map(Some),
        }
    }
}

/// `end` is the position after the game's last move.
pub fn save(
    db: &Connection,
    key: Key,
    end: &Position,
    review: &Review,
    digest: &Digest,
    now: Timestamp,
) -> Result<()> {
    let mut insert =
        db.prepare_cached("REPLACE INTO review VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?4, ?7, ?8)")?;
    insert.execute(params![
        key,
        review::METHOD,
        review.engine,
        now.0,
        Text(end.variant()),
        end.fen(),
        Text(digest),
        Text(review)
    ])?;
    Ok(())
}

pub fn exists(db: &Connection, key: Key) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM review WHERE key = ?")?.exists([key])
}

/// Whether the game has a review, and it was made by an older method.
pub fn is_outdated(db: &Connection, key: Key) -> Result<bool> {
    let mut select = db.prepare_cached("SELECT 1 FROM review WHERE key = ? AND method < ?")?;
    select.exists(params![key, review::METHOD])
}

/// The last reviews of an older method before a row.
pub fn outdated(db: &Connection, before: i64, limit: u32) -> Result<Vec<Trace>> {
    let mut select = db.prepare_cached(&format!(
        "SELECT {} FROM review WHERE method < ? AND rowid < ? ORDER BY rowid DESC LIMIT ?",
        Trace::COLUMNS
    ))?;
    select.query_map(params![review::METHOD, before, limit], Trace::read)?.collect()
}

pub fn load(db: &Connection, key: Key) -> Result<Option<Review>> {
    let mut select = db.prepare_cached("SELECT report FROM review WHERE key = ?")?;
    select.query_row([key], |row| row.get(0).map(|Text(review)| review)).optional()
}

pub fn digest(db: &Connection, key: Key) -> Result<Option<Digest>> {
    let mut select = db.prepare_cached("SELECT digest FROM review WHERE key = ?")?;
    select.query_row([key], |row| row.get(0).map(|Text(digest)| digest)).optional()
}

/// The reviews whose games were last known to be held before `time`.
pub fn held_before(db: &Connection, time: Timestamp) -> Result<Vec<Trace>> {
    let sql = format!("SELECT {} FROM review WHERE held_at < ?", Trace::COLUMNS);
    db.prepare_cached(&sql)?.query_map([time.0], Trace::read)?.collect()
}

pub fn note_held(db: &Connection, key: Key, now: Timestamp) -> Result<()> {
    db.execute("UPDATE review SET held_at = ? WHERE key = ?", params![now.0, key]).map(drop)
}

pub fn erase_if_held_before(db: &Connection, key: Key, time: Timestamp) -> Result<()> {
    db.execute("DELETE FROM review WHERE key = ? AND held_at < ?", params![key, time.0]).map(drop)
}
