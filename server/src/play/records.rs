//! Finished games whose PGN file and library record are to be written again.

use app::{GameId, PersonId};
use rusqlite::{Connection, Result};

use crate::database::column::Text;

/// Has a person's old name taken out of their games, with any that they gave a seat.
pub fn forget_name(db: &Connection, person: PersonId) -> Result<()> {
    db.execute("UPDATE seat SET name = NULL WHERE person_id = ?", [person.0])?;
    let stale = "REPLACE INTO stale_record (game_id)
                 SELECT DISTINCT id FROM game JOIN seat ON game_id = id WHERE person_id = ? AND result IS NOT NULL";
    db.execute(stale, [person.0]).map(drop)
}

/// The oldest, each with the number of its entry. Those of someone who is being merged wait for that.
pub fn stale(db: &Connection, limit: u32) -> Result<Vec<(i64, GameId)>> {
    let mut query = db.prepare_cached(
        "SELECT id, game_id FROM stale_record WHERE NOT EXISTS (
             SELECT 1 FROM seat JOIN handover USING (person_id)
             WHERE seat.game_id = stale_record.game_id AND heir_id IS NOT NULL)
         ORDER BY id LIMIT ?",
    )?;
    query.query_map([limit], |row| Ok((row.get(0)?, row.get::<_, Text<_>>(1)?.0)))?.collect()
}

/// A game that has gone stale again meanwhile has another entry by now.
pub fn mark_written(db: &Connection, entries: &[i64]) -> Result<()> {
    entries.iter().try_for_each(|entry| {
        db.execute("DELETE FROM stale_record WHERE id = ?", [entry]).map(drop)
    })
}
