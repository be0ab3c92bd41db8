//! The order that an owner gives a collection.

use std::collections::HashMap;

use app::library::{CollectionId, Excerpt, Owner};
use rusqlite::{Connection, OptionalExtension, params};

use crate::holdings::{self, GameSet, View};
use crate::{Library, Result, collections, search};

impl Library {
    /// Moves games of a collection so that `place` others come before them.
    pub fn arrange(
        &self,
        owner: Owner,
        id: CollectionId,
        games: &Excerpt,
        place: u32,
    ) -> Result<()> {
        let mut moved = self.read(|db| search::in_order(db, games))?;
        self.write(|db| {
            collections::owned(db, owner, id)?;
            let listed = holdings::load(db, Some(id), View::Listed)?;
            moved.retain(|&game| listed.contains(game));
            let mut all = sorted(db, id, listed - moved.iter().collect::<GameSet>())?;
            let place = all.len().min(place as usize);
            all.splice(place..place, moved);
            save(db, id, &all)
        })
    }
}

/// The games that have a place in the collection's order, and then the others as they were added.
pub fn sorted(db: &Connection, id: CollectionId, mut games: GameSet) -> Result<Vec<u32>> {
    let mut select =
        db.prepare_cached("SELECT games FROM collection_order WHERE collection_id = ?")?;
    let stored: Vec<u8> =
        select.query_row([id.0], |row| row.get(0)).optional()?.unwrap_or_default();
    let placed = stored.as_chunks().0.iter().copied().map(u32::from_le_bytes);
    let mut all: Vec<_> = placed.filter(|&game| games.remove(game)).collect();
    all.extend(games);
    Ok(all)
}

/// Puts games after those that a collection had, in this order.
pub fn append(
    db: &Connection,
    id: CollectionId,
    known: &GameSet,
    games: impl Iterator<Item = u32>,
) -> Result<()> {
    let mut seen = known.clone();
    let new: Vec<_> = games.filter(|&game| seen.insert(game)).collect();
    // New numbers rise, and so need no list.
    if known.max().into_iter().chain(new.iter().copied()).is_sorted() {
        return Ok(());
    }
    save(db, id, &[sorted(db, id, known.clone())?, new].concat())
}

/// Gives games that are about to get new numbers their old places.
pub fn substitute(db: &Connection, id: CollectionId, moved: &HashMap<u32, u32>) -> Result<()> {
    let mut all = sorted(db, id, holdings::load(db, Some(id), View::Held)?)?;
    all.iter_mut().for_each(|game| *game = moved.get(game).copied().unwrap_or(*game));
    save(db, id, &all)
}

/// Forgets the orders of collections that are gone for good.
pub fn purge(db: &Connection) -> Result<()> {
    let delete = "DELETE FROM collection_order WHERE collection_id NOT IN
                  (SELECT id FROM collection UNION SELECT collection_id FROM removal_part)";
    Ok(db.execute(delete, []).map(drop)?)
}

fn save(db: &Connection, id: CollectionId, games: &[u32]) -> Result<()> {
    let bytes: Vec<_> = games.iter().map(|game| game.to_le_bytes()).collect();
    db.execute("REPLACE INTO collection_order VALUES (?, ?)", params![id.0, bytes.as_flattened()])?;
    Ok(())
}
