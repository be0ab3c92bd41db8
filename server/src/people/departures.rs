//! People who have left, until their things have been handed over.

use app::PersonId;
use app::play::Timestamp;
use rusqlite::{Connection, Result, params};

use super::{cards, sessions};

/// What opponents' games call a deleted account.
pub const FORMER_MEMBER: &str = "Former member";

#[derive(Debug, Clone, Copy)]
pub struct Handover {
    pub from: PersonId,
    /// Whom a guest became. `None` for a deleted account.
    pub heir: Option<PersonId>,
}

/// Signs someone out for good, frees their name, and notes the handover as owed.
pub fn leave(db: &Connection, Handover { from, heir }: Handover, now: Timestamp) -> Result<()> {
    sessions::end_all(db, from)?;
    cards::withdraw(db, from)?;
    // Signing in is no way out of being muted, or of a locked name.
    db.execute(
        "UPDATE person SET is_muted = is_muted OR (SELECT is_muted FROM person WHERE id = ?1),
                           is_name_locked = is_name_locked OR (SELECT is_name_locked FROM person WHERE id = ?1),
                           real_name = coalesce(real_name, (SELECT real_name FROM person WHERE id = ?1))
         WHERE id = ?2",
        params![from.0, heir.map(|heir| heir.0)],
    )?;
    db.execute(
        "UPDATE person SET name = ?, name_key = NULL, password_hash = NULL, real_name = NULL,
                           is_organiser = FALSE, left_at = ? WHERE id = ?",
        params![heir.is_none().then_some(FORMER_MEMBER), now.0, from.0],
    )?;
    let values = params![from.0, heir.map(|heir| heir.0)];
    // What they were still to inherit goes the same way.
    db.execute("UPDATE handover SET heir_id = ?2 WHERE heir_id = ?1", values)?;
    db.execute("REPLACE INTO handover VALUES (?, ?)", values).map(drop)
}

pub fn owed(db: &Connection) -> Result<Vec<Handover>> {
    let mut query = db.prepare_cached("SELECT person_id, heir_id FROM handover")?;
    let owed = query.query_map([], |row| {
        let (from, heir): (_, Option<_>) = row.try_into()?;
        Ok(Handover { from: PersonId(from), heir: heir.map(PersonId) })
    })?;
    owed.collect()
}

pub fn complete(db: &Connection, Handover { from, heir }: Handover) -> Result<()> {
    let complete = "DELETE FROM handover WHERE person_id = ? AND heir_id IS ?";
    db.execute(complete, params![from.0, heir.map(|heir| heir.0)]).map(drop)
}
