//! What a review says about a move, drawn on the board after it.

use rules::review::{Lapse, MoveReview, Reason};
use rules::tree::{Brush, Shape};

use crate::analysis::lines::arrow;
use crate::shapes::stroke;

/// Red is what the opponent can now do, green what was or is good, and yellow the pattern in either.
pub fn of(reviewed: &MoveReview, shows_answer: bool) -> Vec<Shape> {
    let mut shapes = Vec::new();
    let is_hidden = reviewed.label.is_error() && !shows_answer;
    match &reviewed.reason {
        Some(reason) if reason.lapse == Lapse::Allowed => shapes.extend(point(reason, Brush::Red)),
        Some(reason) if !is_hidden => return point(reason, Brush::Green),
        _ => {}
    }
    let won = reviewed.merit.iter().flat_map(|merit| &merit.reason);
    shapes.extend(
        won.filter(|won| won.lapse == Lapse::Missed).flat_map(|won| point(won, Brush::Green)),
    );
    let better = reviewed.better.iter().filter(|_| reviewed.label.is_error() && shows_answer);
    shapes.extend(better.filter_map(|better| arrow(Brush::Green, *better.line.first()?)));
    shapes
}

/// The winner's moves that the sentence names, and the pattern that the last of them makes.
fn point(reason: &Reason, brush: Brush) -> Vec<Shape> {
    let named = reason.line.iter().skip(reason.lapse.first_ply()).take(reason.key_moves.len());
    let moves = named.step_by(2).filter_map(|&played| arrow(brush, played));
    moves
        .chain(reason.aims().into_iter().map(|(from, to)| stroke(Brush::Yellow, from, to)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shapes::parts;

    fn drawn(lapse: &str, line: &str, shows_answer: bool) -> Vec<String> {
        let json = format!(
            r#"{{"mover":"black","phase":"endgame","before":{{"cp":0}},"after":{{"cp":500}},
            "label":"blunder","better":{{"san":"Kd7","line":["e8d7"],"is_puzzle":false}},
            "reason":{{"lapse":"{lapse}","prize":{{"man":"rook"}},"key_moves":["Nc7+"],"line":{line},
            "tactic":{{"kind":"fork","by":{{"role":"knight","square":"c7"}},
            "targets":[{{"role":"king","square":"e8"}},{{"role":"rook","square":"a8"}}]}}}}}}"#
        );
        let shapes = of(&app::json::from_str(&json).expect("a move's review"), shows_answer);
        let name = |(brush, from, to)| format!("{brush:?} {from}{to}");
        shapes.into_iter().map(parts).map(name).collect()
    }

    #[test]
    fn a_fork_is_drawn_with_its_prongs_and_the_answer_only_when_it_is_asked_for() {
        let allowed = r#"["h7h6","d5c7","e8f7","c7a8"]"#;
        assert_eq!(drawn("allowed", allowed, false), ["Red d5c7", "Yellow c7e8", "Yellow c7a8"]);
        assert_eq!(drawn("allowed", allowed, true)[3..], ["Green e8d7"]);
        let missed = r#"["d5c7","e8f7","c7a8"]"#;
        assert!(drawn("missed", missed, false).is_empty());
        assert_eq!(drawn("missed", missed, true), ["Green d5c7", "Yellow c7e8", "Yellow c7a8"]);
    }
}
