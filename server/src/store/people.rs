//! People, and the tokens that stand for them.

use app::play::Timestamp;
use app::{DisplayName, Person, PersonId};
use rusqlite::{Connection, OptionalExtension, Result, params};

use super::column::Text;

pub type TokenHash = [u8; 32];

pub fn club_id(db: &Connection) -> Result<String> {
    db.query_row("SELECT id FROM club", [], |row| row.get(0))
}

pub fn create_guest(db: &Connection, session: TokenHash, now: Timestamp) -> Result<PersonId> {
    db.prepare_cached("INSERT INTO person (created_at) VALUES (?)")?.execute([now.0])?;
    let person = db.last_insert_rowid();
    db.prepare_cached("INSERT INTO session VALUES (?, ?, ?)")?
        .execute(params![session, person, now.0])?;
    Ok(PersonId(person))
}

pub fn by_session(db: &Connection, session: TokenHash) -> Result<Option<PersonId>> {
    let mut query = db.prepare_cached("SELECT person_id FROM session WHERE token_hash = ?")?;
    query.query_row([session], |row| row.get(0).map(PersonId)).optional()
}

pub fn get(db: &Connection, id: PersonId) -> Result<Person> {
    let mut query = db.prepare_cached("SELECT name FROM person WHERE id = ?")?;
    let name: Option<Text<_>> = query.query_row([id.0], |row| row.get(0))?;
    Ok(Person { id, name: name.map(|name| name.0) })
}

pub fn rename(db: &Connection, id: PersonId, name: &DisplayName) -> Result<()> {
    db.execute("UPDATE person SET name = ? WHERE id = ?", params![name.as_str(), id.0]).map(drop)
}

/// A person has one link at a time: a new one withdraws the last.
pub fn set_link(db: &Connection, id: PersonId, link: TokenHash, expires: Timestamp) -> Result<()> {
    db.execute("REPLACE INTO device_link VALUES (?, ?, ?)", params![id.0, link, expires.0])
        .map(drop)
}

/// Spends the link to give `session` to its person, and says whether it was valid.
pub fn follow_link(
    db: &Connection,
    link: TokenHash,
    session: TokenHash,
    now: Timestamp,
) -> Result<bool> {
    let spend =
        "DELETE FROM device_link WHERE token_hash = ? AND expires_at > ? RETURNING person_id";
    let person =
        db.query_row(spend, params![link, now.0], |row| row.get::<_, i64>(0)).optional()?;
    let Some(person) = person else { return Ok(false) };
    db.execute("UPDATE session SET person_id = ? WHERE token_hash = ?", params![person, session])?;
    Ok(true)
}
