//! An exhaustive search for short mates. The main search passes over most quiet drops, and would
//! miss a mate that begins with one.

use std::cmp::Reverse;

use rules::{Move, Position, Rules};

use super::Threats;
use crate::Score;
use crate::builtin::Verdict;
use crate::builtin::budget::{Budget, Stopped};
use crate::builtin::ordering::Ordering;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Attack {
    ChecksOnly,
    AnyMove,
}

/// Runs of checks are far cheaper to try, and are most mates.
const PASSES: [(Attack, u8); 5] = [
    (Attack::ChecksOnly, 1),
    (Attack::ChecksOnly, 2),
    (Attack::ChecksOnly, 3),
    (Attack::AnyMove, 2),
    (Attack::AnyMove, 3),
];

/// A forced mate in at most three moves, unless there is none or the budget runs out.
pub fn find(position: &Position, budget: Budget) -> Option<Verdict> {
    let mut solver = Solver { budget, successes: [(); 6].map(|()| Ordering::new()) };
    for (attack, moves) in PASSES {
        if let Some(best) = solver.mating_move(position, attack, moves).ok()? {
            return Some(Verdict { best, score: Score::Mates(moves.into()) });
        }
    }
    None
}

struct Solver<'a> {
    budget: Budget<'a>,
    /// By the plies left. What mated or escaped in one line mostly does in the next.
    successes: [Ordering; 6],
}

impl Solver<'_> {
    fn mating_move(
        &mut self,
        position: &Position,
        attack: Attack,
        moves: u8,
    ) -> Result<Option<Move>, Stopped> {
        self.budget.spend()?;
        let (threats, mut candidates) = (Threats::new(position), position.legal_moves());
        let must_check = attack == Attack::ChecksOnly || moves == 1;
        candidates.retain(|&mut candidate| !must_check || threats.may_check(candidate));
        let level = usize::from(2 * moves - 1);
        self.sort(&mut candidates, &threats, level);
        for &candidate in &candidates {
            let after = position.after(candidate);
            if (!must_check || after.is_check()) && self.is_lost(&after, attack, moves - 1)? {
                self.successes[level].credit(candidate, 1);
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    /// Whether the side to move is mated, now or within `moves` more.
    fn is_lost(&mut self, position: &Position, attack: Attack, moves: u8) -> Result<bool, Stopped> {
        self.budget.spend()?;
        if moves == 0 {
            return Ok(position.is_checkmate());
        }
        let (mut replies, level) = (position.legal_moves(), usize::from(2 * moves));
        self.sort(&mut replies, &Threats::new(position), level);
        for &reply in &replies {
            if self.mating_move(&position.after(reply), attack, moves)?.is_none() {
                self.successes[level].credit(reply, 1);
                return Ok(false);
            }
        }
        Ok(!replies.is_empty() || position.is_checkmate())
    }

    /// Checks come first for both sides, as they leave the fewest answers to try.
    fn sort(&self, moves: &mut [Move], threats: &Threats, level: usize) {
        moves.sort_by_cached_key(|&candidate| {
            let record = self.successes[level].record(candidate);
            Reverse((threats.checks(candidate), candidate.is_capture(), record))
        });
    }
}
