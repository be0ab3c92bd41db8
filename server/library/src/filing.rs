//! A collection of the club's that follows something else, as a tournament's follows its boards.

use app::GameId;
use app::library::{CollectionId, LibraryId, Owner};
use rules::pgn::PgnGame;

use crate::holdings::{self, GameSet};
use crate::record::Preparer;
use crate::twins::Twins;
use crate::{Library, Result, collections, edits, games, valid_name};

pub enum Filed {
    Played(GameId),
    Written(Box<PgnGame>),
    Nothing,
}

impl Library {
    /// Puts each game in the place of the one before it, and returns where each now is. A played
    /// game that the library lacks so far has no place. Repeating it does no harm.
    pub fn file(
        &self,
        collection: Option<CollectionId>,
        name: &str,
        changes: &[(Option<LibraryId>, Filed)],
    ) -> Result<(CollectionId, Vec<Option<LibraryId>>)> {
        let (name, mut preparer) = (valid_name(name)?, Preparer::new());
        self.write(|db| {
            // An organiser may have removed it, and its number may then be another's.
            let collection =
                match collection.filter(|&id| collections::owned(db, Owner::Club, id).is_ok()) {
                    Some(known) => known,
                    None => collections::find_or_create(db, Owner::Club, Some(name))?,
                };
            let mut places = Vec::new();
            for (_, game) in changes {
                places.push(match game {
                    Filed::Played(id) => games::played(db, *id)?,
                    Filed::Written(game) => edits::add(db, vec![preparer.prepare(game)])?.pop(),
                    Filed::Nothing => None,
                });
            }
            let new: GameSet = places.iter().flatten().collect();
            let old =
                changes.iter().filter_map(|(old, _)| old.map(|old| old.0)).collect::<GameSet>()
                    - &new;
            if !old.is_empty() {
                holdings::subtract(db, &[(collection, old)], &Twins::load(db)?)?;
            }
            holdings::add(db, collection, &new)?;
            Ok((collection, places.into_iter().map(|id| id.map(LibraryId)).collect()))
        })
    }
}
