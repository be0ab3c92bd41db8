//! The stored games that a batch of new ones may duplicate.
//!
//! Fingerprints are random, so an SQL index of them would have most of its pages rewritten by
//! every batch. The segments hold them instead, and a batch picks out its own in one pass.

use std::collections::{BTreeSet, HashMap};

use foldhash::fast::RandomState;
use rusqlite::Connection;

use crate::Result;
use crate::index::{self, Columns};
use crate::record::NewGame;

/// True only within one write transaction.
pub struct Duplicates {
    /// The batch's fingerprints, and whether another game, stored or new, has the same.
    is_shared: HashMap<i64, bool, RandomState>,
    /// Fingerprint, digest of the annotations, and id, for those that are shared.
    stored: BTreeSet<(i64, Option<i64>, u32)>,
}

impl Duplicates {
    pub fn find(db: &Connection, games: &[NewGame]) -> Result<Self> {
        let mut is_shared = HashMap::with_capacity_and_hasher(games.len(), RandomState::default());
        for game in games {
            is_shared.entry(game.fingerprint).and_modify(|shared| *shared = true).or_insert(false);
        }
        let mut select = db.prepare_cached("SELECT notes_digest FROM game WHERE id = ?")?;
        let mut stored = BTreeSet::new();
        for segment in index::segments(db)? {
            for (id, fingerprint) in segment.ids().zip(Columns::new(db, segment).fingerprints()?) {
                if let Some(fingerprint) = fingerprint
                    && let Some(shared) = is_shared.get_mut(&fingerprint)
                {
                    *shared = true;
                    stored.insert((fingerprint, select.query_row([id], |row| row.get(0))?, id));
                }
            }
        }
        Ok(Self { is_shared, stored })
    }

    /// Whether a game of the batch has no duplicate at all, as is usual.
    pub fn is_unique(&self, game: &NewGame) -> bool {
        self.is_shared.get(&game.fingerprint) == Some(&false)
    }

    /// Notes a game that is being stored under `id`.
    pub fn add(&mut self, game: &NewGame, id: u32) {
        self.stored.insert((game.fingerprint, game.notes_digest(), id));
    }

    /// The game's duplicates, with any annotations or none.
    pub fn twins(&self, game: &NewGame) -> impl Iterator<Item = u32> {
        let later = self.stored.range((game.fingerprint, None, 0)..);
        later.take_while(|stored| stored.0 == game.fingerprint).map(|stored| stored.2)
    }

    /// The duplicates that have the game's own annotations, oldest first.
    pub fn copies(&self, game: &NewGame) -> impl Iterator<Item = u32> {
        let key = |id| (game.fingerprint, game.notes_digest(), id);
        self.stored.range(key(0)..=key(u32::MAX)).map(|stored| stored.2)
    }
}
