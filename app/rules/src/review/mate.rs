//! Short mates, found by trying every move and every defence. An engine's mate is a mate, but often
//! not the shortest.

use crate::{Line, Move, Rules};

/// A missed mate as short as this is always told, and before anything else.
pub const PLAIN: u32 = 2;
/// The positions that one proof may visit, which takes some tens of milliseconds.
const BUDGET: u32 = 200_000;

/// The search was too large to finish.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unknown;

/// The shortest mate by the side to move in at most `moves`, against the defence that lasts longest.
pub fn shortest(line: &Line, moves: u32) -> Result<Option<Vec<Move>>, Unknown> {
    let mut proof = Proof { line: line.clone(), budget: BUDGET };
    let mut mate = Vec::new();
    let Some((mut first, mut left)) = proof.quickest(moves)? else { return Ok(None) };
    // Spelling the mate out visits again much of what has just been proved.
    proof.budget = u32::MAX;
    loop {
        mate.push(first);
        proof.line.push(first);
        let mut longest = None;
        for defence in proof.line.position().legal_moves() {
            let answer = proof.after(defence, |proof| proof.quickest(left - 1))?;
            let (next, lasts) = answer.ok_or(Unknown)?;
            if longest.is_none_or(|(_, _, most)| lasts > most) {
                longest = Some((defence, next, lasts));
            }
        }
        let Some((defence, next, lasts)) = longest else { return Ok(Some(mate)) };
        mate.push(defence);
        proof.line.push(defence);
        (first, left) = (next, lasts);
    }
}

/// Whether a move mates in at most `moves`, itself included.
pub fn is_given_by(line: &Line, first: Move, moves: u32) -> Result<bool, Unknown> {
    Proof { line: line.clone(), budget: BUDGET }.after(first, |proof| proof.is_lost(moves - 1))
}

struct Proof {
    line: Line,
    budget: u32,
}

impl Proof {
    fn quickest(&mut self, moves: u32) -> Result<Option<(Move, u32)>, Unknown> {
        for count in 1..=moves {
            if let Some(first) = self.mating_move(count)? {
                return Ok(Some((first, count)));
            }
        }
        Ok(None)
    }

    fn mating_move(&mut self, moves: u32) -> Result<Option<Move>, Unknown> {
        for attempt in self.line.position().legal_moves() {
            if self.after(attempt, |proof| proof.is_lost(moves - 1))? {
                return Ok(Some(attempt));
            }
        }
        Ok(None)
    }

    /// Whether the side to move is mated now or in `moves`, with no draw to claim on the way.
    fn is_lost(&mut self, moves: u32) -> Result<bool, Unknown> {
        let position = self.line.position();
        if moves == 0 {
            return Ok(position.is_check() && position.is_checkmate());
        }
        let mut defences = position.legal_moves();
        if defences.is_empty() {
            return Ok(position.is_check());
        }
        // A capture is the likeliest to hold.
        defences.sort_unstable_by_key(|defence| !defence.is_capture());
        for defence in defences {
            let fails = |proof: &mut Self| {
                Ok(proof.mating_move(moves)?.is_some() && proof.line.claimable_draw().is_none())
            };
            if !self.after(defence, fails)? {
                return Ok(false);
            }
        }
        Ok(self.line.claimable_draw().is_none())
    }

    fn after<T>(
        &mut self,
        legal: Move,
        look: impl FnOnce(&mut Self) -> Result<T, Unknown>,
    ) -> Result<T, Unknown> {
        self.budget = self.budget.checked_sub(1).ok_or(Unknown)?;
        let plies = self.line.plies().len();
        self.line.push(legal);
        let found = look(self);
        self.line.truncate(plies);
        found
    }
}
