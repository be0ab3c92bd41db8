//! The engine's lines as they are shown.

use rules::review::Score;
use rules::tree::{Brush, Shape};
use rules::{Color, Line, Position, UciMove};

use crate::shapes::stroke;
use crate::sheet::in_sequence;

/// As many of the moves as are legal.
pub fn follow(start: &Position, moves: &[UciMove]) -> Line {
    let mut line = Line::new(start.clone());
    for &uci in moves {
        let Ok(legal) = line.position().judge(uci) else { break };
        line.push(legal);
    }
    line
}

/// A line's moves in notation, as far as they are legal.
pub fn written(start: &Position, moves: &[UciMove]) -> Vec<String> {
    let line = follow(start, moves);
    let moves = line.moves().enumerate();
    moves
        .map(|(index, (before, legal))| in_sequence(before, before.san(legal), index > 0))
        .collect()
}

/// The mark for a move, which for a drop is a ring.
pub fn arrow(brush: Brush, played: UciMove) -> Option<Shape> {
    let to = played.to()?;
    Some(stroke(brush, played.from().unwrap_or(to), to))
}

/// How strongly to draw a line's arrow, from 1 for the best to 0 for one that gives the game away.
/// The scores are White's.
pub fn strength(best: Score, this: Score, mover: Color) -> f64 {
    /// The loss in win percent at which an arrow is not worth drawing.
    const HOPELESS: f64 = 20.0;
    let loss = best.for_side(mover).win_percent() - this.for_side(mover).win_percent();
    (1.0 - loss / HOPELESS).clamp(0.0, 1.0)
}

/// White's score where the rules have ended the game, so that no engine need be asked.
pub fn settled_score(line: &Line) -> Option<Score> {
    let winner = line.forced_ending()?.result.winner();
    Some(winner.map_or(Score::DRAW, |winner| Score::Mates(0).for_side(winner)))
}

/// White's share of the evaluation bar, in percent. Only a mate fills it.
pub fn bar_share(score: Score) -> f64 {
    match score {
        Score::Mates(_) => 100.0,
        Score::Mated(_) => 0.0,
        Score::Centipawns(_) => score.win_percent(),
    }
}

#[cfg(test)]
mod tests {
    use rules::review::Score::Centipawns;

    use super::*;

    fn moves(text: &str) -> Vec<UciMove> {
        text.split(' ').map(|uci| uci.parse().unwrap()).collect()
    }

    #[test]
    fn a_line_is_numbered_from_either_side_and_ends_at_an_illegal_move() {
        let start = Position::default();
        let after_e4 = start.after(start.judge(moves("e2e4")[0]).unwrap());
        assert_eq!(
            written(&after_e4, &moves("e7e5 g1f3 b8c6 a1a8 d2d4")),
            ["1… e5", "2. Nf3", "Nc6"]
        );
    }

    #[test]
    fn a_drop_is_marked_by_a_ring() {
        let ring = Shape::Circle { brush: Brush::Green, square: rules::Square::F7 };
        assert_eq!(arrow(Brush::Green, moves("N@f7")[0]), Some(ring));
    }

    #[test]
    fn an_arrow_fades_with_what_its_move_costs_the_mover() {
        let of = |this| strength(Centipawns(-50), Centipawns(this), Color::Black);
        assert!(of(-50) == 1.0 && (0.5..1.0).contains(&of(0)) && of(300) == 0.0);
    }

    #[test]
    fn a_checkmate_fills_the_bar_for_the_winner() {
        let mut line = Line::default();
        assert_eq!(settled_score(&line), None);
        for attempt in moves("f2f3 e7e5 g2g4 d8h4") {
            line.push(line.position().judge(attempt).unwrap());
        }
        assert_eq!(settled_score(&line).map(bar_share), Some(0.0));
    }
}
