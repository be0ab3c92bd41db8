//! Alpha-beta cuts off soonest when the best move is tried first.

use std::cmp::Reverse;

use rules::Move;

use super::eval::worth;

/// What a move wins at once, in centipawns.
pub fn gain(candidate: Move) -> i32 {
    candidate.capture().map_or(0, worth) + candidate.promotion().map_or(0, worth)
}

/// Remembers which quiet moves have refuted others in this search.
pub struct Ordering {
    /// By the role that moved and the square it went to.
    refutations: [[i32; 64]; 6],
}

impl Ordering {
    pub const fn new() -> Self {
        Self { refutations: [[0; 64]; 6] }
    }

    /// The move that was best here before, then the biggest gains by the cheapest pieces, then
    /// the quiet moves with the best record.
    pub fn sort(&self, moves: &mut [Move], remembered: Option<Move>) {
        moves.sort_unstable_by_key(|&candidate| {
            Reverse(match gain(candidate) {
                _ if Some(candidate) == remembered => i32::MAX,
                0 => self.refutations[candidate.role() as usize - 1][candidate.to().to_usize()],
                gain => i32::MAX / 2 + 16 * gain - worth(candidate.role()),
            })
        });
    }

    pub fn credit(&mut self, refutation: Move, depth: u8) {
        if gain(refutation) == 0 {
            self.refutations[refutation.role() as usize - 1][refutation.to().to_usize()] +=
                i32::from(depth).pow(2);
        }
    }
}
