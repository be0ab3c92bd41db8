//! The maths of reviews, their labels and their reasons.

mod formulas;

use rookery_rules::Color;
use rookery_rules::review::{Label, MoveReview, Phase, Review, Score, Stage};

/// The review of a game that has these centipawns for White after each move.
fn scored(centipawns: &[i32]) -> Review {
    let (mut before, mut mover) = (Score::INITIAL, Color::White);
    let reviewed = |&centipawns| {
        let after = Score::Centipawns(centipawns);
        let label = Label::of_error(before.for_side(mover), after.for_side(mover));
        let (label, phase) = (label.unwrap_or(Label::Good), Phase::Opening);
        let one = MoveReview { mover, phase, before, after, label, better: None, reason: None };
        (before, mover) = (after, !mover);
        Some(one)
    };
    let moves = centipawns.iter().map(reviewed).collect();
    Review { engine: "Test".into(), stage: Stage::Final, moves }
}
