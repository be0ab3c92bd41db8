//! Removing games and collections, undoing that, and at last forgetting them.

use std::time::{Duration, SystemTime};

use app::library::{
    CollectionId, CollectionKind, LibraryFault, Owner, Removal, Restorable, Selection, UndoToken,
};
use app::play::Timestamp;
use rusqlite::{Connection, OptionalExtension, params};

use crate::collections::{self, person};
use crate::holdings::{self, GameSet, View};
use crate::twins::Twins;
use crate::{Error, Library, Result, games, index, order, renaming, search, unix_millis};

/// How long a removal can be undone.
pub const UNDO_PERIOD: Duration = Duration::from_secs(24 * 60 * 60);
const LISTED: u32 = 1000;

impl Library {
    /// Takes games out of the owner's collection `from`, or else the one that the selection's
    /// filter names, or else all of theirs. Other people's collections keep their games.
    pub fn remove(
        &self,
        owner: Owner,
        from: Option<CollectionId>,
        games: &Selection,
    ) -> Result<Removal> {
        let from = from.or(games.filter().and_then(|filter| filter.collection));
        let selected = self.read(|db| search::resolve(db, games))?;
        self.write(|db| {
            let sources = match from {
                Some(id) => vec![collections::owned(db, owner, id)?],
                None => collections::of(db, owner)?,
            };
            let twins = Twins::load(db)?;
            // A twin that a game hides would otherwise take its place.
            let hidden = twins.covered_by(&selected) - holdings::load(db, from, View::Listed)?;
            let selected = selected | hidden;
            let mut taken = Vec::new();
            for source in sources {
                let games = holdings::load(db, Some(source.id), View::Held)? & &selected;
                taken.extend((!games.is_empty()).then_some((source.id, games)));
            }
            if taken.is_empty() {
                return Err(LibraryFault::NothingToRemove.into());
            }
            take(db, owner, &taken, &twins)
        })
    }

    pub fn delete_collection(&self, owner: Owner, id: CollectionId) -> Result<Removal> {
        self.write(|db| {
            collections::owned(db, owner, id)?;
            let everything = holdings::load(db, Some(id), View::Held)?;
            let removal = take(db, owner, &[(id, everything)], &Twins::load(db)?)?;
            collections::delete(db, id)?;
            Ok(removal)
        })
    }

    /// What the owner can still restore, newest first.
    pub fn removals(&self, owner: Owner) -> Result<Vec<Restorable>> {
        self.read(|db| {
            let mut select = db.prepare_cached(
                "SELECT id, expires_at FROM removal
                 WHERE owner_id IS ? AND expires_at > ? AND NOT is_replaced ORDER BY id DESC LIMIT ?",
            )?;
            let values = params![person(owner), unix_millis(SystemTime::now()), LISTED];
            let twins = Twins::load(db)?;
            let removals = select.query_and_then(values, |row| {
                let undo = UndoToken(row.get(0)?);
                let (mut all, mut from) = (GameSet::new(), Vec::new());
                for Part { name, games, .. } in parts(db, undo)? {
                    all |= games;
                    from.push(name.map_or(CollectionKind::Played, CollectionKind::Named));
                }
                let removal = Removal { games: twins.listed(&all).len() as u32, undo };
                Ok(Restorable { removal, from, until: Timestamp(row.get(1)?) })
            });
            removals?.collect()
        })
    }

    /// Gives up the chance to restore a removal, so that its games no longer count against the
    /// owner's quota. [`Self::purge`] erases them.
    pub fn finalise(&self, owner: Owner, token: UndoToken) -> Result<()> {
        self.write(|db| {
            check_open(db, owner, token)?;
            db.execute("UPDATE removal SET expires_at = 0 WHERE id = ?", [token.0])?;
            Ok(())
        })
    }

    /// Puts back what a removal took. A collection that has gone returns, unless the owner has
    /// made another of its name, which then gets the games.
    pub fn undo(&self, owner: Owner, token: UndoToken) -> Result<()> {
        self.write(|db| {
            check_open(db, owner, token)?;
            let twins = Twins::load(db)?;
            for Part { collection, name, games } in parts(db, token)? {
                let target = restore_collection(db, collection, owner, name.as_deref())?;
                holdings::set(
                    db,
                    target,
                    holdings::load(db, Some(target), View::Held)? | games,
                    &twins,
                )?;
            }
            holdings::gather(db, &twins)?;
            db.execute("DELETE FROM removal WHERE id = ?", [token.0])?;
            Ok(())
        })
    }

    /// Erases the games that were removed more than [`UNDO_PERIOD`] before `now` and that nobody
    /// holds, and says how many. Call it now and then: it costs nothing when there are none, and
    /// otherwise works in short steps that let other writers in.
    pub fn purge(&self, now: SystemTime) -> Result<u32> {
        let mut erased = 0;
        while let Some(games) = self.write(|db| purge_step(db, unix_millis(now)))? {
            erased += games;
        }
        Ok(erased)
    }
}

/// What a removal took from one collection, which may be gone.
struct Part {
    collection: CollectionId,
    name: Option<String>,
    games: GameSet,
}

fn parts(db: &Connection, token: UndoToken) -> Result<Vec<Part>> {
    let mut select = db.prepare_cached(
        "SELECT collection_id, collection_name, games FROM removal_part WHERE removal_id = ?",
    )?;
    let parts = select.query_and_then([token.0], |row| {
        let (id, name, games): (i64, _, Vec<u8>) = row.try_into()?;
        Ok(Part { collection: CollectionId(id), name, games: holdings::decode(&games)? })
    });
    parts?.collect()
}

fn check_open(db: &Connection, owner: Owner, token: UndoToken) -> Result<()> {
    let select = "SELECT owner_id FROM removal WHERE id = ? AND expires_at > ?";
    let now = unix_millis(SystemTime::now());
    let remover: Option<Option<i64>> =
        db.query_row(select, [token.0, now], |row| row.get(0)).optional()?;
    let is_theirs = remover.ok_or(LibraryFault::UndoExpired)? == person(owner);
    if is_theirs { Ok(()) } else { Err(LibraryFault::NotOwner.into()) }
}

/// The games that an owner, or with `is_owner` false anyone else, could still restore.
pub fn restorable(db: &Connection, owner: Owner, is_owner: bool) -> Result<GameSet> {
    let mut select = db.prepare_cached(
        "SELECT games FROM removal_part JOIN removal ON id = removal_id
         WHERE (owner_id IS ?) = ? AND expires_at > 0",
    )?;
    let mut all = GameSet::new();
    for games in
        select.query_map(params![person(owner), is_owner], |row| row.get::<_, Vec<u8>>(0))?
    {
        all |= holdings::decode(&games?)?;
    }
    Ok(all)
}

pub fn take(
    db: &Connection,
    owner: Owner,
    taken: &[(CollectionId, GameSet)],
    twins: &Twins,
) -> Result<Removal> {
    let undo = record(db, owner, taken)?;
    holdings::subtract(db, taken, twins)?;
    let all = taken.iter().fold(GameSet::new(), |all, (_, games)| all | games);
    Ok(Removal { games: twins.listed(&all).len() as u32, undo })
}

/// Takes out games whose newer versions have taken their place.
pub fn take_replaced(
    db: &Connection,
    owner: Owner,
    taken: &[(CollectionId, GameSet)],
) -> Result<()> {
    let Removal { undo, .. } = take(db, owner, taken, &Twins::load(db)?)?;
    db.execute("UPDATE removal SET is_replaced = TRUE WHERE id = ?", [undo.0])?;
    Ok(())
}

/// Notes games that are leaving their collections, so that they are erased in time.
pub fn record(
    db: &Connection,
    owner: Owner,
    taken: &[(CollectionId, GameSet)],
) -> Result<UndoToken> {
    let expires = unix_millis(SystemTime::now() + UNDO_PERIOD);
    let insert = "INSERT INTO removal (owner_id, expires_at) VALUES (?, ?)";
    db.execute(insert, params![person(owner), expires])?;
    let undo = UndoToken(db.last_insert_rowid());
    for (collection, games) in taken {
        db.execute(
            "INSERT INTO removal_part SELECT ?, id, name, ? FROM collection WHERE id = ?",
            params![undo.0, holdings::encode(games.clone()), collection.0],
        )?;
    }
    Ok(undo)
}

fn restore_collection(
    db: &Connection,
    id: CollectionId,
    owner: Owner,
    name: Option<&str>,
) -> Result<CollectionId> {
    match collections::get(db, id) {
        Err(Error::Refused(LibraryFault::NoSuchCollection)) => collections::find(db, owner, name)?
            .map_or_else(|| collections::create(db, Some(id), owner, name), Ok),
        found => found.map(|collection| collection.id),
    }
}

/// Erases the games of one expired removal that lie in one segment. `None` when all is done.
fn purge_step(db: &Connection, now: i64) -> Result<Option<u32>> {
    // A clock that is set back must not reopen a removal that has begun to be erased.
    db.execute("UPDATE removal SET expires_at = 0 WHERE expires_at BETWEEN 1 AND ?", [now])?;
    let select =
        "SELECT removal_part.rowid, games FROM removal_part JOIN removal ON id = removal_id";
    let expired: Option<(i64, Vec<u8>)> = db
        .query_row(&format!("{select} WHERE expires_at = 0"), [], |row| row.try_into())
        .optional()?;
    let Some((row, games)) = expired else {
        db.execute("DELETE FROM removal WHERE expires_at = 0", [])?;
        renaming::purge(db, now)?;
        order::purge(db)?;
        return Ok(None);
    };

    let mut unwanted = holdings::decode(&games)? - holdings::load(db, None, View::Held)?;
    let mut pending = db.prepare(&format!("{select} WHERE expires_at > 0"))?;
    for games in pending.query_map([], |row| row.get::<_, Vec<u8>>(1))? {
        unwanted -= holdings::decode(&games?)?;
    }
    let mut segments = index::segments(db)?.into_iter();
    let Some(segment) = segments.find(|segment| unwanted.range_cardinality(segment.ids()) > 0)
    else {
        db.execute("DELETE FROM removal_part WHERE rowid = ?", [row])?;
        return Ok(Some(0));
    };

    let erased = games::erase(db, unwanted.range(segment.ids()))?;
    index::rebuild(db, segment)?;
    unwanted.remove_range(segment.ids());
    let rest = params![holdings::encode(unwanted), row];
    db.execute("UPDATE removal_part SET games = ? WHERE rowid = ?", rest)?;
    Ok(Some(erased))
}
