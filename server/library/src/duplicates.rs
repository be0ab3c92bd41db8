//! The stored games that a batch of new ones may duplicate.
//!
//! Fingerprints are random, so an SQL index of them would have most of its pages rewritten by
//! every batch. The segments hold them instead, and a batch picks out its own in one pass.

use std::collections::{BTreeSet, HashSet};

use foldhash::fast::RandomState;
use rusqlite::Connection;

use crate::Result;
use crate::index::{self, Columns};
use crate::record::NewGame;

/// Fingerprint, digest of the annotations, and id. True only within one write transaction.
pub struct Duplicates(BTreeSet<(i64, Option<i64>, u32)>);

impl Duplicates {
    pub fn find(db: &Connection, games: &[NewGame]) -> Result<Self> {
        let wanted: HashSet<_, RandomState> = games.iter().map(|game| game.fingerprint).collect();
        let mut select = db.prepare_cached("SELECT notes_digest FROM game WHERE id = ?")?;
        let mut found = BTreeSet::new();
        for segment in index::segments(db)? {
            for (id, stored) in segment.ids().zip(Columns::new(db, segment).fingerprints()?) {
                if let Some(fingerprint) = stored.filter(|stored| wanted.contains(stored)) {
                    found.insert((fingerprint, select.query_row([id], |row| row.get(0))?, id));
                }
            }
        }
        Ok(Self(found))
    }

    /// Notes a game that is being stored under `id`.
    pub fn add(&mut self, game: &NewGame, id: u32) {
        self.0.insert((game.fingerprint, game.notes_digest(), id));
    }

    /// The game's duplicates, with any annotations or none.
    pub fn twins(&self, game: &NewGame) -> impl Iterator<Item = u32> {
        let later = self.0.range((game.fingerprint, None, 0)..);
        later.take_while(|stored| stored.0 == game.fingerprint).map(|stored| stored.2)
    }

    /// The duplicates that have the game's own annotations, oldest first.
    pub fn copies(&self, game: &NewGame) -> impl Iterator<Item = u32> {
        let key = |id| (game.fingerprint, game.notes_digest(), id);
        self.0.range(key(0)..=key(u32::MAX)).map(|stored| stored.2)
    }
}
