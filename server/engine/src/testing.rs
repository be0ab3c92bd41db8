//! What the unit tests share.

use rules::shakmaty::san::San;
use rules::{Line, Position, Variant};

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

pub fn line(fen: &str, moves: &str) -> Line {
    let mut line = Line::new(Position::from_fen(fen, Variant::Standard).unwrap());
    for san in moves.split_whitespace() {
        line.push(san.parse::<San>().unwrap().to_move(line.position()).unwrap());
    }
    line
}
