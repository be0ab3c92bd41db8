//! A small opening book, so that no two games need start alike.

use std::sync::LazyLock;

use fastrand::Rng;
use rules::shakmaty::san::San;
use rules::{Line, Move, Position};

/// One opening a line. A move is as likely as the number of lines that play it.
const OPENINGS: &str = include_str!("book.txt");

static BOOK: LazyLock<Vec<Line>> = LazyLock::new(|| OPENINGS.lines().map(parse).collect());

fn parse(opening: &str) -> Line {
    let mut line = Line::default();
    for word in opening.split_whitespace() {
        let legal = word.parse::<San>().ok().and_then(|san| san.to_move(line.position()).ok());
        line.push(legal.expect("the book holds only legal moves"));
    }
    line
}

/// A book move for the position, however it was reached.
pub fn pick(position: &Position, dice: &mut Rng) -> Option<Move> {
    let known = BOOK.iter().flat_map(Line::moves).filter(|(before, _)| *before == position);
    dice.choice(known.map(|(_, played)| played).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::testing::{START, line};

    fn replies(moves: &str) -> HashSet<String> {
        let position = line(START, moves).position().clone();
        let picks = (0..200).filter_map(|seed| pick(&position, &mut Rng::with_seed(seed)));
        picks.map(|played| position.san(played)).collect()
    }

    #[test]
    fn offers_a_choice_in_the_main_openings() {
        for moves in ["", "e4", "d4", "c4", "Nf3", "e4 e5", "e4 c5", "d4 d5", "d4 Nf6"] {
            assert!(replies(moves).len() >= 3, "after {moves}");
        }
    }

    #[test]
    fn follows_transpositions_and_knows_when_it_is_out() {
        assert!(replies("Nf3 Nc6 e4 e5").contains("Bb5"));
        assert!(replies("h4").is_empty());
    }
}
