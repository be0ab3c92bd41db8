//! What the winner's first move takes or threatens.

use super::{Found, Lines};
use crate::review::exchange::{prey_of, taken, threat, worth};
use crate::review::{Edge, Man, mate};
use crate::{Bitboard, Line, Position, Rank, Role, Rules, Square};

/// The man that has made the winner's first move and the position then, unless it is taken next.
fn arrival<'a>(lines: Lines<'a>) -> Option<(Man, &'a Position)> {
    let (played, after) = lines.key()?;
    let stays = lines.played(lines.first + 1).is_none_or(|reply| reply.to() != played.to());
    Some((Man::on(after, played.to()).filter(|_| stays && !played.is_castle())?, after))
}

/// A man is taken at a profit, and not as the second half of a trade. The loser may get as much
/// elsewhere.
pub fn capture(lines: Lines) -> Option<Found> {
    let (played, after) = lines.key()?;
    let man = Man::on(lines.line.position_at(lines.first), played.to())
        .filter(|_| played.is_capture())?;
    let given = lines.played(0).filter(|mistake| lines.first > 0 && mistake.to() == man.square);
    let is_profit = taken(played) > threat(after, man.square) + given.map_or(0, taken);
    // The player has not overlooked a capture by making one as large.
    let is_matched = lines.first == 0
        && lines.other.plies().first().is_some_and(|ply| taken(ply.played) >= taken(played));
    (is_profit && !is_matched).then(|| lines.at_once(Edge::Capture(man), false))
}

pub fn mate_threat(lines: Lines) -> Option<Found> {
    let can_mate =
        |position| mate::shortest(&Line::new(position), 1).is_ok_and(|mate| mate.is_some());
    let (_, after) = arrival(lines)?;
    can_mate(after.after_null_move()?).then(|| lines.at_once(Edge::MateThreat, false))
}

/// The pieces that the move newly attacks, with a man that cannot be won.
fn attacked(lines: Lines) -> Option<Vec<Man>> {
    let (by, after) = arrival(lines).filter(|(by, after)| threat(after, by.square) == 0)?;
    let from = lines.played(lines.first)?.from()?;
    let earlier = lines.line.position_at(lines.first).board().attacks_from(from);
    Some(prey_of(after, by).into_iter().filter(|man| !earlier.contains(man.square)).collect())
}

pub fn double_attack(lines: Lines) -> Option<Found> {
    let &[one, other, ..] = &attacked(lines)?[..] else { return None };
    Some(lines.at_once(Edge::DoubleAttack([one, other]), false))
}

/// The reply is to move the attacked piece away, without a capture or a check.
pub fn tempo(lines: Lines) -> Option<Found> {
    let reply = lines.line.plies().get(lines.first + 1)?;
    let is_retreat = !reply.played.is_capture() && !reply.after.is_check();
    let is_driven = |man: &Man| reply.played.from() == Some(man.square) && man.role != Role::King;
    // The same move may come in the other line, and there drive nothing away.
    let alone = Line::new(lines.other.start().clone());
    let driven = attacked(Lines { other: &alone, ..lines })?.into_iter().find(is_driven)?;
    let anyway = lines.other.plies().windows(2).take(4).any(|pair| {
        Some(pair[0].played) == lines.played(lines.first)
            && pair[1].played.from() == Some(driven.square)
    });
    (is_retreat && !anyway).then(|| lines.at_once(Edge::Tempo(driven), false))
}

/// The move attacks a man that could now be won, and could not be before.
pub fn attack(lines: Lines) -> Option<Found> {
    let (before, (by, after)) = (lines.line.position_at(lines.first), arrival(lines)?);
    let passed = after.after_null_move()?;
    let is_new = |man: &Man| threat(&passed, man.square) > 0 && threat(before, man.square) == 0;
    let men = (after.board().attacks_from(by.square) & after.us())
        .into_iter()
        .filter_map(|square| Man::on(after, square));
    let target = men.filter(is_new).max_by_key(|man| worth(man.role))?;
    Some(lines.at_once(Edge::Threat(target), false))
}

/// A piece comes into play: the king by castling, a knight or a bishop from its home rank, or a
/// rook on the loser's first two ranks or on an open file.
pub fn activity(lines: Lines) -> Option<Found> {
    let (played, after) = lines.key()?;
    let rank = |square: Square| lines.winner().relative_rank(square.rank());
    let (from, to) = (rank(played.from()?), rank(played.to()));
    let is_open = |square: Square| !after.board().pawns().intersects(Bitboard::from(square.file()));
    let edge = match played.role() {
        // The opponent's development is no fault of the player's.
        _ if played.is_castle() && lines.first == 0 => Edge::Castles,
        Role::Knight | Role::Bishop
            if lines.first == 0 && from == Rank::First && after.fullmoves().get() <= 15 =>
        {
            Edge::Development
        }
        Role::Rook if from < Rank::Seventh && to >= Rank::Seventh => Edge::Invasion,
        Role::Rook if is_open(played.to()) && !is_open(played.from()?) => Edge::OpenFile,
        _ => return None,
    };
    (played.is_castle() || arrival(lines).is_some()).then(|| lines.at_once(edge, false))
}
