//! What becomes of someone's collections when they join another person, or leave.

use app::PersonId;
use app::library::{CollectionKind, Owner};
use rusqlite::params;

use crate::holdings::{self, View};
use crate::{Library, Result, collections};

impl Library {
    /// Gives all of a person's collections to `heir`, joining those of one name. With no heir they
    /// are deleted, and the games that nobody else holds with them. Repeating it does nothing.
    pub fn hand_over(&self, from: PersonId, heir: Option<PersonId>) -> Result<()> {
        let owner = Owner::Person(from);
        for collection in self.collections()?.into_iter().filter(|one| one.owner == owner) {
            if let Some(heir) = heir {
                let name = match &collection.kind {
                    CollectionKind::Named(name) => Some(name.as_str()),
                    CollectionKind::Played => None,
                };
                let is_moved = self.write(|db| {
                    let Some(namesake) = collections::find(db, Owner::Person(heir), name)? else {
                        let give = "UPDATE collection SET owner_id = ? WHERE id = ?";
                        db.execute(give, params![heir.0, collection.id.0])?;
                        return Ok(true);
                    };
                    let games = holdings::load(db, Some(collection.id), View::Held)?;
                    holdings::add(db, namesake, &games).map(|_| false)
                })?;
                if is_moved {
                    continue;
                }
            }
            self.delete_collection(owner, collection.id)?;
        }
        Ok(())
    }
}
