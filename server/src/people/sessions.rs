//! Which browsers stand for whom, and the private links that add one.

use app::PersonId;
use app::play::Timestamp;
use rusqlite::{Connection, OptionalExtension, Result, params};

use super::persons::TokenHash;

pub fn start(db: &Connection, session: TokenHash, person: PersonId, now: Timestamp) -> Result<()> {
    db.prepare_cached("INSERT INTO session VALUES (?, ?, ?)")?
        .execute(params![session, person.0, now.0])
        .map(drop)
}

/// A session's person, and whether they have an account.
pub fn holder(db: &Connection, session: TokenHash) -> Result<Option<(PersonId, bool)>> {
    let mut query = db.prepare_cached(
        "SELECT id, password_hash IS NOT NULL FROM session JOIN person ON id = person_id
         WHERE token_hash = ?",
    )?;
    query.query_row([session], |row| Ok((PersonId(row.get(0)?), row.get(1)?))).optional()
}

pub fn end(db: &Connection, session: TokenHash) -> Result<()> {
    db.execute("DELETE FROM session WHERE token_hash = ?", [session]).map(drop)
}

/// Ends all of a person's sessions, and withdraws their link.
pub fn end_all(db: &Connection, person: PersonId) -> Result<()> {
    db.execute("DELETE FROM device_link WHERE person_id = ?", [person.0])?;
    db.execute("DELETE FROM session WHERE person_id = ?", [person.0]).map(drop)
}

pub fn any_ended(db: &Connection) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM ended_session")?.exists([])
}

/// The sessions that have ended since the last call.
pub fn take_ended(db: &Connection) -> Result<Vec<TokenHash>> {
    let mut take = db.prepare_cached("DELETE FROM ended_session RETURNING token_hash")?;
    take.query_map([], |row| row.get(0))?.collect()
}

/// A person has one link at a time: a new one withdraws the last.
pub fn set_link(db: &Connection, id: PersonId, link: TokenHash, expires: Timestamp) -> Result<()> {
    db.execute("REPLACE INTO device_link VALUES (?, ?, ?)", params![id.0, link, expires.0])
        .map(drop)
}

/// Uses a link up, and says who made it.
pub fn spend_link(db: &Connection, link: TokenHash, now: Timestamp) -> Result<Option<PersonId>> {
    let spend =
        "DELETE FROM device_link WHERE token_hash = ? AND expires_at > ? RETURNING person_id";
    db.query_row(spend, params![link, now.0], |row| row.get(0).map(PersonId)).optional()
}
