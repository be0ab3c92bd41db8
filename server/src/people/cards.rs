//! Printed cards, whose code signs their person in.

use app::PersonId;
use rusqlite::{Connection, OptionalExtension, Result, params};

use super::persons::TokenHash;
use super::secrets;

/// A person has one card at a time. This returns its code.
pub fn issue(db: &Connection, person: PersonId) -> Result<String> {
    let code = secrets::code();
    db.execute("REPLACE INTO card VALUES (?, ?)", params![person.0, secrets::hash_code(&code)])?;
    Ok(code)
}

pub fn withdraw(db: &Connection, person: PersonId) -> Result<()> {
    db.execute("DELETE FROM card WHERE person_id = ?", [person.0]).map(drop)
}

pub fn holder(db: &Connection, code: TokenHash) -> Result<Option<PersonId>> {
    db.query_row("SELECT person_id FROM card WHERE code_hash = ?", [code], |row| {
        row.get(0).map(PersonId)
    })
    .optional()
}

pub fn is_held_by(db: &Connection, person: PersonId) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM card WHERE person_id = ?")?.exists([person.0])
}
