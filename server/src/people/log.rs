//! What organisers have done, for all of them to see.

use app::PersonId;
use app::organiser::{Deed, LogEntry};
use app::play::Timestamp;
use rusqlite::{Connection, Result, params};

use super::persons;
use crate::database::column::Text;
use crate::time;

/// An organiser, or with `None` the command line.
pub type Actor = Option<PersonId>;

/// `Sam (12)`: names change, and two guests can share one.
pub fn label(db: &Connection, person: PersonId) -> Result<String> {
    let person = persons::get(db, person)?;
    Ok(person
        .name
        .as_ref()
        .map_or_else(|| person.name_in_pgn(), |name| format!("{name} ({})", person.id.0)))
}

/// Call it before the deed changes anyone's name.
pub fn note(db: &Connection, actor: Actor, subject: Option<PersonId>, deed: &Deed) -> Result<()> {
    let [actor, subject] =
        [actor, subject].map(|person| person.map(|person| label(db, person)).transpose());
    let values = params![time::timestamp().0, actor?, subject?, Text(deed)];
    db.execute("INSERT INTO organiser_log VALUES (NULL, ?, ?, ?, ?)", values).map(drop)
}

pub fn page(db: &Connection, before: Option<i64>) -> Result<Vec<LogEntry>> {
    let mut query =
        db.prepare_cached("SELECT * FROM organiser_log WHERE id < ? ORDER BY id DESC LIMIT ?")?;
    let entries =
        query.query_map(params![before.unwrap_or(i64::MAX), LogEntry::PAGE_SIZE], |row| {
            let (id, at, organiser, subject, Text(deed)) = row.try_into()?;
            Ok(LogEntry { id, at: Timestamp(at), organiser, subject, deed })
        })?;
    entries.collect()
}
