//! The maths of reviews, their labels and their reasons.

mod formulas;
mod labels;
mod mates;
mod reasons;

use rookery_rules::notation::read_move;
use rookery_rules::review::{Label, MoveReview, Outlook, Phase, Review, Score, Stage};
use rookery_rules::{Color, Line, Position};

/// The review of a game that has these centipawns for White after each move.
fn scored(centipawns: &[i32]) -> Review {
    let (mut before, mut mover) = (Score::INITIAL, Color::White);
    let reviewed = |&centipawns| {
        let after = Score::Centipawns(centipawns);
        let label = Label::of_error(before.for_side(mover), after.for_side(mover));
        let (label, phase) = (label.unwrap_or(Label::Good), Phase::Opening);
        let one = MoveReview {
            mover,
            phase,
            before,
            after,
            label,
            better: None,
            reason: None,
            merit: None,
        };
        (before, mover) = (after, !mover);
        Some(one)
    };
    let moves = centipawns.iter().map(reviewed).collect();
    Review { engine: "Test".into(), stage: Stage::Final, moves }
}

fn line(start: &Position, moves: &str) -> Line {
    let mut line = Line::new(start.clone());
    for san in moves.split_whitespace() {
        let legal = read_move(line.position(), san);
        line.push(legal.unwrap_or_else(|cause| panic!("{san} in {moves}: {cause}")));
    }
    line
}

fn outlook(position: &Position, moves: &str, score: Score) -> Outlook {
    let line = line(position, moves).moves().map(|(_, legal)| legal).collect();
    Outlook { score, line }
}
