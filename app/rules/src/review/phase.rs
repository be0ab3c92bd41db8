//! Opening, middlegame and endgame, divided as lichess divides them.

use serde::{Deserialize, Serialize};
use shakmaty::Board;

use crate::{Bitboard, Color, Line, Rules};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    /// The phase that a board looks like, whatever came before.
    pub fn of(board: &Board) -> Self {
        let pieces = (board.occupied() & !board.pawns() & !board.kings()).count();
        let has_left_home = |side: Color| (board.by_color(side) & side.backrank()).count() < 4;
        if pieces <= 6 {
            Self::Endgame
        } else if pieces <= 10
            || Color::ALL.into_iter().any(has_left_home)
            || mixedness(board) > 150
        {
            Self::Middlegame
        } else {
            Self::Opening
        }
    }
}

/// The phase in which each move of a line is played. A game never returns to an earlier one, and
/// one with drops, whose pieces all come back, has no endgame.
pub fn phases(line: &Line) -> impl Iterator<Item = Phase> {
    let last = if line.start().variant().has_drops() { Phase::Middlegame } else { Phase::Endgame };
    line.moves().scan(Phase::Opening, move |reached, (before, _)| {
        *reached = Phase::of(before.board()).clamp(*reached, last);
        Some(*reached)
    })
}

/// How far the armies have advanced into each other, summed over every block of 2×2 squares.
fn mixedness(board: &Board) -> u32 {
    const CORNER_BLOCK: u64 = 0x0303;
    let block = |rank: u32, file: u32| {
        let squares = Bitboard(CORNER_BLOCK << (8 * (rank - 1) + file));
        match ((board.white() & squares).count(), (board.black() & squares).count()) {
            (0, 1) => 1 + rank,
            (0, 2) if rank < 6 => 8 - rank,
            (0, 3 | 4) if rank < 7 => 10 - rank,
            (1, 0) => 9 - rank,
            (1, 1) => 5 + rank.abs_diff(4),
            (1, 2) => 11 - rank,
            (1, 3) => 12 - rank,
            (2, 0) if rank > 2 => rank,
            (2, 1) => 3 + rank,
            (2, 2) => 7,
            (3 | 4, 0) if rank > 1 => 2 + rank,
            (3, 1) => 4 + rank,
            _ => 0,
        }
    };
    (1..=7).flat_map(|rank| (0..7).map(move |file| block(rank, file))).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_have_their_published_mixedness_and_phase() {
        for (board, mixed, phase) in [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", 0, Phase::Opening),
            ("r2qr1k1/pbpnppbp/1p3np1/3p4/2PP4/1P1BPN2/PBQN1PPP/R4RK1", 136, Phase::Middlegame),
            ("1rb3k1/p7/1p1P2p1/2pn1p1p/P1P2R2/7P/2Q3P1/4R1K1", 210, Phase::Endgame),
        ] {
            let board: Board = board.parse().unwrap();
            assert_eq!((mixedness(&board), Phase::of(&board)), (mixed, phase));
        }
    }
}
