//! The library names that a person has said are theirs: the `alias` table.

use app::PersonId;
use app::review::{MAX_ALIASES, ReviewFault};
use rookery_library::insights::FoldedName;
use rusqlite::{Connection, Result, params};

use crate::database::Abort;

pub fn of(db: &Connection, person: PersonId) -> Result<Vec<String>> {
    let mut select =
        db.prepare_cached("SELECT name FROM alias WHERE person_id = ? ORDER BY name")?;
    select.query_map([person.0], |row| row.get(0))?.collect()
}

/// Whether it is neither one of theirs nor another spelling of one. It refuses one too many.
pub fn is_new(db: &Connection, person: PersonId, name: &str) -> Result<bool, Abort> {
    let known = of(db, person)?;
    let is_new = known.iter().all(|known| FoldedName::of(known) != FoldedName::of(name));
    if is_new && known.len() >= MAX_ALIASES {
        Err(app::Error::from(ReviewFault::TooManyAliases).into())
    } else {
        Ok(is_new)
    }
}

pub fn add(db: &Connection, person: PersonId, name: &str) -> Result<(), Abort> {
    if is_new(db, person, name)? {
        db.execute("INSERT INTO alias VALUES (?, ?)", params![person.0, name])?;
    }
    Ok(())
}

pub fn remove(db: &Connection, person: PersonId, name: &str) -> Result<()> {
    db.execute("DELETE FROM alias WHERE person_id = ? AND name = ?", params![person.0, name])
        .map(drop)
}
