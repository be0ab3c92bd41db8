//! Mates that the rules prove by themselves.

use rookery_rules::review::mate::{Unknown, is_given_by, shortest};
use rookery_rules::{Line, Position, Rules, Variant};

use crate::line;

fn at(fen: &str, moves: &str) -> Line {
    line(&Position::from_fen(fen, Variant::Standard).expect("a legal position"), moves)
}

const ROOK_MATE: &str = "7k/8/5K2/8/8/8/8/6R1 w - - 0 1";

#[test]
fn the_shortest_mate_is_found_and_spelt_out() {
    let mut game = at(ROOK_MATE, "");
    assert_eq!(shortest(&game, 1), Ok(None));
    let mate = shortest(&game, 4).unwrap().unwrap();
    assert_eq!(mate.len(), 3);
    assert_eq!([1, 2].map(|moves| is_given_by(&game, mate[0], moves)), [Ok(false), Ok(true)]);
    mate.into_iter().for_each(|legal| game.push(legal));
    assert!(game.position().is_checkmate());
}

#[test]
fn neither_a_stalemate_nor_a_draw_that_can_be_claimed_is_a_mate() {
    let queen = at("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "Qf7");
    assert_eq!(is_given_by(&at(&queen.start().fen(), ""), queen.plies()[0].played, 2), Ok(false));
    assert_eq!(shortest(&at("7k/8/5K2/8/8/8/8/6R1 w - - 98 90", ""), 2), Ok(None));
}

#[test]
fn a_search_that_is_too_large_says_so() {
    assert_eq!(shortest(&at(&Position::default().fen(), "e4 e5 Nf3 Nc6"), 6), Err(Unknown));
}
