//! Patterns that one man makes by itself.

use super::Blow;
use crate::review::exchange::{is_defended, lead, prey_of, taken, threat, worth};
use crate::review::{Man, Prize, Tactic};
use crate::{Move, Rank, Role, Rules};

/// An undefended piece is taken, not as the other half of a trade, and nothing is given back.
pub(super) fn hanging_piece(blow: &Blow) -> Option<Tactic> {
    let before = blow.before();
    let piece = Man::on(before, blow.played.to()).filter(|piece| piece.role != Role::Pawn)?;
    let lead_at = |plies| lead(blow.line.position_at(plies), before.turn());
    let once_taken = lead_at(blow.index + 1);
    let takes_back = blow.line.plies()[..blow.index]
        .iter()
        .any(|ply| taken(ply.played) > 1 && ply.played.to() == piece.square);
    let is_free = !is_defended(before, piece.square, blow.played.from()?)
        && (once_taken - lead_at(0) >= 2 || !takes_back)
        && lead_at(blow.index + 3) >= once_taken;
    // If the capture is also a fork that wins a second piece, that is the greater story.
    let goes_on =
        blow.gain.pawns >= taken(blow.played) + 3 && !blow.gain.is_mate() && fork(blow).is_some();
    (is_free && !goes_on).then_some(Tactic::HangingPiece { piece })
}

/// A man that cannot be won attacks two pieces at once, and one of them is lost.
pub(super) fn fork(blow: &Blow) -> Option<Tactic> {
    let by = blow.man(blow.played.to()).filter(|by| by.role != Role::King)?;
    if !blow.is_decisive()
        || blow.after.checkers().more_than_one()
        || threat(blow.after, by.square) > 0
    {
        return None;
    }
    let targets = prey_of(blow.after, by);
    let is_lost =
        |target: &Man| target.role != Role::King && blow.capture_of(target.square, 2).is_some();
    let &[first, second, ..] = &targets[..] else { return None };
    // The loser may pay in another coin, but in doubt or on the way to mate a target must fall.
    let falls = targets.iter().any(is_lost);
    let is_felt = match is_doubtful(blow, by) {
        true => falls && wins_by_itself(blow, by),
        false => falls || !blow.gain.is_mate(),
    };
    is_felt.then_some(Tactic::Fork { by, targets: [first, second] })
}

/// Late in a line, a fork matters less from a pawn, or to a side that is already ahead.
fn is_doubtful(blow: &Blow, by: Man) -> bool {
    match blow.prelude().len() / 2 {
        0 => false,
        1 => by.role == Role::Pawn || lead(blow.after, blow.before().turn()) > 0,
        _ => true,
    }
}

/// At most a pawn has been won so far, and neither a discovered check nor a coming promotion helps.
fn wins_by_itself(blow: &Blow, by: Man) -> bool {
    let winner = blow.before().turn();
    let won = lead(blow.after, winner) - lead(blow.line.position_at(blow.first), winner);
    let is_promoting =
        by.role == Role::Pawn && winner.relative_rank(by.square.rank()) == Rank::Seventh;
    won <= 1 && !is_promoting && blow.after.checkers().without(by.square).is_empty()
}

/// A piece is attacked, would be lost on every square that it can go to, and is then taken.
pub(super) fn trapped_piece(blow: &Blow) -> Option<Tactic> {
    let (position, passed) = (blow.after, blow.after.after_null_move()?);
    let board = position.board();
    let pieces = position.us() & !board.pawns() & !board.kings();
    pieces.into_iter().find_map(|square| {
        let piece = blow.man(square)?;
        let flights =
            position.legal_moves().into_iter().filter(|flight| flight.from() == Some(square));
        let is_in_vain =
            |flight: Move| threat(&position.after(flight), flight.to()) > taken(flight);
        let is_pinned =
            (board.attacks_from(square) & !position.us()).count() > flights.clone().count();
        let is_trapped =
            threat(&passed, square) > 1 && !is_pinned && flights.clone().all(is_in_vain);
        let attackers = board.attacks_to(square, passed.turn(), board.occupied());
        let by =
            attackers.into_iter().filter_map(|at| blow.man(at)).min_by_key(|by| worth(by.role))?;
        let is_the_prize = match blow.gain.prize {
            Prize::Man(won) | Prize::Trade { won, .. } => won == piece.role,
            // A queen sells itself dearly.
            prize => prize == Prize::Material && piece.role == Role::Queen,
        };
        (is_trapped && is_the_prize && blow.capture_of(square, 1).is_some())
            .then_some(Tactic::TrappedPiece { by, piece })
    })
}

/// A pawn runs on to promote, which gains a queen or the piece that takes it.
pub(super) fn passed_pawn(blow: &Blow) -> Option<Tactic> {
    let pawn = Man { role: Role::Pawn, square: blow.played.to() };
    if blow.played.role() != Role::Pawn || blow.gain.is_mate() {
        return None;
    }
    let mut square = pawn.square;
    let promotes = blow.played.is_promotion()
        || blow.sequel().any(|(_, next)| {
            let is_the_pawn = next.from() == Some(square) && next.role() == Role::Pawn;
            square = if is_the_pawn { next.to() } else { square };
            is_the_pawn && next.is_promotion()
        });
    let is_far = blow.before().turn().relative_rank(pawn.square.rank()) >= Rank::Sixth;
    (promotes && is_far).then_some(Tactic::PassedPawn { pawn })
}
