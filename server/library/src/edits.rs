//! Changing a person's own games without ever changing one that somebody else can see as theirs.
//!
//! A game that nobody else holds is changed in its row, so it keeps its number. Any other gets a new
//! row, which takes the old one's place in the owner's collections and in their orders.

use std::collections::HashMap;

use app::library::{CollectionId, CollectionKind, Owner};
use rusqlite::Connection;

use crate::duplicates::{self, Duplicates};
use crate::games::{self, Batch};
use crate::holdings::{self, GameSet, View};
use crate::record::NewGame;
use crate::{Result, collections, index, order, removal};

/// Who holds what, as one owner sees it.
pub struct Holders {
    owner: Owner,
    /// The owner's named collections.
    mine: Vec<(CollectionId, GameSet)>,
    /// What others hold, or could get back by undoing a removal.
    theirs: GameSet,
}

impl Holders {
    pub fn load(db: &Connection, owner: Owner) -> Result<Self> {
        let (mut mine, mut theirs) = (Vec::new(), removal::restorable(db, owner, false)?);
        for collection in collections::all(db)? {
            let held = holdings::load(db, Some(collection.id), View::Held)?;
            match (collection.owner == owner, collection.kind) {
                (true, CollectionKind::Named(_)) => mine.push((collection.id, held)),
                (true, CollectionKind::Played) => {}
                (false, _) => theirs |= held,
            }
        }
        Ok(Self { owner, mine, theirs })
    }

    /// Those of the games that the owner may change. The record of a game played here is final.
    pub fn editable(&self, db: &Connection, games: &GameSet) -> Result<GameSet> {
        let held = self.mine.iter().fold(GameSet::new(), |all, (_, held)| all | held & games);
        Ok(&held - games::played_among(db, &held)?)
    }

    pub fn can_edit(&self, db: &Connection, id: u32) -> Result<bool> {
        Ok(!self.editable(db, &GameSet::from([id]))?.is_empty())
    }

    /// Stores new versions of editable games, given in the order of their ids, whose moves are as
    /// before. Returns the numbers of those that got new ones, by their old.
    pub fn rewrite(
        &self,
        db: &Connection,
        games: Vec<(u32, NewGame)>,
    ) -> Result<HashMap<u32, u32>> {
        self.supersede(db, self.overwrite_own(db, games)?)
    }

    /// Like [`Self::rewrite`], but no game comes to share a row with another, so each can be changed back.
    pub fn rewrite_apart(
        &self,
        db: &Connection,
        games: Vec<(u32, NewGame)>,
    ) -> Result<HashMap<u32, u32>> {
        let (mut shared, mut moved) = (self.overwrite_own(db, games)?, HashMap::new());
        let fingerprints: Vec<_> = shared.iter().map(|(_, game)| game.fingerprint).collect();
        while !shared.is_empty() {
            let mut batch = Batch::new(db)?;
            for (old, game) in shared.drain(..shared.len().min(index::MAX_SPAN as usize)) {
                moved.insert(old, batch.insert(game)?);
            }
            batch.finish()?;
        }
        relate(db, fingerprints)?;
        self.substitute(db, moved)
    }

    /// Returns the games that others hold too, which are left as they were.
    fn overwrite_own(
        &self,
        db: &Connection,
        games: Vec<(u32, NewGame)>,
    ) -> Result<Vec<(u32, NewGame)>> {
        let (shared, own): (Vec<_>, Vec<_>) =
            games.into_iter().partition(|(id, _)| self.theirs.contains(*id));
        overwrite(db, &own).map(|()| shared)
    }

    /// Like [`Self::rewrite`], but every game gets a row of its own, whatever its moves.
    pub fn supersede(
        &self,
        db: &Connection,
        games: Vec<(u32, NewGame)>,
    ) -> Result<HashMap<u32, u32>> {
        let (old, games): (Vec<_>, Vec<_>) = games.into_iter().unzip();
        let new = add(db, games)?;
        let moved: HashMap<_, _> =
            old.into_iter().zip(new).filter(|(old, new)| old != new).collect();
        self.substitute(db, moved)
    }

    fn substitute(&self, db: &Connection, moved: HashMap<u32, u32>) -> Result<HashMap<u32, u32>> {
        let (left, mut taken) = (moved.keys().collect::<GameSet>(), Vec::new());
        for (collection, held) in &self.mine {
            let gone = held & &left;
            if !gone.is_empty() {
                order::substitute(db, *collection, &moved)?;
                holdings::add(db, *collection, &gone.iter().map(|id| moved[&id]).collect())?;
                taken.push((*collection, gone));
            }
        }
        for (&old, &new) in &moved {
            games::add_successor(db, old, new)?;
        }
        if !taken.is_empty() {
            removal::take_replaced(db, self.owner, &taken)?;
        }
        Ok(moved)
    }
}

/// Changes games in their rows, for all who hold them. They come in the order of their ids.
pub fn overwrite(db: &Connection, games: &[(u32, NewGame)]) -> Result<()> {
    let mut fingerprints = Vec::new();
    for (id, game) in games {
        fingerprints.extend([games::fingerprint(db, *id)?, game.fingerprint]);
        games::overwrite(db, *id, game)?;
    }
    index::patch(db, games)?;
    relate(db, fingerprints)
}

fn relate(db: &Connection, fingerprints: Vec<i64>) -> Result<()> {
    if !fingerprints.is_empty() && duplicates::relate_again(db, fingerprints.into_iter())? {
        holdings::rebuild_all(db)?;
    }
    Ok(())
}

/// Gives each game a row, unless one says exactly the same, and returns their numbers.
pub fn add(db: &Connection, mut games: Vec<NewGame>) -> Result<Vec<u32>> {
    let mut ids = Vec::new();
    while !games.is_empty() {
        let later = games.split_off(games.len().min(index::MAX_SPAN as usize));
        let mut held = holdings::load(db, None, View::Held)?;
        let (mut duplicates, mut batch) = (Duplicates::find(db, &games)?, Batch::new(db)?);
        for game in games {
            let (id, _) = batch.add_imported(game, &mut duplicates, &held)?;
            held.insert(id);
            ids.push(id);
        }
        batch.finish()?;
        games = later;
    }
    Ok(ids)
}
