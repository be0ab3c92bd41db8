//! The `review` table.

use app::play::Timestamp;
use rules::review::Review;
use rusqlite::{Connection, OptionalExtension, Result, params};

use super::digest::Digest;
use super::key::Key;
use crate::store::column::Text;

pub fn save(
    db: &Connection,
    key: Key,
    review: &Review,
    digest: &Digest,
    now: Timestamp,
) -> Result<()> {
    let values = params![key, review::METHOD, review.engine, now.0, Text(digest), Text(review)];
    db.prepare_cached("REPLACE INTO review VALUES (?, ?, ?, ?, ?, ?)")?.execute(values).map(drop)
}

pub fn exists(db: &Connection, key: Key) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM review WHERE key = ?")?.exists([key])
}

pub fn load(db: &Connection, key: Key) -> Result<Option<Review>> {
    let mut select = db.prepare_cached("SELECT report FROM review WHERE key = ?")?;
    select.query_row([key], |row| row.get(0).map(|Text(review)| review)).optional()
}

pub fn digest(db: &Connection, key: Key) -> Result<Option<Digest>> {
    let mut select = db.prepare_cached("SELECT digest FROM review WHERE key = ?")?;
    select.query_row([key], |row| row.get(0).map(|Text(digest)| digest)).optional()
}
