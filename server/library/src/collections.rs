//! Collections and who may change them.

use app::PersonId;
use app::library::{
    Collection, CollectionId, CollectionKind, LibraryFault, MAX_COLLECTIONS, Owner, Selection,
};
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::holdings::View;
use crate::import::has_games_extension;
use crate::{Library, Result, holdings, search};

const MAX_NAME_CHARS: usize = 100;

const SELECT: &str =
    "SELECT id, owner_id, name, listed_count FROM collection JOIN holding ON collection_id = id";

impl Library {
    /// Everyone's collections, oldest first.
    pub fn collections(&self) -> Result<Vec<Collection>> {
        self.read(all)
    }

    pub fn create_collection(&self, owner: Owner, name: &str) -> Result<Collection> {
        let name = valid_name(name)?;
        self.write(|db| match find(db, owner, Some(name))? {
            Some(_) => Err(LibraryFault::NameTaken.into()),
            None => get(db, create(db, None, owner, Some(name))?),
        })
    }

    pub fn rename_collection(&self, owner: Owner, id: CollectionId, name: &str) -> Result<()> {
        let name = valid_name(name)?;
        self.write(|db| {
            require_named(&owned(db, owner, id)?)?;
            if find(db, owner, Some(name))?.is_some_and(|other| other != id) {
                return Err(LibraryFault::NameTaken.into());
            }
            db.execute("UPDATE collection SET name = ? WHERE id = ?", params![name, id.0])?;
            Ok(())
        })
    }

    /// Puts anyone's games in a collection of the owner's, and says how many more it now lists.
    pub fn add_games(&self, owner: Owner, id: CollectionId, games: &Selection) -> Result<u32> {
        // A search can take seconds, which no other writer should wait for.
        let games = self.read(|db| search::resolve(db, games))?;
        self.write(|db| {
            require_named(&owned(db, owner, id)?)?;
            holdings::add(db, id, &(games & holdings::load(db, None, View::Held)?))
        })
    }
}

/// A valid collection name for an imported file: `twic1500` for `chess/twic1500.pgn.gz`.
pub fn collection_name(file: &str) -> String {
    let mut name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    while let Some((stem, _)) = name.rsplit_once('.').filter(|_| has_games_extension(name)) {
        name = stem;
    }
    let name: String =
        name.trim().chars().filter(|c| !c.is_control()).take(MAX_NAME_CHARS).collect();
    valid_name(&name).unwrap_or("PGN").to_owned()
}

pub fn valid_name(name: &str) -> Result<&str> {
    let name = name.trim();
    let fits = (1..=MAX_NAME_CHARS).contains(&name.chars().count());
    (fits && !name.contains(char::is_control)).then_some(name).ok_or(LibraryFault::BadName.into())
}

fn require_named(collection: &Collection) -> Result<()> {
    match collection.kind {
        CollectionKind::Named(_) => Ok(()),
        CollectionKind::Played => Err(LibraryFault::PlayedCollection.into()),
    }
}

/// An owner as the tables keep it.
pub fn person(owner: Owner) -> Option<i64> {
    match owner {
        Owner::Club => None,
        Owner::Person(PersonId(id)) => Some(id),
    }
}

fn from_row(row: &Row) -> rusqlite::Result<Collection> {
    let (person, name): (Option<i64>, Option<String>) = (row.get(1)?, row.get(2)?);
    Ok(Collection {
        id: CollectionId(row.get(0)?),
        owner: person.map_or(Owner::Club, |id| Owner::Person(PersonId(id))),
        kind: name.map_or(CollectionKind::Played, CollectionKind::Named),
        games: row.get(3)?,
    })
}

pub fn all(db: &Connection) -> Result<Vec<Collection>> {
    let mut select = db.prepare_cached(&format!("{SELECT} ORDER BY id"))?;
    Ok(select.query_map([], from_row)?.collect::<Result<_, _>>()?)
}

pub fn of(db: &Connection, owner: Owner) -> Result<Vec<Collection>> {
    let mut select = db.prepare_cached(&format!("{SELECT} WHERE owner_id IS ? ORDER BY id"))?;
    Ok(select.query_map([person(owner)], from_row)?.collect::<Result<_, _>>()?)
}

/// Forgets a collection, whatever it holds.
pub fn delete(db: &Connection, id: CollectionId) -> Result<()> {
    db.prepare_cached("DELETE FROM collection WHERE id = ?")?.execute([id.0])?;
    db.prepare_cached("DELETE FROM holding WHERE collection_id = ?")?.execute([id.0])?;
    Ok(())
}

pub fn get(db: &Connection, id: CollectionId) -> Result<Collection> {
    let found = db.query_row(&format!("{SELECT} WHERE id = ?"), [id.0], from_row).optional()?;
    found.ok_or(LibraryFault::NoSuchCollection.into())
}

pub fn owned(db: &Connection, owner: Owner, id: CollectionId) -> Result<Collection> {
    Some(get(db, id)?)
        .filter(|collection| collection.owner == owner)
        .ok_or(LibraryFault::NotOwner.into())
}

/// The owner's collection of that name. That of their played games has none.
pub fn find(db: &Connection, owner: Owner, name: Option<&str>) -> Result<Option<CollectionId>> {
    let select = "SELECT id FROM collection WHERE owner_id IS ? AND name IS ?";
    let found =
        db.prepare_cached(select)?.query_row(params![person(owner), name], |row| row.get(0));
    Ok(found.optional()?.map(CollectionId))
}

pub fn find_or_create(db: &Connection, owner: Owner, name: Option<&str>) -> Result<CollectionId> {
    find(db, owner, name)?.map_or_else(|| create(db, None, owner, name), Ok)
}

/// Creates a collection, with a new id or the one it had before it was deleted.
pub fn create(
    db: &Connection,
    id: Option<CollectionId>,
    owner: Owner,
    name: Option<&str>,
) -> Result<CollectionId> {
    // The games that a person plays are filed whatever else they have.
    if let (Owner::Person(PersonId(person)), Some(_)) = (owner, name) {
        let count = "SELECT count(*) FROM collection WHERE owner_id = ? AND name IS NOT NULL";
        if db.query_row(count, [person], |row| row.get::<_, u32>(0))? >= MAX_COLLECTIONS {
            return Err(LibraryFault::TooManyCollections.into());
        }
    }
    let values = params![id.map(|id| id.0), person(owner), name];
    db.execute("INSERT INTO collection VALUES (?, ?, ?)", values)?;
    let id = CollectionId(db.last_insert_rowid());
    holdings::create(db, id)?;
    Ok(id)
}
