//! Copies of one game that differ in their tags or annotations. Each has a row of its own, so that
//! nobody's import touches another's. Views leave out those that would add nothing.

use std::ops::Range;

use rusqlite::{Connection, params};

use crate::duplicates::Family;
use crate::holdings::GameSet;
use crate::{Result, games};

#[derive(Debug, Clone)]
pub struct Twin {
    pub game: u32,
    pub original: u32,
    pub notes_digest: Option<i64>,
    /// Twins agree on every tag that both have, so the names are enough to compare them.
    pub tag_names: String,
}

impl Twin {
    /// Whether this copy says all that the other does.
    pub fn covers(&self, other: &Self) -> bool {
        let mut own = self.tag_names.split(' ');
        self.has_notes_of(other) && other.tag_names.split(' ').all(|name| own.any(|it| it == name))
    }

    pub fn has_notes_of(&self, other: &Self) -> bool {
        other.notes_digest.is_none() || other.notes_digest == self.notes_digest
    }
}

/// All twins, those of one game together and oldest first.
#[derive(Default)]
pub struct Twins(Vec<Twin>);

impl Twins {
    pub fn load(db: &Connection) -> Result<Self> {
        let mut select = db.prepare_cached("SELECT * FROM twin ORDER BY original_id, game_id")?;
        let twins = select.query_map([], |row| {
            let (game, original, notes_digest, tag_names) = row.try_into()?;
            Ok(Twin { game, original, notes_digest, tag_names })
        })?;
        Ok(Self(twins.collect::<Result<_, _>>()?))
    }

    /// What a collection of these games lists: all but those that another of them covers.
    pub fn listed(&self, held: &GameSet) -> GameSet {
        held - self
            .find(held, |twin, by| by.covers(twin) && (by.game < twin.game || !twin.covers(by)))
    }

    /// The games that an older one covers. Only those does the whole library leave out for the sake
    /// of another collection's, so no import makes anyone's game vanish from it.
    pub fn repeats(&self, held: &GameSet) -> GameSet {
        self.find(held, |twin, by| by.game < twin.game && by.covers(twin))
    }

    /// The oldest copy of each game.
    pub fn counted(&self, listed: &GameSet) -> GameSet {
        listed - self.find(listed, |twin, by| by.game < twin.game)
    }

    /// The games that one of `games` covers.
    pub fn covered_by(&self, games: &GameSet) -> GameSet {
        self.pairs(games, |twin, by| by.covers(twin))
    }

    /// The games of `among` for which another of them passes the test.
    fn find(&self, among: &GameSet, test: impl Fn(&Twin, &Twin) -> bool) -> GameSet {
        self.pairs(among, |twin, by| among.contains(twin.game) && test(twin, by))
    }

    /// The games for which a twin of theirs that is in `by` passes the test.
    fn pairs(&self, by: &GameSet, test: impl Fn(&Twin, &Twin) -> bool) -> GameSet {
        let mut found = GameSet::new();
        for copies in self.0.chunk_by(|a, b| a.original == b.original) {
            let others = || copies.iter().filter(|other| by.contains(other.game));
            let passes =
                |twin: &&Twin| others().any(|other| other.game != twin.game && test(twin, other));
            found.extend(copies.iter().filter(passes).map(|twin| twin.game));
        }
        found
    }
}

/// Whether any of the games may have a twin.
pub fn may_touch(db: &Connection, games: &GameSet) -> Result<bool> {
    let mut select = db.prepare_cached("SELECT 1 FROM twin WHERE game_id BETWEEN ? AND ?")?;
    Ok(select.exists([games.min(), games.max()])?)
}

/// The games in a range that are not the first of their copies.
pub fn later(db: &Connection, ids: Range<u32>) -> Result<GameSet> {
    let mut select = db.prepare_cached(
        "SELECT game_id FROM twin WHERE game_id >= ? AND game_id < ? AND original_id != game_id",
    )?;
    let later = select.query_map([ids.start, ids.end], |row| row.get::<_, u32>(0))?;
    Ok(later.collect::<Result<_, _>>()?)
}

pub fn insert(db: &Connection, twins: &[Twin]) -> Result<()> {
    let mut insert = db.prepare_cached("INSERT OR IGNORE INTO twin VALUES (?, ?, ?, ?)")?;
    for Twin { game, original, notes_digest, tag_names } in twins {
        insert.execute(params![game, original, notes_digest, tag_names])?;
    }
    Ok(())
}

/// A game's later twins that have annotations, newest first.
pub fn annotated_after(db: &Connection, id: u32) -> Result<Vec<u32>> {
    let mut select = db.prepare_cached(
        "SELECT game_id FROM twin
         WHERE original_id = (SELECT original_id FROM twin WHERE game_id = ?1)
             AND game_id > ?1 AND notes_digest IS NOT NULL
         ORDER BY game_id DESC",
    )?;
    Ok(select.query_map([id], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

/// Works out every game's fingerprint and twins afresh.
pub fn rebuild_all(db: &Connection) -> Result<()> {
    let mut fingerprints = games::refresh_fingerprints(db)?;
    fingerprints.sort_unstable();
    db.execute("DELETE FROM twin", [])?;
    for family in fingerprints.chunk_by(|a, b| a.0 == b.0).filter(|family| family.len() > 1) {
        let ids: Vec<_> = family.iter().map(|&(_, id)| id).collect();
        insert(db, &Family::relate(db, &ids)?)?;
    }
    Ok(())
}
