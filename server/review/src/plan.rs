//! Where a review spends its nodes: a quick pass over everything, then a deep one wherever a label
//! could still change.

use std::num::NonZeroU8;

use rules::review::{Evidence, Label, Score, is_as_good};

use crate::study::Study;

/// For each of the two moves compared in training.
pub const TRIAL_NODES: u64 = 150_000;
const QUICK_NODES: u64 = 12_000;
/// The deep pass has this many nodes for each position of the game, and shares them among those
/// in doubt. A shorter game has as many in all as one of 45 moves.
const DEEP_BUDGET: u64 = 60_000;
const LEAST_POSITIONS: usize = 91;
const MOST_DEEP_NODES: u64 = 160_000;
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
    /// A glance at the second best move, wherever a move could be great, brilliant or a puzzle.
    Screening,
    /// A longer look where it still could.
    Confirming,
}

impl Pass {
    /// In order, each with its usual percentage of a review's time.
    pub const ALL: [(Self, usize); 4] =
        [(Self::Quick, 18), (Self::Deep, 70), (Self::Screening, 5), (Self::Confirming, 7)];

    pub const fn seeks_runner_up(self) -> bool {
        matches!(self, Self::Screening | Self::Confirming)
    }

    pub fn variations(self) -> NonZeroU8 {
        NonZeroU8::MIN.saturating_add(self.seeks_runner_up().into())
    }

    /// The positions to search, in the game's order, and the nodes for each.
    pub fn plan(self, study: &Study) -> (Vec<usize>, u64) {
        let is_wanted = |&at: &usize| match self {
            Self::Quick => study.nodes(at) == 0,
            Self::Deep => study.nodes(at) == QUICK_NODES && doubt_around(study, at) > SETTLED,
            Self::Screening | Self::Confirming => {
                study.evidence(at).is_some_and(|it| it.may_stand_out(study.is_book(at)))
            }
        };
        let positions: Vec<_> = (0..study.positions()).filter(is_wanted).collect();
        let nodes = match self {
            Self::Quick => QUICK_NODES,
            Self::Deep => {
                let budget = DEEP_BUDGET * study.positions().max(LEAST_POSITIONS) as u64;
                (budget / positions.len().max(1) as u64).min(MOST_DEEP_NODES)
            }
            Self::Screening => SCREENING_NODES,
            Self::Confirming => CONFIRMING_NODES,
        };
        (positions, nodes)
    }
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
