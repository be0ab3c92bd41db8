//! What pawns do.

use shakmaty::attacks::pawn_attacks;

use super::{Found, Lines, SOON, pieces};
use crate::review::{Edge, Man};
use crate::{Color, Line, Rank, Role, Rules, Square};

/// A passed pawn's move, to the seventh rank, where it is not taken.
fn advance(line: &Line, index: usize, side: Color) -> Option<Man> {
    let [ply, later @ ..] = line.plies().get(index..)? else { return None };
    let (square, board) = (ply.played.to(), ply.after.board());
    let rank = side.relative_rank(square.rank());
    let is_in_the_way = |other: Square| {
        other.file().distance(square.file()) <= 1 && side.relative_rank(other.rank()) > rank
    };
    let is_passed = !board.by_piece(Role::Pawn.of(!side)).into_iter().any(is_in_the_way);
    let is_taken =
        later.iter().take(4).any(|ply| ply.played.is_capture() && ply.played.to() == square);
    let counts = board.piece_at(square) == Some(Role::Pawn.of(side)) && rank == Rank::Seventh;
    (counts && is_passed && !is_taken).then_some(Man { role: Role::Pawn, square })
}

pub fn passed_pawn(lines: Lines) -> Option<Found> {
    let pawn = advance(lines.line, lines.first, lines.winner())?;
    let anyway = (0..2 * SOON).any(|index| advance(lines.other, index, lines.winner()).is_some());
    (!anyway).then(|| lines.at_once(Edge::PassedPawn(pawn), false))
}

/// With pieces to use the lines, a pawn steps up to where it can take one of the loser's.
pub fn pawn_break(lines: Lines) -> Option<Found> {
    let (played, after) =
        lines.key().filter(|(played, _)| played.role() == Role::Pawn && !played.is_capture())?;
    let met = pawn_attacks(lines.winner(), played.to()) & after.board().pawns() & after.us();
    let pawn = Man::on(after, met.first().filter(|_| pieces(after).count() > 2)?)?;
    Some(lines.at_once(Edge::PawnBreak(pawn), false))
}
