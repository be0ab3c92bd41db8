//! Where a review spends its nodes: a quick pass over everything, then deeper ones where a label
//! is most likely to change.

use std::num::NonZeroU8;

use rules::review::{Label, Score};

use crate::study::Study;

/// For each of the two moves compared in training.
pub const TRIAL_NODES: u64 = 150_000;
const QUICK_NODES: u64 = 15_000;

/// In order. They come to about 90,000 nodes a position at most.
pub const PASSES: [Pass; 5] = [
    Pass { aim: Aim::Everything, nodes: QUICK_NODES, share: 18 },
    Pass { aim: Aim::Doubts { percent: 40 }, nodes: 80_000, share: 36 },
    Pass { aim: Aim::Doubts { percent: 12 }, nodes: 250_000, share: 34 },
    Pass { aim: Aim::RunnerUp, nodes: 12_000, share: 5 },
    Pass { aim: Aim::RunnerUp, nodes: 60_000, share: 7 },
];

/// A position in less doubt than this is left alone, even with nodes to spare.
const SETTLED: f64 = 0.1;

/// One search each, backwards, of some of a game's positions.
#[derive(Debug)]
pub struct Pass {
    pub aim: Aim,
    pub nodes: u64,
    /// Its usual percentage of a review's time.
    pub share: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Everything,
    /// The positions most in doubt, up to this percentage of all.
    Doubts {
        percent: usize,
    },
    /// The second best move, wherever a move may yet be great, brilliant or a puzzle.
    RunnerUp,
}

impl Pass {
    pub fn variations(&self) -> NonZeroU8 {
        NonZeroU8::MIN.saturating_add((self.aim == Aim::RunnerUp).into())
    }

    /// The positions to search, in the game's order.
    pub fn choose(&self, study: &Study) -> Vec<usize> {
        let all = 0..study.positions();
        let shallower = all.clone().filter(|&at| study.nodes(at) < self.nodes);
        match self.aim {
            Aim::Everything => shallower.collect(),
            Aim::Doubts { percent } => {
                let doubts = shallower.map(|at| (at, doubt_around(study, at)));
                let mut doubts: Vec<_> = doubts.filter(|&(_, doubt)| doubt > SETTLED).collect();
                doubts.sort_by(|a, b| b.1.total_cmp(&a.1));
                doubts.truncate((study.positions() * percent).div_ceil(100));
                doubts.sort_by_key(|&(at, _)| at);
                doubts.into_iter().map(|(at, _)| at).collect()
            }
            Aim::RunnerUp => all
                .filter(|&at| {
                    study.evidence(at).is_some_and(|it| it.may_stand_out(study.is_book(at)))
                })
                .collect(),
        }
    }
}

/// A position's score decides the labels of the moves into it and out of it.
fn doubt_around(study: &Study, at: usize) -> f64 {
    [at.checked_sub(1), Some(at)]
        .into_iter()
        .flatten()
        .filter_map(|index| doubt(study, index))
        .sum()
}

/// Roughly the chance that deeper searches would change what is said about a move.
fn doubt(study: &Study, index: usize) -> Option<f64> {
    let evidence = study.evidence(index)?;
    let [before, after] = evidence.scores();
    let nodes = [study.nodes(index), study.nodes(index + 1)];
    let error = Label::of_error(before, after);
    let (Score::Centipawns(_), Score::Centipawns(_)) = (before, after) else {
        // The mate may be there on both sides of the move, and seen on only one.
        return Some(if error.is_some() { 0.5 } else { 0.0 });
    };

    // A move cannot gain, so one that seems to shows a wrong score, as a loss of that size may.
    let swing = (before.win_percent() - after.win_percent()).abs();
    let margin =
        Label::THRESHOLDS.iter().map(|(_, at)| (swing - at).abs()).fold(f64::MAX, f64::min);
    let spread = noise(before, nodes[0]).hypot(noise(after, nodes[1])) + swing / 10.0;
    // An engine's errors have a heavy tail.
    let crossing = 1.0 / (1.0 + (margin / spread).powi(2));
    let is_expected = evidence.is_engines_move() && error.is_none();
    let needs_lines = error.is_some_and(Label::is_serious) && nodes.contains(&QUICK_NODES);
    Some(crossing * if is_expected { 0.3 } else { 1.0 } + if needs_lines { 0.4 } else { 0.0 })
}

/// How far off a score may be, in points of win%: a fifth of a pawn and an eighth of itself after
/// the quick pass, halving with every sixteen times the nodes.
fn noise(score: Score, nodes: u64) -> f64 {
    let size = score.capped().abs();
    let off = f64::from(20 + size / 8) * (QUICK_NODES as f64 / nodes as f64).powf(0.25);
    let [low, high] = [-off, off].map(|off| Score::Centipawns(size + off as i32).win_percent());
    ((high - low) / 2.0).max(0.1)
}
