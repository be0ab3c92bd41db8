//! What only those who run the club do: measuring, removing anyone's collection, and correcting the
//! record of a game played here.

use std::collections::BTreeMap;
use std::time::SystemTime;

use app::GameId;
use app::library::{Collection, CollectionId, Owner};
use app::organiser::CollectionUse;
use rules::pgn::PgnGame;

use crate::holdings::{self, GameSet, View};
use crate::record::Preparer;
use crate::room::Sizes;
use crate::{Library, Result, collections, edits, games, twins};

/// What a correction can change. The rest of a copy's tags are its owner's.
const CORRECTED: [&str; 9] = [
    "White",
    "Black",
    "WhiteA",
    "BlackA",
    "WhiteB",
    "BlackB",
    "Termination",
    "TerminationDetails",
    "Loser",
];

impl Library {
    /// For each owner, the bytes of all their games and their collections.
    pub fn disk_use(&self) -> Result<Vec<(Owner, u64, Vec<CollectionUse>)>> {
        self.read(|db| {
            let (sizes, mut owners) = (Sizes::load(db, None)?, BTreeMap::new());
            for collection in collections::all(db)? {
                let (owner, held) =
                    (collection.owner, holdings::load(db, Some(collection.id), View::Held)?);
                let (_, all, listed) = owners.entry(collections::person(owner)).or_insert((
                    owner,
                    GameSet::new(),
                    Vec::new(),
                ));
                listed.push(CollectionUse { collection, bytes: sizes.of(&held) });
                *all |= held;
            }
            Ok(owners
                .into_values()
                .map(|(owner, all, listed)| (owner, sizes.of(&all), listed))
                .collect())
        })
    }

    pub fn collection(&self, id: CollectionId) -> Result<Collection> {
        self.read(|db| collections::get(db, id))
    }

    /// Deletes a collection past restoring, erases the games that nobody else holds, and gives their
    /// space back to the disk.
    pub fn erase_collection(&self, id: CollectionId) -> Result<()> {
        let owner = self.collection(id)?.owner;
        self.finalise(owner, self.delete_collection(owner, id)?.undo)?;
        self.purge(SystemTime::now())?;
        self.shrink()
    }

    /// It rewrites the whole file, so it waits until a tenth is unused, and for room to do it in.
    fn shrink(&self) -> Result<()> {
        let db = self.connect()?;
        let pages = "SELECT page_count, freelist_count, page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        let (all, unused, size): (u32, u32, u32) = db.query_row(pages, [], |row| row.try_into())?;
        if unused >= all / 10 && self.spare_bytes() > 2 * u64::from(all - unused) * u64::from(size)
        {
            db.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")?;
        }
        Ok(())
    }

    /// Gives the records of games played here, and everyone's annotated copies of them, the names and
    /// results that the games have now. A record that has been erased stays so.
    pub fn correct_played(&self, played: &[(GameId, PgnGame)]) -> Result<()> {
        self.write(|db| {
            let (mut preparer, mut changed) = (Preparer::new(), BTreeMap::new());
            for (id, now) in played {
                let Some(record) = games::played(db, *id)? else { continue };
                for id in twins::annotated_after(db, record)?.into_iter().chain([record]) {
                    let mut game = games::game(db, id)?;
                    for tag in CORRECTED {
                        match now.tags.get(tag) {
                            Some(value) => game.tags.set(tag, value),
                            None => game.tags.remove(tag),
                        }
                    }
                    game.tags.remove("Result");
                    changed.insert(id, preparer.prepare(&PgnGame { result: now.result, ..game }));
                }
            }
            edits::overwrite(db, &Vec::from_iter(changed))
        })
    }
}
