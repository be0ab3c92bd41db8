//! How a level that uses Stockfish picks among the moves that it reports.
//!
//! Stockfish's own `Skill Level` and search depths mean something else in each version. A number of
//! nodes and a loss in pawns mean much the same in all.

use std::num::NonZeroU8;

use fastrand::Rng;
use rules::Move;

use crate::{Score, Variation};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Choosing {
    /// How many of the best moves are considered.
    pub candidates: NonZeroU8,
    /// The loss, in centipawns, that makes a move half as likely as the best.
    pub halving: u16,
}

impl Choosing {
    pub const BEST: Self = Self::among(1, 1);
    /// Varies an opening at next to no cost.
    pub const NEAR_EQUAL: Self = Self::among(3, 8);

    pub const fn among(candidates: u8, halving: u16) -> Self {
        Self { candidates: NonZeroU8::new(candidates).expect("there is a candidate"), halving }
    }

    /// `variations` are best first. A mate that is seen is played, and one that can be avoided is.
    pub fn pick(self, variations: &[Variation], dice: &mut Rng) -> Move {
        let weight = |variation: &Variation| match (variations[0].score, variation.score) {
            (Score::Centipawns(best), Score::Centipawns(own)) => {
                0.5_f64.powf(f64::from(best.saturating_sub(own).max(0)) / f64::from(self.halving))
            }
            _ => 0.0,
        };
        let mut left = dice.f64() * variations.iter().map(weight).sum::<f64>();
        let chosen = variations.iter().find(|variation| {
            left -= weight(variation);
            left < 0.0
        });
        chosen.unwrap_or(&variations[0]).moves[0]
    }
}

#[cfg(test)]
mod tests {
    use rules::{Position, Rules};

    use super::*;

    /// How often each move is picked, out of 7,000.
    fn shares(scores: [Score; 3]) -> [usize; 3] {
        let moves = Position::default().legal_moves();
        let variations =
            [0, 1, 2].map(|n| Variation { depth: 1, score: scores[n], moves: vec![moves[n]] });
        let mut dice = Rng::with_seed(1);
        let picks: Vec<_> =
            (0..7000).map(|_| Choosing::among(3, 50).pick(&variations, &mut dice)).collect();
        [0, 1, 2].map(|n| picks.iter().filter(|&&pick| pick == moves[n]).count())
    }

    #[test]
    fn each_halving_of_loss_halves_a_moves_chance_and_mates_are_never_gambled_with() {
        let thousands =
            shares([30, -20, -70].map(Score::Centipawns)).map(|count| (count + 200) / 1000);
        assert_eq!(thousands, [4, 2, 1]);
        assert_eq!(
            shares([Score::Mates(2), Score::Mates(5), Score::Centipawns(900)]),
            [7000, 0, 0]
        );
        assert_eq!(
            shares([Score::Centipawns(-900), Score::Mated(3), Score::Mated(1)]),
            [7000, 0, 0]
        );
    }
}
