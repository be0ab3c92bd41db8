//! The task that works through the requests. After every change it compares the reviews that
//! should be running with those that are, and starts or stops the difference.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use app::{Error, Result};
use engine::{Pool, Priority};
use futures::FutureExt;
use review::Reviewer;
use rules::Variant;
use tokio::sync::Notify;
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::sleep;

use super::audience::{Audience, Live};
use super::digest::Digest;
use super::key::Key;
use super::requests::{self, Request};
use super::{evaluations, faults, reports};
use crate::database::{Database, blocking, failure};
use crate::time;

/// Only watched reviews run side by side. More at once would just make each of them slower.
const MAX_RUNNING: usize = 3;
/// The pause after a failure, so that a broken engine or a full disk does not empty the queue,
/// and between looks for a Stockfish that is missing.
const REST: Duration = Duration::from_secs(10);

pub struct Queue {
    pub database: Database,
    pub audience: Audience,
    pub reviewer: Reviewer,
    pool: Pool,
    changed: Notify,
}

impl Queue {
    pub fn new(database: Database, pool: Pool) -> Self {
        let reviewer = Reviewer::new(pool.clone());
        Self { database, audience: Audience::default(), reviewer, pool, changed: Notify::new() }
    }

    pub fn require_engine(&self, variant: Variant) -> Result<()> {
        self.pool.engine_for(variant).map(drop).map_err(faults::of_engine)
    }

    /// A game may wait for Stockfish, but not for Fairy-Stockfish, which many hosts never install.
    pub fn takes(&self, variant: Variant) -> bool {
        !variant.has_drops() || self.require_engine(variant).is_ok()
    }

    /// To be called when the requests for these games, or their viewers, have changed.
    pub fn wake(&self, keys: &[Key]) {
        self.audience.refresh(keys);
        self.changed.notify_one();
    }

    /// Never returns. Dropping it stops the reviews, whose requests stay queued.
    pub async fn run(self: Arc<Self>) {
        let mut running: HashMap<Key, AbortHandle> = HashMap::new();
        let mut jobs = JoinSet::new();
        let mut resting = false;
        loop {
            match self.plan(running.keys().copied().collect()).await {
                Ok(Plan { stop, start }) => {
                    stop.iter().filter_map(|key| running.get(key)).for_each(AbortHandle::abort);
                    for request in start.into_iter().filter(|_| !resting) {
                        let (key, queue) = (request.key, Arc::clone(&self));
                        running.insert(key, jobs.spawn(async move { queue.serve(request).await }));
                    }
                }
                Err(_) => resting = true,
            }
            tokio::select! {
                // Someone has asked for something, so it is worth trying at once.
                () = self.changed.notified() => resting = false,
                () = sleep(REST), if resting => resting = false,
                Some(ended) = jobs.join_next_with_id() => {
                    let (task, fault) = match ended {
                        Ok((task, outcome)) => (task, outcome.err()),
                        Err(stopped) => (stopped.id(), None),
                    };
                    resting |= fault.is_some();
                    for (key, _) in running.extract_if(|_, job| job.id() == task) {
                        self.audience.show(key, fault.clone().map_or(Live::Quiet, Live::Failed));
                    }
                }
            }
        }
    }

    async fn plan(&self, running: Vec<Key>) -> Result<Plan> {
        let watched = self.audience.watched();
        let plan = self.database.read(move |db| {
            let mut plan = Plan::default();
            for &key in &running {
                plan.stop.extend(requests::askers(db, key)?.is_empty().then_some(key));
            }
            for key in watched.into_iter().filter(|key| !running.contains(key)) {
                if running.len() + plan.start.len() < MAX_RUNNING {
                    plan.start.extend(requests::find(db, key)?);
                }
            }
            if running.is_empty() && plan.start.is_empty() {
                plan.start.extend(requests::next(db)?);
            }
            Ok(plan)
        });
        plan.await
    }

    /// Reviews a game and ends the requests for it. One that keeps failing is ended too, or it
    /// would block those behind it.
    async fn serve(&self, Request { key, game }: Request) -> Result<()> {
        let reviewed = async {
            let line = game.read().ok_or_else(|| failure("a queued game is damaged"))?;
            self.require_engine(line.start().variant())?;
            // The first call loads the list of openings.
            let (book, line) =
                blocking(move || Ok((rookery_library::book_plies(&line), line))).await?;
            let priority = || match self.audience.watches(key) {
                true => Priority::AwaitedReview,
                false => Priority::Background,
            };
            let progress = |sketch| self.audience.show(key, Live::Sketch(sketch));
            let recall = move |db: &_| Ok((evaluations::recall(db, &line)?, line));
            let (mut memory, line) = self.database.read(recall).await?;
            let review = self.reviewer.review(&line, book, &mut memory, priority, progress).await;
            let (review, end) = (review.map_err(faults::of_review), line.position().clone());
            review.map(|review| (end, Digest::of(&line, &review), review, memory))
        };
        let panicked = |_| Err(Error::Engine("the review stopped unexpectedly".into()));
        let outcome = match AssertUnwindSafe(reviewed).catch_unwind().await.unwrap_or_else(panicked)
        {
            // Neither is this game's fault.
            Err(away @ (Error::StockfishMissing | Error::Unreachable)) => return Err(away),
            outcome => outcome.inspect_err(|cause| tracing::warn!("A review failed: {cause}")),
        };
        let settled = self.database.write(move |db| {
            match &outcome {
                Ok((end, digest, review, memory)) => {
                    evaluations::keep(db, memory)?;
                    reports::save(db, key, end, review, digest, time::timestamp())?;
                    requests::settle(db, key)?;
                }
                Err(Error::Engine(_)) => requests::postpone(db, key)?,
                Err(_) => requests::settle(db, key)?,
            }
            Ok(outcome.map(drop))
        });
        settled.await?
    }
}

#[derive(Default)]
struct Plan {
    stop: Vec<Key>,
    start: Vec<Request>,
}

#[cfg(test)]
mod tests {
    use app::PersonId;
    use app::analysis::AnalysisFault;
    use engine::PoolConfig;

    use super::super::requests::Lane;
    use super::super::testing::line;
    use super::*;
    use crate::database::schema::{REVIEWS_FILE, REVIEWS_MIGRATIONS};

    #[tokio::test]
    async fn a_request_waits_for_stockfish_but_not_for_fairy_stockfish() {
        let folder = tempfile::tempdir().unwrap();
        let database =
            Database::with_schema(&folder.path().join(REVIEWS_FILE), REVIEWS_MIGRATIONS).unwrap();
        let (engine, fairy) = (Some("/no/such/engine".into()), "/no/such/fairy".into());
        let pool = Pool::new(PoolConfig { engine, fairy, ..PoolConfig::default() });
        let queue = Queue::new(database.clone(), pool);
        for (pgn, fault, waits) in [
            ("[Variant \"Crazyhouse\"]\n\n1. e4 *", AnalysisFault::FairyMissing.into(), false),
            ("1. e4 *", Error::StockfishMissing, true),
        ] {
            let game = line(pgn);
            assert_eq!(queue.takes(game.start().variant()), waits);
            let asked = [Request::of(&game)];
            let add = move |db: &_| requests::add(db, PersonId(1), Lane::Single, &asked);
            database.write(add).await.unwrap();
            assert_eq!(queue.serve(Request::of(&game)).await, Err(fault));
            assert_eq!(database.read(requests::next).await.unwrap().is_some(), waits);
        }
    }
}
