//! Which games each collection holds, and which of them it shows.

use app::library::{CollectionId, LibraryFault};
use roaring::RoaringBitmap;
use rusqlite::{Connection, OptionalExtension, params};

use crate::twins::{self, Twins};
use crate::{Error, Result, collections};

pub type GameSet = RoaringBitmap;

/// The row of `holding` for the union of all collections.
const WHOLE_LIBRARY: i64 = 0;

#[derive(Debug, Clone, Copy)]
pub enum View {
    /// Everything that was put in.
    Held,
    /// For lists and export: all but the twins that would add nothing.
    Listed,
    /// For statistics: of twins, the first that is listed.
    Counted,
}

/// A view of a collection, or of the whole library.
pub fn load(db: &Connection, collection: Option<CollectionId>, view: View) -> Result<GameSet> {
    let mut select = db.prepare_cached(match view {
        View::Held => "SELECT held FROM holding WHERE collection_id = ?",
        View::Listed => "SELECT listed FROM holding WHERE collection_id = ?",
        View::Counted => "SELECT counted FROM holding WHERE collection_id = ?",
    })?;
    let row = collection.map_or(WHOLE_LIBRARY, |id| id.0);
    match select.query_row([row], |row| row.get::<_, Vec<u8>>(0)).optional()? {
        Some(bytes) => decode(&bytes),
        None if collection.is_none() => Ok(GameSet::new()),
        None => Err(LibraryFault::NoSuchCollection.into()),
    }
}

/// Adds games to a collection, and says how many more it lists.
pub fn add(db: &Connection, collection: CollectionId, games: &GameSet) -> Result<u32> {
    let before = load(db, Some(collection), View::Listed)?.len();
    if twins::may_touch(db, games)? {
        let twins = Twins::load(db)?;
        set(db, collection, load(db, Some(collection), View::Held)? | games, &twins)?;
        gather(db, &twins)?;
    } else {
        for row in [Some(collection), None] {
            let with = |view| load(db, row, view).map(|known| known | games);
            save(db, row, [with(View::Listed)?, with(View::Counted)?, with(View::Held)?])?;
        }
    }
    Ok(load(db, Some(collection), View::Listed)?.len().saturating_sub(before) as u32)
}

/// Starts a new collection's holding.
pub fn create(db: &Connection, collection: CollectionId) -> Result<()> {
    save(db, Some(collection), Default::default())
}

/// Takes games out of collections.
pub fn subtract(db: &Connection, taken: &[(CollectionId, GameSet)], twins: &Twins) -> Result<()> {
    for (collection, games) in taken {
        set(db, *collection, load(db, Some(*collection), View::Held)? - games, twins)?;
    }
    gather(db, twins)
}

pub fn rebuild_all(db: &Connection) -> Result<()> {
    let nothing = collections::all(db)?.into_iter().map(|one| (one.id, GameSet::new()));
    subtract(db, &nothing.collect::<Vec<_>>(), &Twins::load(db)?)
}

/// Gives a collection exactly these games. [`gather`] must follow.
pub fn set(db: &Connection, collection: CollectionId, held: GameSet, twins: &Twins) -> Result<()> {
    let listed = twins.listed(&held);
    let counted = twins.counted(&listed);
    save(db, Some(collection), [listed, counted, held])
}

/// Works out the whole library's views from those of its collections.
pub fn gather(db: &Connection, twins: &Twins) -> Result<()> {
    let (mut listed, mut held) = (GameSet::new(), GameSet::new());
    let mut select =
        db.prepare_cached("SELECT listed, held FROM holding WHERE collection_id != ?")?;
    for row in select.query_map([WHOLE_LIBRARY], |row| <(Vec<u8>, Vec<u8>)>::try_from(row))? {
        let row = row?;
        listed |= decode(&row.0)?;
        held |= decode(&row.1)?;
    }
    listed -= twins.repeats(&held);
    let counted = twins.counted(&listed);
    save(db, None, [listed, counted, held])
}

/// The views are the listed, the counted and the held games.
fn save(db: &Connection, collection: Option<CollectionId>, views: [GameSet; 3]) -> Result<()> {
    let (row, size) = (collection.map_or(WHOLE_LIBRARY, |id| id.0), views[0].len() as u32);
    let [listed, counted, held] = views.map(encode);
    let mut replace = db.prepare_cached("REPLACE INTO holding VALUES (?, ?, ?, ?, ?)")?;
    replace.execute(params![row, size, listed, counted, held])?;
    Ok(())
}

pub fn encode(mut games: GameSet) -> Vec<u8> {
    games.optimize();
    let mut bytes = Vec::with_capacity(games.serialized_size());
    games.serialize_into(&mut bytes).expect("writing to a vector cannot fail");
    bytes
}

pub fn decode(bytes: &[u8]) -> Result<GameSet> {
    GameSet::deserialize_from(bytes).map_err(|_| Error::Damaged("a set of games"))
}
