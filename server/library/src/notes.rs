//! Opening a game to annotate it or correct its tags, and saving it.

use app::GameId;
use app::analysis::{Edition, Kept, Opened, Saved};
use app::library::{LibraryId, Owner};
use rules::GameResult;
use rules::pgn::PgnGame;
use rusqlite::Connection;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::edits::{self, Holders};
use crate::holdings::{self, GameSet, View};
use crate::record::{Preparer, Record, result_code};
use crate::{Error, Library, Result, collections, games, twins, valid_name};

impl Library {
    /// A game that some collection holds, and what `reader` can do with it. A number that an edit has
    /// replaced opens the edited game: for its editor at once, and for all once nobody holds the old.
    pub fn open_game(&self, reader: Owner, LibraryId(id): LibraryId) -> Result<Opened> {
        self.read(|db| {
            let (holders, held) =
                (Holders::load(db, reader)?, holdings::load(db, None, View::Held)?);
            let versions: Vec<_> = [id].into_iter().chain(games::successors(db, id)?).collect();
            let own = holders.editable(db, &versions.iter().collect())?;
            let first_in =
                |games: &GameSet| versions.iter().copied().find(|&id| games.contains(id));
            open(db, &holders, first_in(&own).or_else(|| first_in(&held)).ok_or(Error::NoSuchGame)?)
        })
    }

    /// The reader's copy of a game played here, or else its record if a collection holds that.
    pub fn open_played(&self, reader: Owner, played: GameId) -> Result<Option<Opened>> {
        self.read(|db| {
            let (holders, held) =
                (Holders::load(db, reader)?, holdings::load(db, None, View::Held)?);
            let Some(id) = games::played(db, played)?.filter(|&id| held.contains(id)) else {
                return Ok(None);
            };
            open(db, &holders, latest_copy(db, &holders, id)?.unwrap_or(id)).map(Some)
        })
    }

    /// Saves a game that was edited from `base`. It takes the place of the owner's own game, unless
    /// that has changed since or is a finished game and this is another. Otherwise it goes into the
    /// owner's `collection`, which is created if need be.
    pub fn save_notes(
        &self,
        owner: Owner,
        game: &PgnGame,
        base: Option<&Edition>,
        collection: &str,
    ) -> Result<Saved> {
        self.store_edit(owner, game, base, collection, false)
    }

    /// Like [`Self::save_notes`], but other players, another date or another result do not make it another game.
    pub fn save_tags(
        &self,
        owner: Owner,
        game: &PgnGame,
        base: Option<&Edition>,
        collection: &str,
    ) -> Result<Saved> {
        self.store_edit(owner, game, base, collection, true)
    }

    fn store_edit(
        &self,
        owner: Owner,
        game: &PgnGame,
        base: Option<&Edition>,
        collection: &str,
        retags: bool,
    ) -> Result<Saved> {
        let (collection, game) = (valid_name(collection)?, Preparer::new().prepare(game));
        self.write(|db| {
            self.room(db, owner)?.check(game.stored_bytes())?;
            let holders = Holders::load(db, owner)?;
            let mut kept = Kept::Apart;
            if let Some(base @ &Edition { game: LibraryId(id), .. }) = base
                && holders.can_edit(db, id)?
            {
                let (old, now) = (games::record(db, id)?, edition(db, id)?);
                let has_same_moves =
                    (&old.start, &old.moves) == (&game.record.start, &game.record.moves);
                if base.notes != now.notes || base.tags.is_some() && base.tags != now.tags {
                    kept = Kept::BesideNewer;
                // An analysis can grow and change. A finished game stays the game that it was.
                } else if has_same_moves
                    && (retags || games::fingerprint(db, id)? == game.fingerprint)
                    || old.result == GameResult::Unknown
                {
                    let store = if has_same_moves { Holders::rewrite } else { Holders::supersede };
                    let id = store(&holders, db, vec![(id, game)])?.remove(&id).unwrap_or(id);
                    return Ok(Saved { edition: edition(db, id)?, kept: Kept::InPlace });
                }
            }
            let id = edits::add(db, vec![game])?[0];
            let listed = collections::find_or_create(db, owner, Some(collection))?;
            holdings::add(db, listed, &GameSet::from([id]))?;
            Ok(Saved { edition: edition(db, id)?, kept })
        })
    }
}

fn edition(db: &Connection, id: u32) -> Result<Edition> {
    let notes =
        games::notes_digest(db, id)?.map(|digest| format!("{digest:x}")).unwrap_or_default();
    let Record { tags, result, .. } = games::record(db, id)?;
    let tags = xxh3_64_with_seed(&tags.0, result_code(result).into());
    Ok(Edition { game: LibraryId(id), notes, tags: Some(format!("{tags:x}")) })
}

fn open(db: &Connection, holders: &Holders, id: u32) -> Result<Opened> {
    let is_mine = holders.can_edit(db, id)?;
    let my_copy = if is_mine { None } else { latest_copy(db, holders, id)?.map(LibraryId) };
    let (pgn, edition) = (games::pgn(db, id)?, Some(edition(db, id)?));
    Ok(Opened { pgn, edition, is_mine, my_copy, ..Opened::default() })
}

fn latest_copy(db: &Connection, holders: &Holders, id: u32) -> Result<Option<u32>> {
    let copies = twins::annotated_after(db, id)?.into_iter().collect();
    Ok(holders.editable(db, &copies)?.max())
}
