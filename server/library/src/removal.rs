//! Removing games and collections, undoing that, and at last forgetting them.

use std::time::{Duration, SystemTime};

use app::library::{CollectionId, LibraryFault, Owner, Removal, Selection, UndoToken};
use rusqlite::{Connection, OptionalExtension, params};

use crate::collections::{self, person};
use crate::holdings::{self, GameSet, Twins, View};
use crate::{Error, Library, Result, games, index, search, unix_millis};

/// How long a removal can be undone.
pub const UNDO_PERIOD: Duration = Duration::from_secs(24 * 60 * 60);

impl Library {
    /// Takes games out of the owner's collection `from`, or else the one that the selection's
    /// filter names, or else all of theirs. Other people's collections keep their games.
    pub fn remove(
        &self,
        owner: Owner,
        from: Option<CollectionId>,
        games: &Selection,
    ) -> Result<Removal> {
        let filtered = match games {
            Selection::Matching(filter) => filter.collection,
            Selection::Games(_) => None,
        };
        self.write(|db| {
            let sources = match from.or(filtered) {
                Some(id) => vec![collections::owned(db, owner, id)?],
                None => collections::all(db)?,
            };
            let twins = Twins::load(db)?;
            let selected = twins.with_hidden(&search::resolve(db, games)?);
            let mut taken = Vec::new();
            for source in sources.iter().filter(|collection| collection.owner == owner) {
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
            db.execute("DELETE FROM collection WHERE id = ?", [id.0])?;
            db.execute("DELETE FROM holding WHERE collection_id = ?", [id.0])?;
            Ok(removal)
        })
    }

    /// Puts back what a removal took. A collection that has gone returns, unless the owner has
    /// made another of its name, which then gets the games.
    pub fn undo(&self, owner: Owner, token: UndoToken) -> Result<()> {
        self.write(|db| {
            let select = "SELECT owner_id FROM removal WHERE id = ? AND expires_at > ?";
            let now = unix_millis(SystemTime::now());
            let remover: Option<Option<i64>> =
                db.query_row(select, [token.0, now], |row| row.get(0)).optional()?;
            if remover.ok_or(LibraryFault::UndoExpired)? != person(owner) {
                return Err(LibraryFault::NotOwner.into());
            }
            let mut select = db.prepare(
                "SELECT collection_id, collection_name, games FROM removal_part
                 WHERE removal_id = ?",
            )?;
            for removed in select.query_map([token.0], |row| row.try_into())? {
                let (id, name, games): (i64, Option<String>, Vec<u8>) = removed?;
                let target = restore_collection(db, CollectionId(id), owner, name.as_deref())?;
                holdings::add(db, target, &holdings::decode(&games)?)?;
            }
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

pub(crate) fn take(
    db: &Connection,
    owner: Owner,
    taken: &[(CollectionId, GameSet)],
    twins: &Twins,
) -> Result<Removal> {
    let expires = unix_millis(SystemTime::now() + UNDO_PERIOD);
    db.execute("INSERT INTO removal VALUES (NULL, ?, ?)", params![person(owner), expires])?;
    let undo = UndoToken(db.last_insert_rowid());
    let mut all = GameSet::new();
    for (collection, games) in taken {
        db.execute(
            "INSERT INTO removal_part SELECT ?, id, name, ? FROM collection WHERE id = ?",
            params![undo.0, holdings::encode(games.clone()), collection.0],
        )?;
        all |= games;
    }
    holdings::subtract(db, taken, twins)?;
    let (listed, _) = twins.views(&all);
    Ok(Removal { games: listed.len() as u32, undo })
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
