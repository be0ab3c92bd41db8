//! Renaming a player or an event across many games, and undoing that.

use std::collections::BTreeMap;
use std::time::SystemTime;

use app::library::{
    Filter, LibraryFault, MAX_RENAMED, NameKind, Owner, RenamePreview, RenameToken, Renamed,
    Renaming,
};
use rules::pgn::PgnGame;
use rusqlite::{Connection, OptionalExtension, params};

use crate::collections::person;
use crate::edits::Holders;
use crate::holdings::{self, GameSet, View};
use crate::names::identity;
use crate::record::{NewGame, Preparer};
use crate::twins::Twins;
use crate::{Library, Result, UNDO_PERIOD, games, search, unix_millis};

const MAX_NAMES: usize = 50;
const MAX_NAME_CHARS: usize = 255;
const EXAMPLES: usize = 3;
/// Each person can undo so many.
const KEPT: u32 = 10;
/// Of annotated games, unpacked. They are read while other writers wait.
const MAX_TEXT_BYTES: usize = 128 << 20;

impl Library {
    /// What [`Self::rename`] would do. The new name need not be known yet.
    pub fn preview_rename(&self, owner: Owner, renaming: &Renaming) -> Result<RenamePreview> {
        self.read(|db| {
            let named = named(db, renaming)?;
            let own = Holders::load(db, owner)?.editable(db, &named)?;
            let examples = own.iter().take(EXAMPLES).map(|id| games::row(db, id));
            Ok(RenamePreview {
                games: own.len() as u32,
                untouched: (named.len() - own.len()) as u32,
                examples: examples.collect::<Result<_>>()?,
            })
        })
    }

    /// Changes the owner's own games. Anyone else who holds one of them keeps it as it was.
    pub fn rename(&self, owner: Owner, renaming: &Renaming) -> Result<Renamed> {
        let name = renaming.to.trim();
        if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(char::is_control)
        {
            return Err(LibraryFault::BadRenaming.into());
        }
        let (tags, from) = (tags(renaming.kind)?, renaming.from.iter().map(|name| identity(name)));
        let from: Vec<_> = from.collect();
        let named = self.read(|db| named(db, renaming))?;
        self.write(|db| {
            let holders = Holders::load(db, owner)?;
            let (own, mut before) = (holders.editable(db, &named)?, Vec::new());
            let changed = self.retag(db, owner, &own, |id, game| {
                for &tag in tags {
                    let old = game
                        .tags
                        .get(tag)
                        .filter(|&old| old != name && from.contains(&identity(old)));
                    if let Some(old) = old.map(str::to_owned) {
                        game.tags.set(tag, name);
                        before.push((id, tag, old));
                    }
                }
            })?;
            if changed.is_empty() {
                return Err(LibraryFault::NothingToRename.into());
            }
            let games = changed.len() as u32;
            let moved = holders.rewrite_apart(db, changed)?;
            let expires = unix_millis(SystemTime::now() + UNDO_PERIOD);
            db.execute(
                "INSERT INTO renaming VALUES (NULL, ?, ?, ?, ?)",
                params![person(owner), expires, name, games],
            )?;
            let undo = RenameToken(db.last_insert_rowid());
            let mut insert = db.prepare("INSERT OR IGNORE INTO renamed_tag VALUES (?, ?, ?, ?)")?;
            for (id, tag, old) in before {
                insert.execute(params![undo.0, moved.get(&id).unwrap_or(&id), tag, old])?;
            }
            db.execute(
                "DELETE FROM renaming WHERE id IN
                     (SELECT id FROM renaming WHERE owner_id IS ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
                params![person(owner), KEPT],
            )?;
            Ok(Renamed { games, name: name.to_owned(), undo })
        })
    }

    /// What the owner can still undo, newest first.
    pub fn renamings(&self, owner: Owner) -> Result<Vec<Renamed>> {
        self.read(|db| {
            let mut select = db.prepare_cached(
                "SELECT games, name, id FROM renaming
                 WHERE owner_id IS ? AND expires_at > ? ORDER BY id DESC LIMIT ?",
            )?;
            let found = select.query_map(
                params![person(owner), unix_millis(SystemTime::now()), KEPT],
                |row| {
                    Ok(Renamed {
                        games: row.get(0)?,
                        name: row.get(1)?,
                        undo: RenameToken(row.get(2)?),
                    })
                },
            )?;
            Ok(found.collect::<Result<_, _>>()?)
        })
    }

    /// Gives each tag its old value back, unless it has been changed again since.
    pub fn undo_rename(&self, owner: Owner, RenameToken(token): RenameToken) -> Result<()> {
        self.write(|db| {
            let select = "SELECT owner_id, name FROM renaming WHERE id = ? AND expires_at > ?";
            let found =
                db.query_row(select, [token, unix_millis(SystemTime::now())], |row| row.try_into());
            let (renamer, name): (Option<i64>, String) =
                found.optional()?.ok_or(LibraryFault::UndoExpired)?;
            if renamer != person(owner) {
                return Err(LibraryFault::NotOwner.into());
            }
            let mut before: BTreeMap<u32, Vec<(String, String)>> = BTreeMap::new();
            let mut select =
                db.prepare("SELECT game_id, tag, value FROM renamed_tag WHERE renaming_id = ?")?;
            for row in select.query_map([token], |row| row.try_into())? {
                let (id, tag, old): (u32, String, String) = row?;
                for version in games::successors(db, id)?.into_iter().chain([id]) {
                    before.entry(version).or_default().push((tag.clone(), old.clone()));
                }
            }
            let mut later =
                db.prepare("SELECT game_id, tag FROM renamed_tag WHERE renaming_id > ?")?;
            for row in later.query_map([token], |row| row.try_into())? {
                let (id, tag): (u32, String) = row?;
                if before
                    .get(&id)
                    .is_some_and(|tags| tags.iter().any(|(earlier, _)| *earlier == tag))
                {
                    return Err(LibraryFault::RenamedAgain.into());
                }
            }
            let holders = Holders::load(db, owner)?;
            let own = holders.editable(db, &before.keys().collect())?;
            let changed = self.retag(db, owner, &own, |id, game| {
                for (tag, old) in &before[&id] {
                    if game.tags.get(tag) == Some(&name) {
                        game.tags.set(tag, old);
                    }
                }
            })?;
            holders.rewrite_apart(db, changed)?;
            db.execute("DELETE FROM renaming WHERE id = ?", [token])?;
            Ok(())
        })
    }

    /// The games whose tags `change` has changed, ready to be stored.
    fn retag(
        &self,
        db: &Connection,
        owner: Owner,
        games: &GameSet,
        mut change: impl FnMut(u32, &mut PgnGame),
    ) -> Result<Vec<(u32, NewGame)>> {
        if games.len() > MAX_RENAMED.into() {
            return Err(LibraryFault::TooManyToRename.into());
        }
        let (mut room, mut preparer, mut changed) =
            (self.room(db, owner)?, Preparer::new(), Vec::new());
        let mut text_bytes = 0;
        for id in games {
            text_bytes += games::text_bytes(db, id)?;
            if text_bytes > MAX_TEXT_BYTES {
                return Err(LibraryFault::TooManyToRename.into());
            }
            let mut game = games::game(db, id)?;
            let before = game.tags.clone();
            change(id, &mut game);
            // A match's `White` and `Black` are only made from the names on its boards.
            if game.tags != before
                && (game.bughouse.is_none() || game.tags.get("Event") != before.get("Event"))
            {
                let game = preparer.prepare(&game);
                // At worst each needs a row of its own. No game has such a number.
                room.check(game.stored_bytes())?;
                room.charge(u32::MAX - id, game.stored_bytes());
                changed.push((id, game));
            }
        }
        Ok(changed)
    }
}

pub fn purge(db: &Connection, now: i64) -> Result<()> {
    Ok(db.execute("DELETE FROM renaming WHERE expires_at <= ?", [now]).map(drop)?)
}

const fn tags(kind: NameKind) -> Result<&'static [&'static str], LibraryFault> {
    match kind {
        NameKind::Player => Ok(&["White", "Black"]),
        NameKind::Event => Ok(&["Event"]),
        NameKind::Opening => Err(LibraryFault::BadRenaming),
    }
}

/// The selected games that have one of the old names, and their twins that no list shows. Those would
/// turn up as other games if they kept the name.
fn named(db: &Connection, Renaming { selection, kind, from, .. }: &Renaming) -> Result<GameSet> {
    let is_blank = |name: &String| identity(name).is_empty();
    if !(1..=MAX_NAMES).contains(&from.len()) || from.iter().any(is_blank) || tags(*kind).is_err() {
        return Err(LibraryFault::BadRenaming.into());
    }
    let mut with_name = GameSet::new();
    for name in from.iter().map(|name| Filter::exactly(name)) {
        let filter = match kind {
            NameKind::Event => Filter { event: name, ..Filter::default() },
            _ => Filter { player: name, ..Filter::default() },
        };
        with_name |= search::find(db, &filter, View::Held)?;
    }
    let named = search::resolve(db, selection)? & &with_name;
    let within = selection.filter().and_then(|filter| filter.collection);
    let unlisted = with_name - holdings::load(db, within, View::Listed)? - &named;
    let hidden =
        if unlisted.is_empty() { unlisted } else { unlisted & Twins::load(db)?.covered_by(&named) };
    Ok(named | hidden)
}
