//! Adding games: from files, and one at a time as they are played.

mod progress;
mod reading;
mod unpack;

use app::library::{GameProblem, ImportReport, LibraryId, Owner};
use app::{GameId, PersonId};
pub use progress::Progress;
pub use reading::{Reading, read_games};
use rules::pgn::{PgnGame, PositionHash};
use rusqlite::{Connection, TransactionBehavior};
pub use unpack::{Source, has_games_extension};

use crate::duplicates::Duplicates;
use crate::games::{self, Batch, Novelty};
use crate::holdings::{self, GameSet, View};
use crate::moves::PositionKey;
use crate::record::{NewGame, Preparer};
use crate::{Library, Result, collections, index, transaction};

/// Ends a batch early when its games are unusually long.
const MAX_BATCH_WEIGHT: usize = 64 << 20;
/// A batch only appends, so its pages can go to the log while they are in the processor's cache.
const CACHE_KIB: i32 = 2 << 10;
/// Less than a batch. Writing back several at once would delay other files' syncs for longer.
const CHECKPOINT_PAGES: u32 = 256;
const LISTED_ERRORS: usize = 1000;
const LISTED_WARNINGS: usize = 100;
const LEGAL_PARTS_BYTES: usize = 2 << 20;

impl Library {
    /// Imports the games of `source` into the owner's collection of that name, which is created
    /// if need be. They are searchable when it returns.
    ///
    /// Games are committed in batches. Whatever stops an import, the batches before it are whole,
    /// and importing again adds the rest.
    pub fn import(
        &self,
        source: Source,
        owner: Owner,
        collection: &str,
        progress: &Progress,
    ) -> Result<ImportReport> {
        let name = collections::valid_name(collection)?;
        // A connection of its own takes its settings with it when it closes.
        let db = self.connect()?;
        db.pragma_update(None, "cache_size", -CACHE_KIB)?;
        db.pragma_update(None, "wal_autocheckpoint", CHECKPOINT_PAGES)?;
        // A game's only reference is to an opening that its own transaction has just looked up.
        db.pragma_update(None, "foreign_keys", false)?;
        let mut import = Import {
            db,
            owner,
            name,
            progress,
            batch: Vec::new(),
            batch_weight: 0,
            legal_parts_bytes: 0,
            report: ImportReport::default(),
        };
        let converter = || {
            let mut preparer = Preparer::new();
            move |game: &PgnGame, hashes: Vec<u64>| {
                preparer.prepare_keyed(game, hashes.into_iter().map(PositionKey).collect())
            }
        };
        let hash: PositionHash = |position| PositionKey::of(position).0;
        let take = |reading| import.take(reading);
        let unreadable = reading::read_hashing(source, progress, Some(hash), converter, take)?;
        import.commit()?;

        let mut report = ImportReport { unreadable, ..import.report };
        report.cancelled = progress.is_cancelled();
        let is_whole = report.error_count == 0 && report.unreadable.is_empty() && !report.cancelled;
        report.only_game.take_if(|_| !is_whole || report.imported + report.duplicates != 1);
        Ok(report)
    }

    /// Files a finished game among its owners' played games, or the club's if it has no owner.
    /// Calling it again for the same `id` changes nothing, even after the game was removed.
    pub fn add_played(&self, id: GameId, game: &PgnGame, owners: &[PersonId]) -> Result<LibraryId> {
        let game = Preparer::new().prepare(game);
        let mut owners: Vec<_> = owners.iter().copied().map(Owner::Person).collect();
        owners.extend(owners.is_empty().then_some(Owner::Club));
        self.write(|db| {
            if let Some(known) = games::played(db, id)? {
                return Ok(LibraryId(known));
            }
            let mut batch = Batch::new(db)?;
            let added = batch.add_played(id, game)?;
            batch.finish()?;
            for owner in owners {
                let played = collections::find_or_create(db, owner, None)?;
                holdings::add(db, played, &GameSet::from([added]))?;
            }
            Ok(LibraryId(added))
        })
    }
}

struct Import<'a> {
    db: Connection,
    owner: Owner,
    name: &'a str,
    progress: &'a Progress,
    batch: Vec<NewGame>,
    batch_weight: usize,
    legal_parts_bytes: usize,
    report: ImportReport,
}

impl Import<'_> {
    fn take(&mut self, reading: Reading<NewGame>) -> Result<()> {
        match reading {
            Reading::Broken(problem) => self.note(*problem),
            Reading::Game(game, warnings) => {
                self.report.warning_count += warnings.len() as u64;
                let room = LISTED_WARNINGS - self.report.warnings.len();
                self.report.warnings.extend(warnings.into_iter().take(room));
                self.batch_weight += game.weight();
                self.batch.push(game);
            }
        }
        if self.batch.len() == index::MAX_SPAN as usize || self.batch_weight > MAX_BATCH_WEIGHT {
            self.commit()?;
        }
        Ok(())
    }

    fn note(&mut self, mut problem: GameProblem) {
        self.report.error_count += 1;
        if self.report.errors.len() < LISTED_ERRORS {
            problem.legal_part.take_if(|_| self.legal_parts_bytes > LEGAL_PARTS_BYTES);
            self.legal_parts_bytes += problem.legal_part.as_ref().map_or(0, String::len);
            self.report.errors.push(problem);
        }
    }

    fn commit(&mut self) -> Result<()> {
        if self.batch.is_empty() {
            return Ok(());
        }
        let report = &mut self.report;
        let duplicates_before = report.duplicates;
        transaction(&mut self.db, TransactionBehavior::Immediate, |db| {
            // By id after the first batch: the collection may be renamed meanwhile.
            let collection = match report.collection {
                Some(id) => id,
                None => collections::find_or_create(db, self.owner, Some(self.name))?,
            };
            report.collection = Some(collection);
            let mut held = holdings::load(db, None, View::Held)?;
            let mut added = GameSet::new();
            let mut duplicates = Duplicates::find(db, &self.batch)?;
            let mut batch = Batch::new(db)?;
            batch.reserve(self.batch.len());
            for game in self.batch.drain(..) {
                let (id, novelty) = batch.add_imported(game, &mut duplicates, &held)?;
                held.insert(id);
                added.insert(id);
                report.only_game = Some(LibraryId(id));
                report.imported += u64::from(novelty == Novelty::New);
                report.duplicates += u64::from(novelty != Novelty::New);
                report.annotated_duplicates += u64::from(novelty == Novelty::NewAnnotations);
            }
            batch.finish()?;
            holdings::add(db, collection, &added)
        })?;
        self.batch_weight = 0;
        self.progress.update(|state| state.duplicates += report.duplicates - duplicates_before);
        Ok(())
    }
}
