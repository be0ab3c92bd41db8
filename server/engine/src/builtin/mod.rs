//! The built-in engine: a small alpha-beta search that can be given a person's faults.

mod budget;
mod drops;
mod eval;
mod faults;
mod ordering;
mod search;
mod transpositions;

use std::sync::Arc;

use rules::{Line, Move, Position};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::Instant;

use self::budget::Budget;
pub use self::drops::Premiums;
pub use self::faults::Faults;
use self::faults::Perception;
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
        perception: Perception,
    ) -> Result<Verdict, EngineError> {
        let line = line.clone();
        let found = self.run(limits, move |budget| search::run(&line, limits, perception, budget));
        found.await?.ok_or(EngineError::NoLegalMove)
    }

    /// A forced mate in at most three moves, if one is found within the limits.
    pub async fn find_mate(
        &self,
        position: &Position,
        limits: Limits,
    ) -> Result<Option<Verdict>, EngineError> {
        let position = position.clone();
        self.run(limits, move |budget| drops::mate::find(&position, budget)).await
    }

    async fn run(
        &self,
        limits: Limits,
        search: impl FnOnce(Budget) -> Option<Verdict> + Send + 'static,
    ) -> Result<Option<Verdict>, EngineError> {
        let core = Arc::clone(&self.cores).acquire_owned().await.or(Err(EngineError::ShutDown))?;
        let (reply, answer) = oneshot::channel();
        tokio::task::spawn_blocking(move || {
            let is_late = || limits.deadline.is_some_and(|deadline| Instant::now() >= deadline);
            let verdict = search(Budget::new(limits.nodes, &|| reply.is_closed() || is_late()));
            drop(core);
            reply.send(verdict).ok();
        });
        answer.await.or(Err(EngineError::ShutDown))
    }

    /// Refuses further searches. Those under way are short, and finish.
    pub fn shutdown(&self) {
        self.cores.close();
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use rules::shakmaty::EnPassantMode;
    use rules::shakmaty::fen::Fen;
    use rules::{Rules, Variant};

    use super::*;
    use crate::testing::{START, line};

    fn verdict(line: &Line, depth: u8) -> Verdict {
        let limits = Limits { depth: Some(depth), ..Limits::nodes(1_000_000) };
        search::run(line, limits, Faults::NONE.seeded(0), Budget::new(limits.nodes, &|| false))
            .unwrap()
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

    #[test]
    fn the_evaluation_with_pockets_favours_neither_colour() {
        let (mut dice, mut position) = (Rng::with_seed(2), Position::initial(Variant::Crazyhouse));
        while let Some(played) =
            dice.choice(position.legal_moves()).filter(|_| position.fullmoves().get() < 200)
        {
            position = position.after(played);
            let setup = position.to_setup(EnPassantMode::Legal).into_mirrored();
            let fen = Fen::try_from_setup(setup).unwrap().to_string();
            let mirrored = Position::from_fen(&fen, Variant::Crazyhouse).unwrap();
            let [one, other] =
                [&position, &mirrored].map(|it| drops::evaluate(it, &Premiums::default()));
            assert_eq!(one, other, "{fen}");
        }
    }

    #[tokio::test]
    async fn dropping_a_search_frees_its_core() {
        let (engine, line) = (BuiltIn { cores: Arc::new(Semaphore::new(1)) }, Line::default());
        tokio::select! {
            biased;
            _ = engine.search(&line, Limits::nodes(u64::MAX), Faults::NONE.seeded(0)) => unreachable!(),
            () = tokio::task::yield_now() => assert_eq!(engine.cores.available_permits(), 0),
        }
        assert!(engine.search(&line, Limits::nodes(100), Faults::NONE.seeded(0)).await.is_ok());
    }
}
