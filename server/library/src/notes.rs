//! Saving annotations without ever changing a game that somebody else can see as theirs.
//!
//! A person's own game is changed in its row when nobody else holds that row and its record stays
//! the same. Any other save adds a row, so holders of the old one keep what they had.

use std::slice;

use app::GameId;
use app::analysis::{Edition, Kept, Opened, Saved};
use app::library::{CollectionId, CollectionKind, LibraryId, Owner};
use rules::GameResult;
use rules::pgn::{self, PgnGame};
use rusqlite::{Connection, params};

use crate::duplicates::Duplicates;
use crate::games::{self, Batch};
use crate::holdings::{self, GameSet, View};
use crate::index::{self, Columns};
use crate::record::{NewGame, Preparer};
use crate::{Error, Library, Result, collections, removal, twins, valid_name};

impl Library {
    /// A game that some collection holds, and what `reader` can do with it. The number of an
    /// analysis that has since been saved under another opens that one.
    pub fn open_game(&self, reader: Owner, LibraryId(id): LibraryId) -> Result<Opened> {
        self.read(|db| {
            let stored = match Stored::load(db, reader, id)? {
                None => Stored::load(db, reader, games::successor(db, id)?.unwrap_or(id))?,
                stored => stored,
            };
            stored.ok_or(Error::NoSuchGame)?.open(db, reader)
        })
    }

    /// The reader's copy of a game played here, or else its record if a collection holds that.
    pub fn open_played(&self, reader: Owner, played: GameId) -> Result<Option<Opened>> {
        self.read(|db| {
            let open = |id: Option<u32>| {
                let stored = id.map(|id| Stored::load(db, reader, id)).transpose()?.flatten();
                stored.map(|stored| stored.open(db, reader)).transpose()
            };
            let record = open(games::played(db, played)?)?;
            let copy = open(record.as_ref().and_then(|record| record.my_copy).map(|id| id.0))?;
            Ok(copy.or(record))
        })
    }

    /// Saves a game that was edited from `base`. It takes the place of the owner's own game, unless
    /// that has changed since or is a finished game whose moves differ. Otherwise it goes into the
    /// owner's `collection`, which is created if need be.
    pub fn save_notes(
        &self,
        owner: Owner,
        game: &PgnGame,
        base: Option<&Edition>,
        collection: &str,
    ) -> Result<Saved> {
        let (collection, pgn) = (valid_name(collection)?, game.to_pgn());
        let game = Preparer::new().prepare(game);
        let digest = game.notes_digest();
        self.write(|db| {
            self.room(db, owner)?.check(game.stored_bytes())?;
            let old = base.map(|base| Stored::load(db, owner, base.game.0)).transpose()?.flatten();
            let kept = match &old {
                Some(old) if old.mine.is_empty() => Kept::Apart,
                Some(old) if base != Some(&old.edition) => Kept::BesideNewer,
                Some(old) if old.may_become(&game) => Kept::InPlace,
                _ => Kept::Apart,
            };
            let id = match old {
                Some(old) if kept == Kept::InPlace => old.replace(db, owner, game, &pgn)?,
                _ => {
                    let id = add(db, game)?;
                    let listed = collections::find_or_create(db, owner, Some(collection))?;
                    holdings::add(db, listed, &GameSet::from([id]))?;
                    id
                }
            };
            Ok(Saved { edition: edition(id, digest), kept })
        })
    }
}

fn edition(id: u32, digest: Option<i64>) -> Edition {
    let notes = digest.map(|digest| format!("{digest:x}")).unwrap_or_default();
    Edition { game: LibraryId(id), notes }
}

/// As they are written, tags are in one order and unknown ones are spelt out.
fn tag_section(pgn: &str) -> Option<&str> {
    pgn.split("\n\n").next()
}

/// A game that is held, and how it stands to one owner.
struct Stored {
    id: u32,
    edition: Edition,
    pgn: String,
    /// As an import would see it.
    game: NewGame,
    /// The owner's collections that hold it. None for a game played here, whose record is final.
    mine: Vec<CollectionId>,
}

impl Stored {
    fn load(db: &Connection, owner: Owner, id: u32) -> Result<Option<Self>> {
        if !holdings::load(db, None, View::Held)?.contains(id) {
            return Ok(None);
        }
        let pgn = games::pgn(db, id)?;
        let read = pgn::read_exported(&pgn).or(Err(Error::Damaged("a game")))?;
        let game = Preparer::new().prepare(&read);
        let (digest, is_played) = (games::notes_digest(db, id)?, games::is_played(db, id)?);
        let mine = if is_played { Vec::new() } else { holders(db, id, |other| other == owner)? };
        Ok(Some(Self { id, edition: edition(id, digest), pgn, game, mine }))
    }

    fn open(self, db: &Connection, reader: Owner) -> Result<Opened> {
        let is_mine = !self.mine.is_empty();
        let my_copy = if is_mine { None } else { self.latest_copy(db, reader)? };
        Ok(Opened {
            pgn: self.pgn,
            edition: Some(self.edition),
            is_mine,
            my_copy,
            ..Opened::default()
        })
    }

    fn latest_copy(&self, db: &Connection, owner: Owner) -> Result<Option<LibraryId>> {
        for id in twins::annotated_after(db, self.id)? {
            if !holders(db, id, |other| other == owner)?.is_empty() {
                return Ok(Some(LibraryId(id)));
            }
        }
        Ok(None)
    }

    /// An analysis can grow and change. A finished game stays the game that it was.
    fn may_become(&self, game: &NewGame) -> bool {
        self.game.record.result == GameResult::Unknown || self.game.fingerprint == game.fingerprint
    }

    fn replace(self, db: &Connection, owner: Owner, game: NewGame, pgn: &str) -> Result<u32> {
        let has_same_record =
            self.game.fingerprint == game.fingerprint && tag_section(&self.pgn) == tag_section(pgn);
        let id = if has_same_record && !self.is_shared(db, owner)? {
            self.overwrite(db, &game)?;
            self.id
        } else {
            add(db, game)?
        };
        // Also where the row stays: which of two twins is listed depends on their notes.
        for &collection in &self.mine {
            holdings::add(db, collection, &GameSet::from([id]))?;
        }
        if id != self.id {
            games::set_successor(db, self.id, id)?;
            let old = |&collection| (collection, GameSet::from([self.id]));
            removal::take_replaced(db, owner, &self.mine.iter().map(old).collect::<Vec<_>>())?;
        }
        Ok(id)
    }

    /// Whether anyone else holds the row, or could get it back by undoing a removal.
    fn is_shared(&self, db: &Connection, owner: Owner) -> Result<bool> {
        Ok(removal::restorable(db, owner, false)?.contains(self.id)
            || !holders(db, self.id, |other| other != owner)?.is_empty())
    }

    fn overwrite(&self, db: &Connection, game: &NewGame) -> Result<()> {
        let (digest, pgn) =
            (game.notes_digest(), game.notes.as_ref().map(|notes| &notes.packed_pgn));
        db.execute(
            "UPDATE game SET notes_digest = ?, pgn = ? WHERE id = ?",
            params![digest, pgn, self.id],
        )?;
        db.execute("UPDATE twin SET notes_digest = ? WHERE game_id = ?", params![digest, self.id])?;
        let mut segments = index::segments(db)?.into_iter();
        let segment = segments.find(|segment| segment.ids().contains(&self.id));
        segment.map_or(Ok(()), |segment| {
            Columns::new(db, segment).set_size(self.id, game.stored_bytes())
        })
    }
}

/// Gives the game a row, unless one says exactly the same.
fn add(db: &Connection, game: NewGame) -> Result<u32> {
    let mut duplicates = Duplicates::find(db, slice::from_ref(&game))?;
    let mut batch = Batch::new(db)?;
    let (id, _) =
        batch.add_imported(game, &mut duplicates, &holdings::load(db, None, View::Held)?)?;
    batch.finish().map(|()| id)
}

/// The named collections that hold a game, among those of the owners who are wanted.
fn holders(db: &Connection, id: u32, wanted: impl Fn(Owner) -> bool) -> Result<Vec<CollectionId>> {
    let mut found = Vec::new();
    for collection in collections::all(db)? {
        if wanted(collection.owner)
            && collection.kind != CollectionKind::Played
            && holdings::load(db, Some(collection.id), View::Held)?.contains(id)
        {
            found.push(collection.id);
        }
    }
    Ok(found)
}
