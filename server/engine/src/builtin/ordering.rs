//! Alpha-beta cuts off soonest when the best move is tried first.

use std::cmp::Reverse;

use rules::Move;

use super::eval::worth;

/// What a move wins at once, in centipawns.
pub fn gain(candidate: Move) -> i32 {
    candidate.capture().map_or(0, worth) + candidate.promotion().map_or(0, worth)
}

/// How closely a move is examined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Full,
    /// First only asked whether it beats the best so far, in a search shorter by this many plies.
    Scout(u8),
    /// Only if every move before it is mated.
    LastResort,
}

/// Remembers which quiet moves have refuted others in this search.
pub struct Ordering {
    /// By the role that moved and the square it went to. Drops follow the other moves.
    refutations: [[i32; 64]; 12],
}

impl Ordering {
    pub const fn new() -> Self {
        Self { refutations: [[0; 64]; 12] }
    }

    /// The move that was best here before, then the biggest gains by the cheapest pieces, then
    /// the quiet moves with the best record.
    pub fn sort(&self, moves: &mut [Move], remembered: Option<Move>) {
        moves.sort_unstable_by_key(|&candidate| {
            Reverse(match gain(candidate) {
                _ if Some(candidate) == remembered => i32::MAX,
                0 => self.record(candidate),
                gain => i32::MAX / 2 + 16 * gain - worth(candidate.role()),
            })
        });
    }

    pub fn record(&self, candidate: Move) -> i32 {
        self.refutations[row(candidate)][candidate.to().to_usize()]
    }

    pub fn credit(&mut self, refutation: Move, depth: u8) {
        if gain(refutation) == 0 {
            self.refutations[row(refutation)][refutation.to().to_usize()] +=
                i32::from(depth).pow(2);
        }
    }
}

fn row(candidate: Move) -> usize {
    candidate.role() as usize - 1 + 6 * usize::from(candidate.is_put())
}
