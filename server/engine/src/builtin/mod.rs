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

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use rules::{Position, Rules, Variant};

    use super::*;
    use crate::testing::{START, line};

    fn verdict(line: &Line, depth: u8) -> Verdict {
        let limits = Limits { depth: Some(depth), ..Limits::nodes(1_000_000) };
        search::run(line, limits, Faults::NONE.seeded(0), &|| false).unwrap()
    }

    #[test]
    fn mates_are_counted_for_both_sides() {
        let fen = "r6k/6pp/7N/8/8/1Q6/8/6K1 w - - 0 1";
        assert_eq!(verdict(&line(fen, ""), 4).score, Score::Mates(2));
        assert_eq!(verdict(&line(fen, "Qg8"), 4).score, Score::Mated(1));
    }

    #[test]
    fn a_defended_pawn_is_not_taken_even_at_the_shortest_horizon() {
        assert!(!verdict(&line(START, "e4 e5 Qh5 Nc6"), 1).best.is_capture());
    }

    #[test]
    fn a_lost_side_finds_the_repetition() {
        let line = line("6k1/8/8/8/8/8/8/KQ6 w - - 0 1", "Qc1 Kh8 Qb1 Kg8 Qc1 Kh8 Qb1");
        assert_eq!(verdict(&line, 3).score, Score::Centipawns(0));
    }

    #[test]
    fn the_evaluation_favours_neither_colour() {
        let mut dice = Rng::with_seed(1);
        for _ in 0..20 {
            let mut position = Position::default();
            for _ in 0..300 {
                let Some(played) = dice.choice(position.legal_moves()) else { break };
                position = position.after(played);
                let fen = format!(
                    "{} {}",
                    position.board().clone().into_mirrored(),
                    (!position.turn()).char()
                );
                let mirrored = Position::from_fen(&fen, Variant::Standard).unwrap();
                assert_eq!(eval::evaluate(&position), eval::evaluate(&mirrored), "{fen}");
            }
        }
    }

    #[tokio::test]
    async fn dropping_a_search_frees_its_core() {
        let (engine, line) = (BuiltIn { cores: Arc::new(Semaphore::new(1)) }, Line::default());
        tokio::select! {
            biased;
            _ = engine.search(&line, Limits::nodes(u64::MAX), Faults::NONE, 0) => unreachable!(),
            () = tokio::task::yield_now() => assert_eq!(engine.cores.available_permits(), 0),
        }
        assert!(engine.search(&line, Limits::nodes(100), Faults::NONE, 0).await.is_ok());
    }
}
