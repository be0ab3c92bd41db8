//! Importing a file again in another encoding, in place of what it brought before.

use std::collections::HashMap;

use app::library::{CollectionId, Owner};
use rusqlite::{Connection, params};

use super::meter::Digests;
use crate::holdings::{self, GameSet, View};
use crate::twins::Twins;
use crate::{Result, collections, removal};

/// What one import of a file put in a collection.
pub struct Brought {
    pub file_digest: i64,
    pub collection: CollectionId,
    /// Every game of the file.
    pub games: GameSet,
    /// Those that the collection did not have before.
    pub added: GameSet,
}

/// Adds to what is known to have come from this file.
pub fn remember(db: &Connection, owner: Owner, brought: &Brought) -> Result<()> {
    db.execute(
        "DELETE FROM legacy_import WHERE collection_id NOT IN (SELECT id FROM collection)",
        [],
    )?;
    let earlier = earlier(db, owner, brought.file_digest)?
        .into_iter()
        .find(|(id, _)| *id == brought.collection);
    let games = earlier.map(|(_, games)| games).unwrap_or_default() | &brought.added;
    let row = params![brought.file_digest, brought.collection.0, holdings::encode(games)];
    db.execute("REPLACE INTO legacy_import VALUES (?, ?, ?)", row)?;
    Ok(())
}

/// Removes the games that earlier readings of the file brought and this one did not, and counts them.
pub fn replace(db: &Connection, owner: Owner, file: Digests, kept: &GameSet) -> Result<u32> {
    let mut stale = Vec::new();
    let mut readings = HashMap::<_, GameSet>::new();
    for digest in [file.start, file.whole] {
        for (collection, games) in earlier(db, owner, digest)? {
            *readings.entry(collection).or_default() |= games;
        }
    }
    for (collection, games) in readings {
        let games = (games - kept) & holdings::load(db, Some(collection), View::Held)?;
        stale.extend((!games.is_empty()).then_some((collection, games)));
    }
    if stale.is_empty() {
        return Ok(0);
    }
    Ok(removal::take(db, owner, &stale, &Twins::load(db)?)?.games)
}

fn earlier(
    db: &Connection,
    owner: Owner,
    file_digest: i64,
) -> Result<Vec<(CollectionId, GameSet)>> {
    let mut select = db.prepare(
        "SELECT id, games FROM legacy_import JOIN collection ON id = collection_id
         WHERE file_digest = ? AND owner_id IS ?",
    )?;
    let rows = select.query_and_then(params![file_digest, collections::person(owner)], |row| {
        Ok((CollectionId(row.get(0)?), holdings::decode(&row.get::<_, Vec<u8>>(1)?)?))
    });
    rows?.collect()
}
