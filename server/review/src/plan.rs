//! Where a review spends its nodes: a quick pass over everything, a deep one wherever a label could
//! still change, and then whatever confirms the reasons.

use std::num::NonZeroU8;
use std::time::Duration;

use rules::Line;
use rules::review::{Evidence, Label, Question, Score, Topic, is_as_good};

use crate::pace::Pace;
use crate::study::Study;

/// For each of the two moves compared in training.
pub const TRIAL_NODES: u64 = 150_000;
const QUICK_NODES: u64 = 15_000;
const SCREENING_NODES: u64 = 8_000;
const CONFIRMING_NODES: u64 = 40_000;
const THREAT_NODES: u64 = 15_000;

/// On two engines, 45 moves have their deep pass done in about 6 seconds and all in under 10.
const DEEP: Budget =
    Budget { time_a_position: Duration::from_millis(134), least: 60_000, most: 400_000 };
const DEFENCES: Budget =
    Budget { time_a_position: Duration::from_millis(205), least: 80_000, most: 240_000 };
/// A later turn of the defender's gets this part of what the first does.
const LATER_TURN: u64 = 3;
/// How many of the defender's replies are compared.
const REPLIES: NonZeroU8 = NonZeroU8::new(3).unwrap();

/// A position in less doubt than this keeps its quick score.
const SETTLED: f64 = 0.35;
/// The size of score, in centipawns, from which a deeper search often finds a mate.
const LOPSIDED: i32 = 700;

/// The nodes of one search: a share of the time that is left, within limits that hold however slow
/// or fast the machine is.
struct Budget {
    /// The engines' time for each position of the game, up to the end of this pass.
    time_a_position: Duration,
    least: u64,
    most: u64,
}

impl Budget {
    fn nodes(&self, positions: usize, pace: &Pace, share: f64) -> u64 {
        let affordable = pace.nodes_within(self.time_a_position * positions as u32);
        ((affordable as f64 * share) as u64).clamp(self.least, self.most)
    }
}

/// Searches, backwards, of some of a game's positions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Quick,
    Deep,
    /// A glance at the second best move, wherever a move could be great, brilliant or an exercise.
    Screening,
    /// A longer look where it still could.
    Confirming,
    /// What each move's case asks.
    Explaining,
}

pub struct Search {
    pub line: Line,
    pub nodes: u64,
    pub variations: NonZeroU8,
    /// If it answers a case's question.
    pub topic: Option<Topic>,
}

impl Pass {
    /// In order, each with its usual percentage of a review's time.
    pub const ALL: [(Self, usize); 5] = [
        (Self::Quick, 12),
        (Self::Deep, 54),
        (Self::Screening, 2),
        (Self::Confirming, 4),
        (Self::Explaining, 28),
    ];

    pub const fn seeks_runner_up(self) -> bool {
        matches!(self, Self::Screening | Self::Confirming)
    }

    /// The positions to search, in the game's order.
    pub fn positions(self, study: &Study) -> Vec<usize> {
        let is_wanted = |&at: &usize| match self {
            Self::Quick => study.nodes(at) == 0,
            Self::Deep => study.nodes(at) == QUICK_NODES && doubt_around(study, at) > SETTLED,
            Self::Screening | Self::Confirming => {
                study.evidence(at).is_some_and(|it| it.may_stand_out(study.is_book(at)))
            }
            Self::Explaining => study.question(at).is_some(),
        };
        (0..study.positions()).filter(is_wanted).collect()
    }

    /// The next search for one of the pass's positions, if it still needs one. `waiting` are those
    /// that share the time with it.
    pub fn search(
        self,
        study: &Study,
        pace: &Pace,
        at: usize,
        waiting: impl Iterator<Item = usize>,
    ) -> Option<Search> {
        let nodes = match self {
            Self::Quick if study.nodes(at) > 0 => return None,
            Self::Quick => QUICK_NODES,
            Self::Deep => {
                let weight = |at| doubt_around(study, at).clamp(SETTLED, 1.0);
                let share = weight(at) / (weight(at) + waiting.map(weight).sum::<f64>());
                DEEP.nodes(study.positions(), pace, share)
            }
            Self::Screening => SCREENING_NODES,
            Self::Confirming => CONFIRMING_NODES,
            Self::Explaining => {
                // Half of the cases go on to ask as much again.
                let share = 1.0 / (1.5 * (1 + waiting.count()) as f64);
                return Some(answer(
                    study.question(at)?,
                    DEFENCES.nodes(study.positions(), pace, share),
                ));
            }
        };
        let variations = NonZeroU8::MIN.saturating_add(self.seeks_runner_up().into());
        Some(Search { line: study.line_to(at), nodes, variations, topic: None })
    }
}

fn answer(Question { line, topic }: Question, first_turn_nodes: u64) -> Search {
    let (nodes, variations) = match topic {
        Topic::Threat => (THREAT_NODES, NonZeroU8::MIN),
        _ if topic.is_first_defence() => (first_turn_nodes, REPLIES),
        Topic::Defences { .. } => (first_turn_nodes / LATER_TURN, REPLIES),
    };
    Search { line, nodes, variations, topic: Some(topic) }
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
    // Even if a mistake's label is safe, its reason needs good lines.
    let least = if error.is_some_and(Label::is_serious) { 0.4 } else { 0.0 };
    if is_mate(before) && is_mate(after) {
        return least;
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
    if is_expected { 0.3 * crossing } else { crossing.max(least) }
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
            DEEP.nodes(91, &pace, 1.0 / 40.0)
        };
        assert_eq!([at_speed(1_000), at_speed(100_000)], [DEEP.least; 2]);
        assert!((100_000..200_000).contains(&at_speed(500_000)));
        assert_eq!(at_speed(5_000_000), DEEP.most);
    }
}
