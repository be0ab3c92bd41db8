//! The built-in engine: a small alpha-beta search that can be given a person's faults.

mod eval;
mod faults;
mod ordering;
mod search;
mod table;

use std::sync::Arc;

use rules::{Line, Move};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::Instant;

pub use self::faults::Faults;
use crate::{EngineError, Limits, Score};

/// The move that a search chose, and how it rates the position for the side to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Verdict {
    pub best: Move,
    pub score: Score,
}

/// Runs searches off the async threads, at most one a core.
#[derive(Debug, Clone)]
pub struct BuiltIn {
    cores: Arc<Semaphore>,
}

impl BuiltIn {
    pub fn new() -> Self {
        Self { cores: Arc::new(Semaphore::new(crate::cores().get())) }
    }

    /// Without a deadline, the same arguments give the same verdict. Dropping the future stops
    /// the search.
    pub async fn search(
        &self,
        line: &Line,
        limits: Limits,
        faults: Faults,
        seed: u64,
    ) -> Result<Verdict, EngineError> {
        let core = Arc::clone(&self.cores).acquire_owned().await.or(Err(EngineError::ShutDown))?;
        let (reply, answer) = oneshot::channel();
        let line = line.clone();
        tokio::task::spawn_blocking(move || {
            let is_late = || limits.deadline.is_some_and(|deadline| Instant::now() >= deadline);
            let must_stop = || reply.is_closed() || is_late();
            let verdict = search::run(&line, limits, faults.seeded(seed), &must_stop);
            drop(core);
            reply.send(verdict).ok();
        });
        answer.await.or(Err(EngineError::ShutDown))?.ok_or(EngineError::NoLegalMove)
    }

    /// Refuses further searches. Those under way are short, and finish.
    pub fn shutdown(&self) {
        self.cores.close();
    }
}
