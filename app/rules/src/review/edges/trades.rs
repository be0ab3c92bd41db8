//! Even trades, and who makes them.

use super::{Found, LEVEL, Lines, SOON, pieces};
use crate::review::Edge;
use crate::review::exchange::{lead, taken};
use crate::{Color, Line, Role, Rules};

/// From this many centipawns an ending is won.
const WON: i32 = 250;

/// The better move takes the same man with another.
pub fn recapture(lines: Lines) -> Option<Found> {
    lines.take_the_same_man().then(|| Found { shown: 4, ..lines.at_once(Edge::Recapture, false) })
}

/// The plies after which pieces have come off evenly, in captures that start with the mistake or
/// with the winner's first move.
fn traded(line: &Line, first: usize) -> Option<usize> {
    let start =
        (0..=first).find(|&at| line.plies().get(at).is_some_and(|ply| taken(ply.played) > 1))?;
    let end =
        start + line.moves().skip(start).take_while(|(_, played)| played.is_capture()).count();
    let (before, after) = (line.position_at(start), line.position_at(end));
    let is_even = (lead(after, Color::White) - lead(before, Color::White)).abs() <= 1;
    (is_even && pieces(after).count() + 2 <= pieces(before).count()).then_some(end)
}

/// A trade leaves at most one piece each, and an ending that the winner wins, or that is level where
/// the loser had been winning.
pub fn ending(lines: Lines) -> Option<Found> {
    let shown = traded(lines.line, lines.first)?;
    let left = pieces(lines.line.position_at(shown));
    let is_ending = Color::ALL
        .into_iter()
        .all(|side| !(left & lines.line.position_at(shown).board().by_color(side)).more_than_one());
    let is_avoided = pieces(lines.other.position_at(shown + 2)).count() > left.count();
    let is_lost = lines.score.capped() >= WON;
    let is_let_go = lines.score.capped().abs() <= LEVEL && lines.other_score.capped() <= -WON;
    let edge = Edge::Ending { is_lost, has_pieces: left.any() };
    (is_ending && is_avoided && (is_lost || is_let_go))
        .then(|| Found { shown, ..lines.at_once(edge, true) })
}

/// The mistake or the winner's first move starts an even trade of pieces, which the other line does
/// not have.
pub fn exchange(lines: Lines) -> Option<Found> {
    let shown = traded(lines.line, lines.first)?;
    let (start, end) = (lines.line.start().board(), lines.line.position_at(shown));
    let is_avoided = pieces(lines.other.position_at(shown + 2)).count() > pieces(end).count();
    let edge =
        Edge::Exchange { of_queens: start.queens().any() && end.board().queens().is_empty() };
    let named = if taken(lines.played(0)?) > 1 { 1 } else { lines.first + 1 };
    is_avoided.then_some(Found { edge, named, shown, is_forced: false })
}

/// One of the winner's first two moves gives a knight for one of the loser's two bishops, which the
/// other line keeps.
pub fn bishop_pair(lines: Lines) -> Option<Found> {
    let has_pair = |line: &Line, plies: usize, side: Color| {
        line.position_at(plies).board().by_piece(Role::Bishop.of(side)).more_than_one()
    };
    let index = [lines.first, lines.first + 2].into_iter().find(|&index| {
        lines.played(index).zip(lines.played(index + 1)).is_some_and(|(took, reply)| {
            (took.role(), took.capture()) == (Role::Knight, Some(Role::Bishop))
                && reply.to() == took.to()
        })
    })?;
    let (winner, shown) = (lines.winner(), index + 2);
    let is_gained = has_pair(lines.line, index, !winner)
        && has_pair(lines.line, shown + 2, winner)
        && has_pair(lines.other, 2 * SOON + 2, !winner);
    is_gained.then_some(Found { edge: Edge::BishopPair, named: index + 1, shown, is_forced: false })
}
