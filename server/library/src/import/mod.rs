//! Adding games: from files, and one at a time as they are played.

mod encoding;
mod escapes;
mod format;
mod joined;
mod meter;
mod progress;
mod reading;
mod rereading;
mod text;
mod unpack;

use std::mem;

use app::library::{GameProblem, ImportReport, LibraryFault, LibraryId, Owner};
use app::{GameId, PersonId};
pub use encoding::Encoding;
pub use format::has_games_extension;
pub use progress::Progress;
pub use reading::{Reading, read_games};
use rules::pgn::{PgnGame, PositionHash};
use rusqlite::{Connection, ErrorCode, TransactionBehavior};
pub use unpack::{Sink, Source, Unpacked, unpack};

use self::rereading::Brought;
use crate::duplicates::{Duplicates, Novelty};
use crate::games::{self, Batch};
use crate::holdings::{self, GameSet, View};
use crate::moves::PositionKey;
use crate::record::{NewGame, Preparer};
use crate::{Error, Library, Result, collections, index, order, transaction};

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
    /// and importing again adds the rest. If the source names its encoding, its games take the place
    /// of those that the owner's earlier imports of the same file brought.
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
            library: self,
            db,
            owner,
            name,
            progress,
            batch: Vec::new(),
            batch_weight: 0,
            legal_parts_bytes: 0,
            games: GameSet::new(),
            added: GameSet::new(),
            report: ImportReport::default(),
        };
        let converter = || {
            let mut preparer = Preparer::new();
            move |game: &PgnGame, hashes: Vec<u64>| {
                preparer.prepare_keyed(game, hashes.into_iter().map(PositionKey).collect())
            }
        };
        let hash: PositionHash = |position| PositionKey::of(position).0;
        let is_rereading = source.encoding.is_some();
        let take = |reading| import.take(reading);
        let outcome = reading::read_hashing(source, progress, Some(hash), converter, take)
            .and_then(|unpacked| import.finish(unpacked, is_rereading));
        let mut report = import.report;
        report.stopped = match outcome {
            Ok(()) => None,
            Err(Error::Refused(fault)) => Some(fault),
            Err(Error::Database(cause))
                if cause.sqlite_error_code() == Some(ErrorCode::DiskFull) =>
            {
                Some(LibraryFault::DiskNearlyFull)
            }
            Err(cause) if report.collection.is_some() => {
                tracing::error!("an import failed: {cause}");
                Some(LibraryFault::StorageFailed)
            }
            Err(cause) => return Err(cause),
        };
        let is_whole = report.error_count == 0 && report.is_complete();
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
    library: &'a Library,
    db: Connection,
    owner: Owner,
    name: &'a str,
    progress: &'a Progress,
    batch: Vec<NewGame>,
    batch_weight: usize,
    legal_parts_bytes: usize,
    /// The games that have been committed, and those of them that were new to the collection.
    games: GameSet,
    added: GameSet,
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

    fn finish(&mut self, unpacked: Unpacked, is_rereading: bool) -> Result<()> {
        let Unpacked { unreadable, skipped, encodings, digests } = unpacked;
        let report = &mut self.report;
        (report.unreadable, report.skipped, report.encodings) = (unreadable, skipped, encodings);
        report.cancelled = self.progress.is_cancelled();
        self.commit()?;
        let is_legacy = is_rereading || !self.report.encodings.is_empty();
        let Some(collection) = self.report.collection.filter(|_| is_legacy) else { return Ok(()) };
        let (games, added) = (mem::take(&mut self.games), mem::take(&mut self.added));
        let file_digest = if self.report.cancelled { digests.start } else { digests.whole };
        let brought = Brought { file_digest, collection, games, added };
        let replaces = is_rereading && !self.report.cancelled;
        self.report.replaced = transaction(&mut self.db, TransactionBehavior::Immediate, |db| {
            let replaced = if replaces {
                rereading::replace(db, self.owner, digests, &brought.games)?
            } else {
                0
            };
            rereading::remember(db, self.owner, &brought).map(|()| replaced)
        })?;
        Ok(())
    }

    /// Stores as much of the batch as there is room for, and fails if that is not all.
    fn commit(&mut self) -> Result<()> {
        if self.batch.is_empty() {
            return Ok(());
        }
        let (mut stored, mut fits) = (Vec::with_capacity(self.batch.len()), Ok(()));
        let (collection, known) =
            transaction(&mut self.db, TransactionBehavior::Immediate, |db| {
                let mut room = self.library.room(db, self.owner)?;
                room.check(self.batch[0].stored_bytes())?;
                // By id after the first batch: the collection may be renamed meanwhile.
                let collection = match self.report.collection {
                    Some(id) => id,
                    None => collections::find_or_create(db, self.owner, Some(self.name))?,
                };
                let known = holdings::load(db, Some(collection), View::Held)?;
                let mut held = holdings::load(db, None, View::Held)?;
                let mut duplicates = Duplicates::find(db, &self.batch)?;
                let mut batch = Batch::new(db)?;
                batch.reserve(self.batch.len());
                for game in self.batch.drain(..) {
                    let bytes = game.stored_bytes();
                    fits = room.check(bytes);
                    if fits.is_err() {
                        break;
                    }
                    let (id, novelty) = batch.add_imported(game, &mut duplicates, &held)?;
                    room.charge(id, bytes);
                    held.insert(id);
                    stored.push((id, novelty));
                }
                batch.finish()?;
                order::append(db, collection, &known, stored.iter().map(|&(id, _)| id))?;
                holdings::add(db, collection, &stored.iter().map(|&(id, _)| id).collect())?;
                Ok((collection, known))
            })?;
        self.batch_weight = 0;
        self.report.collection = Some(collection);
        self.count(&stored, &known);
        Ok(fits?)
    }

    fn count(&mut self, stored: &[(u32, Novelty)], known: &GameSet) {
        let games: GameSet = stored.iter().map(|&(id, _)| id).collect();
        self.added |= &games - known;
        self.games |= games;
        let count = |wanted| stored.iter().filter(|(_, novelty)| *novelty == wanted).count() as u64;
        let (report, duplicates) = (&mut self.report, stored.len() as u64 - count(Novelty::New));
        report.imported += count(Novelty::New);
        report.duplicates += duplicates;
        report.annotated_duplicates += count(Novelty::NewAnnotations);
        report.tagged_duplicates += count(Novelty::NewTags);
        report.only_game = stored.last().map(|&(id, _)| LibraryId(id));
        self.progress.update(|state| state.duplicates += duplicates);
    }
}
