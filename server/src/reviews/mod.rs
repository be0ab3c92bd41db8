//! Reviews: the queue and its results.

mod audience;
mod calls;
pub mod digest;
mod evaluations;
mod expiry;
pub mod faults;
pub mod key;
mod queue;
mod redo;
pub mod reports;
mod requests;
mod retry;
mod routes;
#[cfg(test)]
pub mod testing;

use std::sync::Arc;

use app::library::{LibraryId, Owner};
use app::play::GameInfo;
use app::review::{GameRef, Queued, ReviewFault, ReviewState};
use app::{Error, GameId, PersonId, Result};
use rules::pgn::{self, PgnGame};
use rules::review::Review;
use rules::{GameResult, Line, Variant};
use tokio::task::AbortHandle;

pub use routes::routes;

use crate::database::schema::{REVIEWS_FILE, REVIEWS_MIGRATIONS};
use crate::database::{Database, failure};
use crate::library::{LibraryTurns, fault};
use crate::limits::{Activity, Limits};
use crate::per_person::PerPerson;
use crate::play::{PgnFile, engine_ban, games};
use crate::policy::{Permission, Policy};
use crate::resources::Resources;
use audience::Live;
use key::Key;
use queue::Queue;
use requests::{Added, Lane, Request};

/// Readings of one game at once, and of many games.
const MAX_LOADS: usize = 8;
const MAX_SCANS: usize = 2;
/// Games are read for the queue this many at a time.
const CHUNK: usize = 500;

pub struct Reviews {
    /// `reviews.sqlite`.
    pub database: Database,
    /// `rookery.sqlite`, for people and the games played here.
    club: Database,
    limits: Arc<Limits>,
    policy: Policy,
    queue: Arc<Queue>,
    worker: AbortHandle,
    loads: LibraryTurns,
    /// For readings of many games.
    pub scans: LibraryTurns,
    /// A person looks for one selection at a time, since that may mean reading every game.
    selectors: PerPerson,
}

/// A game that can be reviewed.
pub struct Loaded {
    pub game: PgnGame,
    pub line: Line,
    key: Key,
}

impl Loaded {
    fn variant(&self) -> Variant {
        self.line.start().variant()
    }
}

impl Reviews {
    /// Picks up the requests that the last run left.
    pub async fn start(resources: &Resources) -> Result<Arc<Self>, Box<dyn std::error::Error>> {
        let database =
            Database::with_schema(&resources.data.path().join(REVIEWS_FILE), REVIEWS_MIGRATIONS)?;
        let queue = Arc::new(Queue::new(database.clone(), resources.pool.clone()));
        let scans = LibraryTurns::new(&resources.library, MAX_SCANS);
        tokio::spawn(expiry::run(database.clone(), scans.clone()));
        tokio::spawn(redo::run(Arc::clone(&queue), scans.clone()));
        Ok(Arc::new(Self {
            database,
            club: resources.database.clone(),
            limits: Arc::clone(&resources.limits),
            policy: resources.policy.clone(),
            worker: tokio::spawn(Arc::clone(&queue).run()).abort_handle(),
            queue,
            loads: LibraryTurns::new(&resources.library, MAX_LOADS),
            scans,
            selectors: PerPerson::new(1),
        }))
    }

    /// Durably queues a game that has just ended, for its players. Repeating it does no harm.
    /// Without Stockfish the request waits for one to be installed.
    pub async fn game_ended(&self, info: &GameInfo) -> Result<()> {
        if !self.queue.takes(info.variant) || info.is_between_bots() {
            return Ok(());
        }
        let line = match self.load(GameRef::Played(info.id)).await {
            Err(Error::Review(_)) => return Ok(()),
            loaded => loaded?.line,
        };
        let people: Vec<_> = info.people().collect();
        let request = [Request::of(&line)];
        let key = request[0].key;
        let add = move |db: &_, person| requests::add(db, person, Lane::Single, &request).map(drop);
        self.database.write(move |db| people.into_iter().try_for_each(|one| add(db, one))).await?;
        self.queue.wake(&[key]);
        Ok(())
    }

    /// Gives an heir the requests of `from`, or with none withdraws them. Repeating it does no harm.
    pub async fn hand_over(&self, from: PersonId, heir: Option<PersonId>) -> Result<()> {
        let handed = self.database.write(move |db| {
            heir.map_or(Ok(()), |heir| requests::hand_over(db, from, heir))?;
            requests::withdraw(db, from, None)
        });
        self.queue.wake(&handed.await?);
        Ok(())
    }

    /// Whether there is an engine for games of this kind.
    pub fn takes(&self, variant: Variant) -> bool {
        self.queue.takes(variant)
    }

    /// Stops the reviews that are running. The next start begins them again.
    pub async fn shutdown(&self) {
        self.worker.abort();
    }

    pub async fn load(&self, game: GameRef) -> Result<Loaded> {
        let game = match game {
            GameRef::Played(id) => self.finished(id).await?,
            GameRef::Library(id) => {
                let read = self.loads.try_run(move |library| {
                    let stored = library.game(id).map_err(fault)?;
                    pgn::read_exported(&stored.pgn).map_err(failure)
                });
                read.await?
            }
        };
        let line = review::reviewable(&game.tree).map_err(faults::of_game)?;
        Ok(Loaded { key: Key::of(&line), line, game })
    }

    async fn finished(&self, id: GameId) -> Result<PgnGame> {
        let stored = games::require(&self.club, id).await?;
        if stored.state.ended_at.is_none() {
            engine_ban::refuse_running_game(&self.club, id).await?;
            return Err(ReviewFault::Unfinished.into());
        }
        Ok(PgnFile::of(stored)?.game)
    }

    pub async fn reviewed(&self, game: GameRef) -> Result<(Loaded, Review)> {
        let loaded = self.load(game).await?;
        let key = loaded.key;
        let review = self.database.read(move |db| reports::load(db, key)).await?;
        Ok((loaded, review.ok_or(ReviewFault::NotReviewed)?))
    }

    /// A reviewed game with the review written into it, and into the reader's own notes on a game
    /// played here.
    async fn annotated(&self, reader: PersonId, game: GameRef) -> Result<PgnGame> {
        let (Loaded { game: mut record, key, .. }, review) = self.reviewed(game).await?;
        if let GameRef::Played(id) = game {
            let notes = self.loads.try_run(move |library| {
                let opened = library.open_played(Owner::Person(reader), id).map_err(fault)?;
                opened.map(|opened| pgn::read_exported(&opened.pgn).map_err(failure)).transpose()
            });
            let has_its_moves = |notes: &PgnGame| {
                review::reviewable(&notes.tree).is_ok_and(|line| Key::of(&line) == key)
            };
            if let Some(notes) = notes.await?.filter(has_its_moves) {
                record.tree = notes.tree;
            }
        }
        review::annotate(&mut record, &review);
        Ok(record)
    }

    /// `live` is what the game's audience is shown, for a viewer who has joined it.
    async fn state_of(
        &self,
        viewer: PersonId,
        game: &Loaded,
        live: Option<Live>,
    ) -> Result<ReviewState> {
        let key = game.key;
        let read = move |db: &_| Ok((reports::load(db, key)?, requests::askers(db, key)?));
        let (review, askers) = self.database.read(read).await?;
        // Those who watch a review being redone are not shown the old one, unless that fails.
        let is_redone = !askers.is_empty()
            && matches!(live, Some(Live::Quiet | Live::Sketch(_)))
            && self.queue.require_engine(game.variant()).is_ok();
        if let Some(review) = review.filter(|_| !is_redone) {
            return Ok(ReviewState::Done(review));
        }
        self.queue.require_engine(game.variant())?;
        let mine = askers.contains(&viewer);
        match live.unwrap_or_default() {
            Live::Failed(error) if askers.is_empty() => Err(error),
            _ if askers.is_empty() => Ok(ReviewState::Absent),
            Live::Sketch(sketch) => Ok(ReviewState::Pending { mine, sketch: Some(sketch) }),
            Live::Quiet | Live::Failed(_) => Ok(ReviewState::Pending { mine, sketch: None }),
        }
    }

    /// Has a review of an older method redone, if there is an engine to do it, and returns it.
    async fn renew(&self, game: &Loaded) -> Result<Option<Review>> {
        let (key, has_engine) = (game.key, self.queue.require_engine(game.variant()).is_ok());
        if has_engine && self.database.read(move |db| reports::is_outdated(db, key)).await? {
            let request = Request::of(&game.line);
            return self
                .database
                .write(move |db| {
                    requests::add_redo(db, &request).and_then(|_| reports::load(db, key))
                })
                .await;
        }
        Ok(None)
    }

    /// Counts a request for the engine's time, and refuses it if there is no engine.
    pub fn admit(&self, caller: PersonId, variant: Variant) -> Result<()> {
        self.queue.require_engine(variant)?;
        self.policy.require(caller, Permission::EngineHelp)?;
        self.limits.check(Activity::EngineWork, caller)
    }

    async fn enqueue(&self, person: PersonId, lane: Lane, games: Vec<Request>) -> Result<Added> {
        let added = self.database.write(move |db| requests::add(db, person, lane, &games)).await?;
        self.queue.wake(&added.keys);
        Ok(added)
    }

    /// Queues library games in the order given, until the queue is full.
    pub async fn enqueue_all(&self, person: PersonId, games: Vec<LibraryId>) -> Result<Queued> {
        let mut queued = Queued::default();
        for chunk in games.chunks(CHUNK).map(<[_]>::to_vec) {
            let queue = Arc::clone(&self.queue);
            let read = self.scans.run(move |library| {
                let (mut fit, mut unfit) = (Vec::new(), 0);
                library.outline(&chunk, |game| match review::check(&game.line) {
                    Ok(()) if queue.takes(game.row.variant) => {
                        let is_open = game.row.result == GameResult::Unknown;
                        let open_at = is_open.then(|| game.line.position().clone());
                        fit.push((Request::of(&game.line), open_at));
                    }
                    _ => unfit += 1,
                })?;
                Ok((fit, unfit))
            });
            let (fit, mut unfit) = read.await?;
            let mut allowed = Vec::new();
            for (request, open_at) in fit {
                // A game without a result may be a copy of one that people are still playing.
                let checked = match open_at {
                    Some(at) => engine_ban::refuse_running_position(&self.club, person, &at).await,
                    None => Ok(()),
                };
                match checked {
                    Err(Error::GameRunning) => unfit += 1,
                    checked => allowed.push(checked.map(|()| request)?),
                }
            }
            let added = self.enqueue(person, Lane::Bulk, allowed).await?;
            queued.added += added.keys.len() as u32;
            queued.unreviewable += unfit;
            queued.is_full = added.is_full;
            if added.is_full {
                break;
            }
        }
        Ok(queued)
    }
}
