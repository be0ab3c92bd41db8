//! What becomes of someone's collections when they join another person, or leave.

use app::PersonId;
use app::library::{Collection, CollectionKind, Owner};
use rusqlite::{Connection, params};

use crate::holdings::{self, GameSet, View};
use crate::twins::Twins;
use crate::{Library, Result, collections, removal};

impl Library {
    /// Gives all of a person's collections to `heir`, joining those of one name, and with them what
    /// the person could still restore. With no heir they are deleted, and the games that nobody
    /// else holds with them. Repeating it does nothing.
    pub fn hand_over(&self, from: PersonId, heir: Option<PersonId>) -> Result<()> {
        self.write(|db| {
            if let Some(heir) = heir {
                db.execute("UPDATE removal SET owner_id = ? WHERE owner_id = ?", [heir.0, from.0])?;
                db.execute(
                    "UPDATE renaming SET owner_id = ? WHERE owner_id = ?",
                    [heir.0, from.0],
                )?;
            }
            let theirs = collections::of(db, Owner::Person(from))?;
            if theirs.is_empty() {
                return Ok(());
            }
            let twins = Twins::load(db)?;
            match heir {
                Some(heir) => theirs.iter().try_for_each(|one| give(db, one, heir, &twins))?,
                None => {
                    let mut all = GameSet::new();
                    for collection in &theirs {
                        all |= holdings::load(db, Some(collection.id), View::Held)?;
                    }
                    removal::record(db, Owner::Person(from), &[(theirs[0].id, all)])?;
                    theirs.iter().try_for_each(|one| collections::delete(db, one.id))?;
                }
            }
            holdings::gather(db, &twins)
        })
    }
}

fn give(db: &Connection, collection: &Collection, heir: PersonId, twins: &Twins) -> Result<()> {
    let name = match &collection.kind {
        CollectionKind::Named(name) => Some(name.as_str()),
        CollectionKind::Played => None,
    };
    let Some(namesake) = collections::find(db, Owner::Person(heir), name)? else {
        let give = "UPDATE collection SET owner_id = ? WHERE id = ?";
        db.prepare_cached(give)?.execute(params![heir.0, collection.id.0])?;
        return Ok(());
    };
    let held = |id| holdings::load(db, Some(id), View::Held);
    holdings::set(db, namesake, held(namesake)? | held(collection.id)?, twins)?;
    collections::delete(db, collection.id)
}
