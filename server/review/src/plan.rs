//! Where a review spends its nodes: a quick pass over everything, then a deep one wherever a label
//! could still change.

use std::num::NonZeroU8;
use std::time::Duration;

use rules::review::{Evidence, Label, Score, is_as_good};

use crate::pace::Pace;
use crate::study::Study;

/// For each of the two moves compared in training.
pub const TRIAL_NODES: u64 = 150_000;
const QUICK_NODES: u64 = 15_000;
/// The engines' time for each position of the game, up to the end of the deep pass. On two engines
/// that is under ten seconds for 45 moves.
const TIME_A_POSITION: Duration = Duration::from_millis(215);
/// However slow the machine, the deep pass has this many nodes for each position of the game.
const LEAST_DEEP_BUDGET: u64 = 40_000;
/// A shorter game has as much in all as one of 45 moves.
const LEAST_POSITIONS: usize = 91;
const MOST_DEEP_NODES: u64 = 400_000;
const SCREENING_NODES: u64 = 8_000;
const CONFIRMING_NODES: u64 = 40_000;

/// A position in less doubt than this keeps its quick score.
const SETTLED: f64 = 0.4;
/// The size of score, in centipawns, from which a deeper search often finds a mate.
const LOPSIDED: i32 = 700;

/// One search each, backwards, of some of a game's positions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Quick,
    Deep,
    /// A glance at the second best move, wherever a move could be great, brilliant or an exercise.
    Screening,
    /// A longer look where it still could.
    Confirming,
}

impl Pass {
    /// In order, each with its usual percentage of a review's time.
    pub const ALL: [(Self, usize); 4] =
        [(Self::Quick, 16), (Self::Deep, 76), (Self::Screening, 3), (Self::Confirming, 5)];

    pub const fn seeks_runner_up(self) -> bool {
        matches!(self, Self::Screening | Self::Confirming)
    }

    pub fn variations(self) -> NonZeroU8 {
        NonZeroU8::MIN.saturating_add(self.seeks_runner_up().into())
    }

    /// The positions to search, in the game's order.
    pub fn positions(self, study: &Study) -> Vec<usize> {
        let is_wanted = |&at: &usize| match self {
            Self::Quick => study.nodes(at) == 0,
            Self::Deep => study.nodes(at) == QUICK_NODES && doubt_around(study, at) > SETTLED,
            Self::Screening | Self::Confirming => {
                study.evidence(at).is_some_and(|it| it.may_stand_out(study.is_book(at)))
            }
        };
        (0..study.positions()).filter(is_wanted).collect()
    }

    /// For the next search of a pass that has `count` in all, of which `left` have not ended.
    pub fn nodes(self, study: &Study, pace: &Pace, count: usize, left: usize) -> u64 {
        match self {
            Self::Quick => QUICK_NODES,
            Self::Deep => deep_nodes(study.positions(), pace, count, left),
            Self::Screening => SCREENING_NODES,
            Self::Confirming => CONFIRMING_NODES,
        }
    }
}

fn deep_nodes(positions: usize, pace: &Pace, count: usize, left: usize) -> u64 {
    let positions = positions.max(LEAST_POSITIONS) as u32;
    let least = LEAST_DEEP_BUDGET * u64::from(positions) / count as u64;
    let affordable = pace.nodes_within(TIME_A_POSITION * positions) / left as u64;
    affordable.max(least).min(MOST_DEEP_NODES)
}

/// A position's score decides the labels of the moves into it and out of it.
fn doubt_around(study: &Study, at: usize) -> f64 {
    let moves = at.saturating_sub(1)..=at;
    moves.filter_map(|index| study.evidence(index)).map(|evidence| doubt(&evidence)).sum()
}

/// Roughly the chance that a deep search would change what the quick one says about a move.
fn doubt(evidence: &Evidence) -> f64 {
    let [before, after] = evidence.scores();
    let error = Label::of_error(before, after).filter(|_| !evidence.is_engines_move());
    let is_mate = |score| !matches!(score, Score::Centipawns(_));
    if error.is_some_and(Label::is_serious) {
        // Even if the label is safe, its reason needs good lines.
        return 1.0;
    } else if is_mate(before) && is_mate(after) {
        return 0.0;
    } else if before.capped().abs().max(after.capped().abs()) > LOPSIDED {
        return 0.5;
    }

    // A move cannot gain, so one that seems to shows a wrong score, as a loss of that size may.
    let swing = (before.win_percent() - after.win_percent()).abs();
    let margins = Label::THRESHOLDS.map(|(_, threshold)| (swing - threshold).abs());
    let margin = margins.into_iter().fold(f64::MAX, f64::min);
    let spread = noise(before).hypot(noise(after)) + swing / 10.0;
    // An engine's errors have a heavy tail.
    let crossing = 1.0 / (1.0 + (margin / spread).powi(2));
    let is_expected = evidence.is_engines_move() && is_as_good(before, after);
    if is_expected { 0.3 * crossing } else { crossing }
}

/// How far off a quick score may be, in points of win%: by a fifth of a pawn and an eighth of itself.
fn noise(score: Score) -> f64 {
    let size = score.capped().abs();
    let off = 20 + size / 8;
    let [low, high] = [size - off, size + off].map(|end| Score::Centipawns(end).win_percent());
    (high - low) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_deep_pass_grows_with_the_machines_speed_between_its_limits() {
        let at_speed = |nodes_a_second| {
            let mut pace = Pace::default();
            pace.record(nodes_a_second, Duration::from_secs(1));
            deep_nodes(LEAST_POSITIONS, &pace, 40, 40)
        };
        assert_eq!([at_speed(1_000), at_speed(100_000)], [91_000; 2]);
        assert!((200_000..300_000).contains(&at_speed(500_000)));
        assert_eq!(at_speed(5_000_000), MOST_DEEP_NODES);
    }
}
