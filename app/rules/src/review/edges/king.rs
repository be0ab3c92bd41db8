//! The king's safety, and its part in an ending.

use super::{Found, LEVEL, Lines, SOON, pieces};
use crate::review::Edge;
use crate::{Bitboard, Color, File, Line, Move, Position, Rank, Role, Rules, Square};

/// The loser's king moves without castling: as the mistake, or to answer a check or a capture.
pub fn castling(lines: Lines) -> Option<Found> {
    let loser = !lines.winner();
    let forfeit = |line: &Line, within: usize| {
        line.moves().take(within).position(|(before, played)| {
            let could_castle = before.turn() == loser && before.castles().has_color(loser);
            could_castle && played.role() == Role::King && !played.is_castle()
        })
    };
    let at = forfeit(lines.line, lines.first + 2).filter(|_| forfeit(lines.other, 8).is_none())?;
    let position = lines.line.position_at(at + 1);
    let is_driven = lines.line.position_at(at).is_check() || lines.played(at)?.is_capture();
    // Without queens a king is as well off in the middle.
    let matters = (position.board().queens() & position.us()).any() && (at == 0 || is_driven);
    matters.then_some(Found { edge: Edge::Castling, named: at, shown: at + 1, is_forced: at > 0 })
}

/// The pawns of the king's side that stand in front of it, if it is tucked away on a wing.
fn shelter(position: &Position, side: Color) -> Option<usize> {
    let king = position.board().king_of(side)?;
    let is_on_a_wing = !matches!(king.file(), File::D | File::E);
    let is_near = |pawn: Square| pawn.file().distance(king.file()) <= 1 && pawn.distance(king) <= 2;
    let files =
        position.board().by_piece(Role::Pawn.of(side)).into_iter().filter(|&pawn| is_near(pawn));
    let files = files.fold(0_u8, |files, pawn| files | 1 << u32::from(pawn.file()));
    (is_on_a_wing && side.relative_rank(king.rank()) <= Rank::Second)
        .then_some(files.count_ones() as usize)
}

/// A capture takes a pawn from in front of the king, or draws one away, while the winner has a queen.
pub fn cover(lines: Lines) -> Option<Found> {
    let (loser, before) = (!lines.winner(), lines.line.position_at(lines.first));
    let whole = shelter(before, loser)?;
    let is_broken = |line: &Line, plies| {
        shelter(line.position_at(plies), loser).is_some_and(|left| left < whole)
    };
    let index = (lines.first..lines.first + 3).step_by(2).find(|&index| {
        let is_capture = |index| lines.played(index).is_some_and(Move::is_capture);
        is_capture(index)
            && (is_broken(lines.line, index + 1)
                || is_capture(index + 1) && is_broken(lines.line, index + 2))
    })?;
    let after = lines.line.position_at(index + 2);
    let has_queen = after.board().by_piece(Role::Queen.of(!loser)).any();
    let named = if is_broken(lines.line, index + 1) { index + 1 } else { index + 2 };
    (has_queen && !is_broken(lines.other, 2 * SOON + 2)).then_some(Found {
        edge: Edge::Cover,
        named,
        shown: index + 2,
        is_forced: false,
    })
}

/// The winner's first move starts a run of checks that leaves the winner better off.
pub fn checks(lines: Lines) -> Option<Found> {
    let (_, after) = lines.key()?;
    let own = lines.line.plies().iter().skip(lines.first).step_by(2).take(SOON);
    let count = own.filter(|ply| ply.after.is_check()).count();
    let has_force = (pieces(after) & after.them()).more_than_one();
    let is_attack = after.is_check() && count >= 2 && has_force && lines.score.capped() > 2 * LEVEL;
    is_attack.then(|| Found { shown: lines.first + 2 * SOON, ..lines.at_once(Edge::Checks, false) })
}

/// With few pieces left, the winner's king steps nearer the centre.
pub fn walk(lines: Lines) -> Option<Found> {
    let (played, after) = lines.key().filter(|(played, _)| played.role() == Role::King)?;
    let from_centre =
        |square: Square| Bitboard::CENTER.into_iter().map(|middle| square.distance(middle)).min();
    let is_ending = after.board().queens().is_empty() && pieces(after).count() <= 4;
    let is_nearer = from_centre(played.to()) < from_centre(played.from()?);
    (is_ending && is_nearer).then(|| lines.at_once(Edge::ActiveKing, false))
}
