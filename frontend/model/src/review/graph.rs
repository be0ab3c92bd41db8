//! The evaluation graph and the bars of time used. Paths are drawn in a box one unit wide for each
//! ply and 100 high; other places are percentages from the left and the top.

use std::time::Duration;

use rules::Line;
use rules::review::{Phase, Review, Score, phases};

pub fn across(ply: usize, plies: usize) -> f64 {
    100.0 * ply as f64 / plies.max(1) as f64
}

/// The ply nearest to a place, given as a share of the width.
pub fn ply_at(share: f64, plies: usize) -> usize {
    (share.clamp(0.0, 1.0) * plies as f64).round() as usize
}

/// White's chances rise from the bottom.
pub fn down(score: Score) -> f64 {
    100.0 - score.win_percent()
}

/// The runs of moves reviewed so far, each as a shape for White below the curve and as one for
/// Black above it.
pub fn areas(review: &Review) -> [String; 2] {
    let reviewed: Vec<_> = review.reviewed().collect();
    [100, 0].map(|edge| {
        let shape = |run: &[(usize, &rules::review::MoveReview)]| {
            let (start, first) = run[0];
            let curve: String = run
                .iter()
                .map(|(index, one)| format!("L{} {:.1}", index + 1, down(one.after)))
                .collect();
            format!("M{start} {edge}V{:.1}{curve}V{edge}Z", down(first.before))
        };
        reviewed.chunk_by(|a, b| a.0 + 1 == b.0).map(shape).collect()
    })
}

/// Each phase that the game has, with the number of plies that it lasts.
pub fn phase_spans(line: &Line) -> Vec<(Phase, usize)> {
    let phases: Vec<_> = phases(line).collect();
    phases.chunk_by(PartialEq::eq).map(|run| (run[0], run.len())).collect()
}

/// The bars of the side that moves first, and of the other. They grow with the square root of the
/// time, so that one long think does not flatten the rest.
pub fn time_bars(used: &[Option<Duration>]) -> [String; 2] {
    let longest = used.iter().flatten().max().map_or(0.0, Duration::as_secs_f64).max(1.0);
    [0, 1].map(|first| {
        let bar = |(index, used): (usize, &Option<Duration>)| {
            let height = 100.0 * ((*used)?.as_secs_f64() / longest).sqrt();
            Some(format!("M{index}.1 100v-{height:.1}h.8V100Z"))
        };
        used.iter().enumerate().skip(first).step_by(2).filter_map(bar).collect()
    })
}

#[cfg(test)]
mod tests {
    use rules::Color;
    use rules::review::{Label, MoveReview, Stage};

    use super::*;

    #[test]
    fn a_place_and_its_ply_agree() {
        for ply in 0..=81 {
            assert_eq!(ply_at(across(ply, 81) / 100.0, 81), ply);
        }
        assert_eq!([ply_at(-0.2, 9), ply_at(1.3, 9), ply_at(f64::NAN, 9)], [0, 9, 0]);
    }

    #[test]
    fn the_graph_leaves_gaps_for_moves_not_reviewed_yet() {
        let reviewed = Some(MoveReview {
            mover: Color::White,
            phase: Phase::Opening,
            before: Score::DRAW,
            after: Score::Centipawns(300),
            label: Label::Good,
            better: None,
            reason: None,
            merit: None,
        });
        let moves = vec![None, reviewed.clone(), None, reviewed.clone(), reviewed];
        let review =
            Review { engine: String::new(), stage: Stage::Sketching { percent: 9 }, moves };
        assert_eq!(areas(&review)[0], "M1 100V50.0L2 24.9V100ZM3 100V50.0L4 24.9L5 24.9V100Z");
    }

    #[test]
    fn the_longest_think_fills_the_height() {
        let used = [Some(4), None, Some(16), Some(0)].map(|used| used.map(Duration::from_secs));
        let [first, second] = time_bars(&used);
        assert_eq!(first, "M0.1 100v-50.0h.8V100ZM2.1 100v-100.0h.8V100Z");
        assert_eq!(second, "M3.1 100v-0.0h.8V100Z");
    }
}
