//! Patterns along a rank, a file or a diagonal.

use shakmaty::attacks::{aligned, between, bishop_attacks, rook_attacks};

use super::Blow;
use crate::review::exchange::{is_prey, taken, threat, worth};
use crate::review::{Man, Tactic};
use crate::{Bitboard, Move, Role, Rules};

/// The move opens a line to the king, or to a piece that is then taken along it. A double check
/// is a pattern of its own.
pub(super) fn discovered_attack(blow: &Blow) -> Option<Tactic> {
    if blow.after.checkers().more_than_one() {
        return None;
    }
    let (from, to) = (blow.played.from()?, blow.played.to());
    let found = |by, target| {
        Some(Tactic::DiscoveredAttack { by: blow.man(by)?, target: blow.man(target)? })
    };
    if let Some(checker) = blow.after.checkers().without(to).first()
        && (blow.played.is_capture() || blow.payoff().is_some())
    {
        return found(checker, blow.after.checked_king()?);
    }
    let (reply, next) = blow.payoff()?;
    let (by, target) = (next.from()?, next.to());
    let is_uncovered = by != to && between(by, target).contains(from) && blow.attacks(by, target);
    // If a later move takes a piece without check, that capture is the point.
    let is_the_point =
        blow.prelude().is_empty() || blow.after.is_check() || taken(blow.played) <= 1;
    let is_piece_won = reply.to() != target && next.capture() != Some(Role::Pawn);
    found(by, target).filter(|_| is_uncovered && is_the_point && is_piece_won)
}

/// Each of the winner's men that would attack `behind` but for one man of the loser's, with that man.
fn shields<'a>(blow: &'a Blow, behind: Man) -> impl Iterator<Item = (Man, Man)> + 'a {
    let board = blow.after.board();
    let lines = rook_attacks(behind.square, Bitboard::EMPTY) & board.rooks_and_queens()
        | bishop_attacks(behind.square, Bitboard::EMPTY) & board.bishops_and_queens();
    (lines & blow.after.them()).into_iter().filter_map(move |slider| {
        let shield = (between(slider, behind.square) & board.occupied()).single_square()?;
        blow.man(slider).zip(blow.man(shield)).filter(|_| blow.after.us().contains(shield))
    })
}

/// Whether the pinned man would otherwise win the one that has just moved, or some other piece.
fn cannot_take(blow: &Blow, by: Man, pinned: Man, moved: Man) -> bool {
    let board = blow.after.board();
    let is_spared = |man: Man| {
        let is_unguarded =
            board.attacks_to(man.square, !blow.after.turn(), board.occupied()).is_empty();
        (man == moved || man.role != Role::Pawn)
            && !aligned(by.square, pinned.square, man.square)
            && (worth(man.role) > worth(pinned.role) || is_unguarded)
    };
    let within_reach = board.attacks_from(pinned.square) & blow.after.them();
    within_reach.into_iter().filter_map(|square| blow.man(square)).any(is_spared)
}

/// Whether the pinned piece is attacked, and lost without leaving the line.
fn cannot_flee(blow: &Blow, by: Man, pinned: Man, moved: Man) -> bool {
    let stays = |capture: Move| aligned(by.square, pinned.square, capture.to());
    let is_greater = worth(pinned.role) > worth(by.role);
    let is_lost = blow.capture_of(pinned.square, 3).is_some_and(stays);
    // The loser may put the loss off, or pay in another coin.
    let is_doomed = is_greater && by == moved && threat(blow.after, by.square) == 0;
    let is_attacked =
        blow.attacks(moved.square, pinned.square) && is_prey(blow.after, pinned, moved);
    pinned.role != Role::Pawn
        && blow.is_decisive()
        && (is_doomed || is_lost && (is_greater || is_attacked))
}

/// A man that shields its king cannot take the winner's piece, cannot block a check, or cannot get
/// away.
pub(super) fn pin(blow: &Blow) -> Option<Tactic> {
    let board = blow.after.board();
    let (king, moved) = (blow.man(board.king_of(blow.after.turn())?)?, blow.man(blow.played.to())?);
    let matters = |&(by, pinned): &(Man, Man)| {
        let cannot_block = pinned.role != Role::Pawn
            && (blow.gain.is_mate() || blow.capture_of(pinned.square, 2).is_some())
            && !blow.after.is_checkmate()
            && blow.after.checkers().single_square() == Some(moved.square)
            && board.attacks_from(pinned.square).intersects(between(moved.square, king.square));
        cannot_take(blow, by, pinned, moved) || cannot_block || cannot_flee(blow, by, pinned, moved)
    };
    shields(blow, king).find(matters).map(|(by, pinned)| Tactic::Pin { by, pinned, behind: king })
}

/// A man shields its queen from a lesser piece, and so does not take or does not get away, or else
/// the queen is lost.
pub(super) fn pin_to_queen(blow: &Blow) -> Option<Tactic> {
    let (moved, reply) =
        (blow.man(blow.played.to())?, blow.line.plies().get(blow.index + 1)?.played);
    let queens = blow.after.board().queens() & blow.after.us();
    let queen = blow.man(queens.single_square().filter(|_| !blow.gain.is_mate())?)?;
    let matters = |&(by, pinned): &(Man, Man)| {
        let is_piled_on = blow.attacks(moved.square, pinned.square)
            && pinned.role != Role::Pawn
            && blow.capture_of(pinned.square, 3).is_some_and(|took| took.to() == pinned.square);
        let leaves = reply.from() == Some(pinned.square)
            && blow.payoff().is_some_and(|(_, next)| next.to() == queen.square);
        let is_tied = blow.played.is_capture() && cannot_take(blow, by, pinned, moved);
        by.role != Role::Queen && (is_piled_on || is_tied || leaves && by == moved)
    };
    shields(blow, queen).find(matters).map(|(by, pinned)| Tactic::Pin { by, pinned, behind: queen })
}

/// A man steps out of the line of attack, and the lesser piece behind it is taken.
pub(super) fn skewer(blow: &Blow) -> Option<Tactic> {
    let (reply, next) = blow.payoff()?;
    let (by, front, behind) =
        (blow.man(next.from()?)?, blow.man(reply.from()?)?, blow.man(next.to())?);
    let is_skewer = blow.is_decisive()
        && between(by.square, behind.square).contains(front.square)
        && blow.attacks(by.square, front.square)
        && reply.to() != behind.square
        && behind.role != Role::Pawn
        && worth(front.role) > worth(behind.role)
        && (front.role == Role::King || worth(front.role) > worth(by.role))
        && is_prey(blow.line.position_at(blow.index + 2), behind, by)
        && !blow.line.position_at(blow.index + 3).is_checkmate();
    is_skewer.then_some(Tactic::Skewer { by, front, behind })
}
