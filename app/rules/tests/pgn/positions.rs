//! Games that start from a position, and positions with no game.

use rookery_rules::pgn::{self, Cause};

use crate::{game, movetext};

const FENS: [&str; 3] = [
    "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1",
    "r3k3/8/8/8/8/8/4P3/4K3 b q - 0 1",
    "1K6/1P1k4/8/8/8/8/r7/2R5 w - - 3 60",
];

#[test]
fn each_line_of_a_list_is_a_position() {
    let styles: [fn(usize, &str) -> String; 5] = [
        |_, fen| format!("{fen}\n"),
        |_, fen| format!("{fen}\r\n\r\n"),
        |number, fen| format!("{number}. {fen}\n"),
        |_, fen| format!("Another one\nFEN: {fen}\n"),
        |_, fen| format!("{} ;D1 20\n", fen.replace('/', "\\")),
    ];
    for style in styles {
        let text: String = (1..).zip(FENS).map(|(number, fen)| style(number, fen)).collect();
        let starts = pgn::read(&text).map(|game| game.unwrap().tree.start().fen());
        assert_eq!(starts.collect::<Vec<_>>(), FENS, "{text}");
    }
}

#[test]
fn the_operations_of_epd_are_kept() {
    let read =
        game("7k/8/5K2/8/8/8/8/6Q1 w - - bm Qg7#; am Qg6; id \"Mate; 1\"; c0 \"Easy\"; fmvn 9;");
    let again = game(read.to_pgn());
    let tags = ["BestMove", "AvoidMove", "Event"].map(|name| again.tags.get(name));
    assert_eq!(tags, [Some("Qg7#"), Some("Qg6"), Some("Mate; 1")]);
    assert_eq!(
        (movetext(&again), again.tree.start().fen()),
        ("{Easy} *".into(), FENS[0].replace("0 1", "0 9"))
    );
}

#[test]
fn a_bad_position_is_reported_by_line_and_the_rest_are_read() {
    let text = format!("{}\n8/8/8/8/8/8/8/K7 w - -\n{}", FENS[0], FENS[1]);
    let read: Vec<_> = pgn::read(&text).map(Result::err).collect();
    let [None, Some(error), None] = &read[..] else { panic!("{read:?}") };
    assert!(error.line == 2 && matches!(error.cause, Cause::Fen(_)));
}

#[test]
fn the_first_move_may_be_numbered_one_and_the_rest_as_the_position_is() {
    let game = game(format!("[FEN \"{}\"] 1. Rd1+ Ke7 61. Rd4 Ra1 62. Kc7 *", FENS[2]));
    assert_eq!(
        (movetext(&game), game.warnings),
        ("60. Rd1+ Ke7 61. Rd4 Ra1 62. Kc7 *".into(), vec![])
    );
}
