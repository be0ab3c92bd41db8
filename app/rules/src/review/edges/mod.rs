//! What a mistake costs when it costs neither mate nor material. Each is something that happens in
//! one of two lines and not in the other.

mod king;
mod pawns;
mod threats;
mod trades;

pub use self::trades::ending;
use super::{Edge, Lapse, Score};
use crate::{Bitboard, Color, Line, Move, Position, Rules};

/// Within this many centipawns a game is level.
const LEVEL: i32 = 50;
/// In how many of the winner's moves a point must come.
const SOON: usize = 3;

pub type Detector = fn(Lines) -> Option<Found>;

/// These are given for an inaccuracy too.
pub const CERTAIN: [(Lapse, Detector); 2] =
    [(Lapse::Allowed, king::castling), (Lapse::Missed, trades::recapture)];

/// In order of precedence. Of those in one list, what the mistake allows is told first.
pub const LESSER: [&[Detector]; 4] = [
    &[
        pawns::passed_pawn,
        threats::mate_threat,
        threats::double_attack,
        king::cover,
        threats::capture,
        king::checks,
        king::castling,
        trades::ending,
    ],
    &[trades::exchange, threats::tempo],
    &[threats::attack, pawns::pawn_break],
    &[trades::bishop_pair, king::walk, threats::activity],
];

/// The winner's line and the other, both from the position before the mistake.
#[derive(Debug, Clone, Copy)]
pub struct Lines<'a> {
    pub line: &'a Line,
    /// The winner's first ply.
    pub first: usize,
    /// The winner's, as is `other_score`.
    pub score: Score,
    pub other: &'a Line,
    pub other_score: Score,
}

#[derive(Debug, Clone, Copy)]
pub struct Found {
    pub edge: Edge,
    /// The plies up to the move that makes the point, and those that show it.
    pub named: usize,
    pub shown: usize,
    /// It is more than what the named moves do, so it must hold against every good defence.
    pub is_forced: bool,
}

impl<'a> Lines<'a> {
    pub fn take_the_same_man(self) -> bool {
        let capture = |line: &Line| {
            let first = line.plies().first()?.played;
            first.is_capture().then(|| (first.to(), first.from()))
        };
        let both = capture(self.line).zip(capture(self.other));
        both.is_some_and(|(one, other)| one.0 == other.0 && one.1 != other.1)
    }

    fn winner(self) -> Color {
        self.line.position_at(self.first).turn()
    }

    fn played(self, index: usize) -> Option<Move> {
        self.line.plies().get(index).map(|ply| ply.played)
    }

    /// The winner's first move and the position after it, unless it soon comes in the other line too.
    fn key(self) -> Option<(Move, &'a Position)> {
        let ply = self.line.plies().get(self.first)?;
        let anyway = self.other.moves().take(4).any(|(_, played)| played == ply.played);
        (!anyway).then_some((ply.played, &ply.after))
    }

    /// For a point that the winner's first move makes.
    const fn at_once(self, edge: Edge, is_forced: bool) -> Found {
        Found { edge, named: self.first + 1, shown: self.first + 2, is_forced }
    }
}

fn pieces(position: &Position) -> Bitboard {
    let board = position.board();
    board.occupied() & !board.pawns() & !board.kings()
}
