//! The stored people.

use app::play::Timestamp;
use app::{DisplayName, Person, PersonId};
use rusqlite::{Connection, OptionalExtension, Result, params};

use super::NameKey;
use crate::database::column::Text;

pub type TokenHash = [u8; 32];

/// Argon2's own text form, with its parameters and salt.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PasswordHash(pub String);

impl PasswordHash {
    /// No password matches it.
    pub fn none() -> Self {
        Self("!".into())
    }
}

pub fn club_id(db: &Connection) -> Result<String> {
    db.query_row("SELECT id FROM club", [], |row| row.get(0))
}

/// A guest with no name.
pub fn create(db: &Connection, now: Timestamp) -> Result<PersonId> {
    db.prepare_cached("INSERT INTO person (created_at) VALUES (?)")?.insert([now.0]).map(PersonId)
}

pub fn get(db: &Connection, id: PersonId) -> Result<Person> {
    let mut query = db.prepare_cached(
        "SELECT name, password_hash IS NOT NULL, left_at IS NOT NULL FROM person WHERE id = ?",
    )?;
    let (name, has_account, has_left): (Option<Text<_>>, _, _) =
        query.query_row([id.0], |row| row.try_into())?;
    Ok(Person { id, name: name.map(|name| name.0), has_account, has_left })
}

/// When someone first came. `None` if nobody has this id, or they have left.
pub fn joined_at(db: &Connection, id: PersonId) -> Result<Option<Timestamp>> {
    db.prepare_cached("SELECT created_at FROM person WHERE id = ? AND left_at IS NULL")?
        .query_row([id.0], |row| row.get(0).map(Timestamp))
        .optional()
}

pub fn rename(db: &Connection, id: PersonId, name: &DisplayName) -> Result<()> {
    db.prepare_cached("UPDATE person SET name = ?, name_key = ? WHERE id = ? AND left_at IS NULL")?
        .execute(params![name.as_str(), NameKey::of(name.as_str()).as_str(), id.0])
        .map(drop)
}

/// Everyone whose name has this key.
pub fn named(db: &Connection, key: &NameKey) -> Result<Vec<Person>> {
    let mut query = db.prepare_cached("SELECT id FROM person WHERE name_key = ?")?;
    query.query_map([key.as_str()], |row| get(db, PersonId(row.get(0)?)))?.collect()
}
