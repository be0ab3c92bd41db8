//! The `evaluation` table: the reviewer's [`Memory`], kept between reviews and across restarts.

use review::Memory;
use rules::Line;
use rusqlite::{Connection, OptionalExtension, Result, params};

use crate::database::column::Text;

/// Those of about 700 games, in 10 MB. Openings stay, since they are used again and again.
const MAX_KEPT: i64 = 50_000;

/// What is known about the positions of a game.
pub fn recall(db: &Connection, game: &Line) -> Result<Memory> {
    let mut select = db.prepare_cached("SELECT finding FROM evaluation WHERE position = ?")?;
    let mut memory = Memory::default();
    for position in Memory::keys(game).flatten() {
        let found = select.query_row([&position], |row| row.get(0)).optional()?;
        memory.0.extend(found.map(|Text(finding)| (position, finding)));
    }
    Ok(memory)
}

/// Forgets the positions that have gone unused the longest, past the limit.
pub fn keep(db: &Connection, memory: &Memory) -> Result<()> {
    let mut replace = db.prepare_cached("REPLACE INTO evaluation VALUES (?, ?)")?;
    for (position, finding) in &memory.0 {
        replace.execute(params![position, Text(finding)])?;
    }
    let prune = "DELETE FROM evaluation WHERE rowid <= (SELECT max(rowid) FROM evaluation) - ?";
    db.execute(prune, [MAX_KEPT]).map(drop)
}
