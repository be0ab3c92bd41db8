//! Which games each collection holds, and which of them it shows.
//!
//! Duplicates that differ in their annotations are stored apart, as *twins*, so that nobody's
//! import touches another's notes. Views hide the twins that would add nothing.

use app::library::{CollectionId, LibraryFault};
use roaring::RoaringBitmap;
use rusqlite::{Connection, OptionalExtension, params};

use crate::{Error, Result};

pub type GameSet = RoaringBitmap;

/// The row of `holding` for the union of all collections.
const WHOLE_LIBRARY: i64 = 0;

#[derive(Debug, Clone, Copy)]
pub enum View {
    /// Everything that was put in.
    Held,
    /// For lists and export: of twins, each annotated one, or else the oldest.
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
    let twins = Twins::load(db)?;
    let before = load(db, Some(collection), View::Listed)?.len() as u32;
    let after = save(db, collection.0, load(db, Some(collection), View::Held)? | games, &twins)?;
    save(db, WHOLE_LIBRARY, load(db, None, View::Held)? | games, &twins)?;
    Ok(after.saturating_sub(before))
}

/// Starts a new collection's holding.
pub fn create(db: &Connection, collection: CollectionId) -> Result<()> {
    save(db, collection.0, GameSet::new(), &Twins::default()).map(drop)
}

/// Takes games out of collections.
pub fn subtract(db: &Connection, taken: &[(CollectionId, GameSet)], twins: &Twins) -> Result<()> {
    for (collection, games) in taken {
        save(db, collection.0, load(db, Some(*collection), View::Held)? - games, twins)?;
    }
    let mut all = GameSet::new();
    for collection in collections(db)? {
        all |= load(db, Some(collection), View::Held)?;
    }
    save(db, WHOLE_LIBRARY, all, twins).map(drop)
}

pub fn rebuild_all(db: &Connection) -> Result<()> {
    let nothing: Vec<_> = collections(db)?.into_iter().map(|id| (id, GameSet::new())).collect();
    subtract(db, &nothing, &Twins::load(db)?)
}

fn collections(db: &Connection) -> Result<Vec<CollectionId>> {
    let mut select = db.prepare("SELECT id FROM collection")?;
    Ok(select.query_map([], |row| row.get(0).map(CollectionId))?.collect::<Result<_, _>>()?)
}

/// Stores all three views, and returns the size of the listed one.
fn save(db: &Connection, row: i64, held: GameSet, twins: &Twins) -> Result<u32> {
    let (listed, counted) = twins.views(&held);
    let size = listed.len() as u32;
    db.prepare_cached("REPLACE INTO holding VALUES (?, ?, ?, ?, ?)")?.execute(params![
        row,
        size,
        encode(listed),
        encode(counted),
        encode(held)
    ])?;
    Ok(size)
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

struct Twin {
    fingerprint: i64,
    game: u32,
    annotated: bool,
}

/// All twins, each family together and oldest first.
#[derive(Default)]
pub struct Twins(Vec<Twin>);

impl Twins {
    pub fn load(db: &Connection) -> Result<Self> {
        let mut select = db.prepare_cached("SELECT * FROM twin ORDER BY fingerprint, game_id")?;
        let twins = select.query_map([], |row| {
            Ok(Twin { fingerprint: row.get(0)?, game: row.get(1)?, annotated: row.get(2)? })
        })?;
        Ok(Self(twins.collect::<Result<_, _>>()?))
    }

    fn families(&self) -> impl Iterator<Item = &[Twin]> {
        self.0.chunk_by(|a, b| a.fingerprint == b.fingerprint)
    }

    /// The listed and the counted games among `held`.
    pub fn views(&self, held: &GameSet) -> (GameSet, GameSet) {
        let (mut unlisted, mut uncounted) = (GameSet::new(), GameSet::new());
        for family in self.families() {
            let present = || family.iter().filter(|twin| held.contains(twin.game));
            let Some(first) = present().min_by_key(|twin| !twin.annotated) else { continue };
            for other in present().filter(|twin| twin.game != first.game) {
                uncounted.insert(other.game);
                if !other.annotated {
                    unlisted.insert(other.game);
                }
            }
        }
        (held - unlisted, held - uncounted)
    }

    /// `games` and the bare twins that they may be hiding, which would otherwise take the place
    /// of a game that is removed.
    pub fn with_hidden(&self, games: &GameSet) -> GameSet {
        let touched = |family: &&[Twin]| family.iter().any(|twin| games.contains(twin.game));
        let bare = self.families().filter(touched).flatten().filter(|twin| !twin.annotated);
        games | bare.map(|twin| twin.game).collect::<GameSet>()
    }
}
