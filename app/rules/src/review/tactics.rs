//! The named patterns, looked for in a line that is known to win something.

use std::cmp::Reverse;

use shakmaty::attacks::{self, aligned, between};

use super::exchange::{lead, taken, threat, worth};
use super::gain::Gain;
use super::{Man, Prize, Tactic};
use crate::{Bitboard, Line, Move, Ply, Position, Role, Rules, Square};

/// A longer mate is too long to spell out in a sentence.
const LONGEST_BACK_RANK_MATE: u32 = 5;

type Pattern = fn(&Blow) -> Option<Tactic>;

/// In order of precedence, each with the number of the winner's moves in which it is looked for.
/// Later in a line a pattern is more often incidental than the point.
const PATTERNS: [(Pattern, usize); 5] =
    [(hanging_piece, 1), (discovered_attack, 2), (pin, 3), (skewer, 2), (fork, 3)];

/// The first pattern by which the side that plays ply `first` gets its gain, and the ply that
/// sets it.
pub fn find(line: &Line, first: usize, gain: Gain) -> Option<(usize, Tactic)> {
    if let Prize::Mate { moves: ..=LONGEST_BACK_RANK_MATE } = gain.prize
        && let Some(mate) = back_rank_mate(line.position())
    {
        return Some((gain.plies - 1, mate));
    }
    // The other patterns do not allow for a man dropped to block or to defend.
    if line.start().variant().has_drops() {
        return None;
    }
    (first..gain.plies).step_by(2).enumerate().find_map(|(earlier, index)| {
        let (played, after) = (line.plies()[index].played, line.position_at(index + 1));
        let blow = Blow { line, first, index, gain, played, after };
        let mut patterns =
            PATTERNS.iter().filter(|&&(_, moves)| earlier < moves && !played.is_castle());
        patterns.find_map(|(pattern, _)| pattern(&blow)).map(|tactic| (index, tactic))
    })
}

/// One of the winner's moves.
struct Blow<'a> {
    line: &'a Line,
    /// The winner's first ply.
    first: usize,
    index: usize,
    gain: Gain,
    played: Move,
    after: &'a Position,
}

impl Blow<'_> {
    /// The loser's reply and the winner's next move, if that is a capture on the way to the gain.
    fn payoff(&self) -> Option<(Move, Move)> {
        let [_, reply, next, ..] = &self.line.plies()[self.index..self.gain.plies] else {
            return None;
        };
        next.played.is_capture().then_some((reply.played, next.played))
    }

    /// The plies from the winner's first move up to this one.
    fn prelude(&self) -> &[Ply] {
        &self.line.plies()[self.first..self.index]
    }

    /// The move that takes a pinned man on the way to the gain, unless it first leaves the line
    /// of the pin.
    fn capture_of(&self, shield: Square, slider: Square) -> Option<Move> {
        let (turns, _) = self.line.plies()[self.index + 1..self.gain.plies].as_chunks::<2>();
        let mut square = shield;
        for [reply, next] in turns {
            if reply.played.from() == Some(square) {
                square = reply.played.to();
            }
            if !aligned(slider, shield, square) {
                return None;
            }
            if next.played.to() == square {
                return Some(next.played);
            }
        }
        None
    }

    const fn is_mating(&self) -> bool {
        matches!(self.gain.prize, Prize::Mate { .. })
    }

    fn man(&self, square: Square) -> Option<Man> {
        man(self.after, square)
    }

    fn attacks(&self, from: Square, to: Square) -> bool {
        self.after.board().attacks_from(from).contains(to)
    }
}

fn man(position: &Position, square: Square) -> Option<Man> {
    position.board().role_at(square).map(|role| Man { role, square })
}

/// Whether anything covers the man on `square` once the one on `attacker` has left to take it.
fn is_defended(position: &Position, square: Square, attacker: Square) -> bool {
    let board = position.board();
    let occupied = board.occupied().without(attacker);
    board.color_at(square).is_some_and(|side| board.attacks_to(square, side, occupied).any())
}

/// Whether taking `target` with `by` would gain something.
fn is_prey(position: &Position, target: Man, by: Man) -> bool {
    worth(target.role) > worth(by.role) || !is_defended(position, target.square, by.square)
}

/// An undefended piece is taken, not as the other half of a trade, and nothing is given back.
fn hanging_piece(blow: &Blow) -> Option<Tactic> {
    let before = blow.line.position_at(blow.index);
    let piece = man(before, blow.played.to()).filter(|piece| piece.role != Role::Pawn)?;
    let lead_at = |plies| lead(blow.line.position_at(plies), before.turn());
    let once_taken = lead_at(blow.index + 1);
    let takes_back = blow.line.plies()[..blow.index]
        .iter()
        .any(|ply| ply.played.is_capture() && ply.played.to() == piece.square);
    let is_free = !is_defended(before, piece.square, blow.played.from()?)
        && (once_taken - lead_at(0) >= 2 || blow.is_mating() && !takes_back)
        && lead_at(blow.index + 3) >= once_taken;
    is_free.then_some(Tactic::HangingPiece { piece })
}

/// The move opens a line to the king, or to a piece that is then taken along it. A double check
/// is a pattern of its own.
fn discovered_attack(blow: &Blow) -> Option<Tactic> {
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

/// A man that shields its king cannot take the winner's piece, cannot block a check on the way to
/// mate, or cannot get away.
fn pin(blow: &Blow) -> Option<Tactic> {
    let board = blow.after.board();
    let king = blow.man(board.king_of(blow.after.turn())?)?;
    let moved = blow.man(blow.played.to())?;
    let lines = attacks::rook_attacks(king.square, Bitboard::EMPTY) & board.rooks_and_queens()
        | attacks::bishop_attacks(king.square, Bitboard::EMPTY) & board.bishops_and_queens();
    (lines & blow.after.them()).into_iter().find_map(|slider| {
        let shield = (between(slider, king.square) & board.occupied()).single_square()?;
        let (by, pinned) = (blow.man(slider)?, blow.man(shield)?);

        let is_unguarded =
            board.attacks_to(moved.square, !blow.after.turn(), board.occupied()).is_empty();
        let cannot_take = blow.attacks(shield, moved.square)
            && !aligned(slider, shield, moved.square)
            && (worth(moved.role) > worth(pinned.role) || is_unguarded);
        let cannot_block = blow.is_mating()
            && !blow.after.is_checkmate()
            && blow.after.checkers().single_square() == Some(moved.square)
            && board.attacks_from(shield).intersects(between(moved.square, king.square));
        let is_early = blow.prelude().len() <= 2;
        let cannot_flee = blow.capture_of(shield, slider).is_some_and(|capture| {
            // A man worth no more than its pinner is lost to the pin only in the plainest case.
            let is_pinned_and_taken = by == moved
                && blow.prelude().is_empty()
                && !blow.played.is_capture()
                && (capture.from(), capture.to()) == (Some(slider), shield);
            let is_prey = worth(pinned.role) > worth(by.role) || is_pinned_and_taken;
            is_early && is_prey && blow.attacks(moved.square, shield)
        });
        let matters = cannot_take || pinned.role != Role::Pawn && (cannot_block || cannot_flee);
        (matters && blow.after.us().contains(shield)).then_some(Tactic::Pin {
            by,
            pinned,
            behind: king,
        })
    })
}

/// A man steps out of the line of attack, and the lesser piece behind it is taken. Without a
/// check, both must outrank the attacker. On the second move it counts only if the same piece has
/// checked the king onto the line.
fn skewer(blow: &Blow) -> Option<Tactic> {
    let (reply, next) = blow.payoff()?;
    let (by, front, behind) =
        (blow.man(next.from()?)?, blow.man(reply.from()?)?, blow.man(next.to())?);
    let is_prepared = blow.prelude().first().is_none_or(|drive| {
        drive.after.is_check()
            && blow.played.from() == Some(drive.played.to())
            && !blow.played.is_capture()
    });
    let is_skewer = is_prepared
        && between(by.square, behind.square).contains(front.square)
        && reply.to() != behind.square
        && behind.role != Role::Pawn
        && worth(front.role) > worth(behind.role)
        && (front.role == Role::King || worth(behind.role) > worth(by.role))
        && is_prey(blow.line.position_at(blow.index + 2), behind, by)
        && !blow.line.position_at(blow.index + 3).is_checkmate();
    is_skewer.then_some(Tactic::Skewer { by, front, behind })
}

/// A man that cannot be won attacks two pieces at once, and one of them is lost to it.
fn fork(blow: &Blow) -> Option<Tactic> {
    let (reply, next) = blow.payoff()?;
    let by = blow.man(blow.played.to()).filter(|by| by.role != Role::King)?;
    let prelude = blow.prelude();
    let is_prepared = prelude.is_empty() || prelude.iter().any(|ply| ply.played.is_capture());
    if !is_prepared
        || blow.is_mating()
        || blow.played.is_promotion()
        || threat(blow.after, by.square) > 0
    {
        return None;
    }
    let board = blow.after.board();
    let attacked = board.attacks_from(by.square) & blow.after.us() & !board.pawns();
    let is_threatened = |target: &Man| {
        let is_a_trade =
            worth(target.role) <= worth(by.role) && blow.attacks(target.square, by.square);
        is_prey(blow.after, *target, by) && !is_a_trade
    };
    let targets: Vec<_> =
        attacked.into_iter().filter_map(|square| blow.man(square)).filter(is_threatened).collect();
    // The loser may give the piece up for the forker rather than see it taken.
    let lost = if reply.to() == by.square {
        reply.from().filter(|_| next.to() == by.square)?
    } else {
        next.from().filter(|&from| from == by.square).map(|_| next.to())?
    };
    let lost = *targets.iter().find(|target| target.square == lost)?;
    let other =
        targets.into_iter().filter(|&other| other != lost).max_by_key(|other| worth(other.role))?;
    let mut targets = [other, lost];
    targets.sort_by_key(|target| Reverse(worth(target.role)));
    Some(Tactic::Fork { by, targets })
}

/// A king is mated along its home rank, shut in by nothing but its own men.
fn back_rank_mate(mated: &Position) -> Option<Tactic> {
    let (board, home) = (mated.board(), Bitboard::from(mated.turn().backrank()));
    let king = mated.checked_king().filter(|&king| home.contains(king))?;
    let by = (mated.checkers() & home).first()?;
    let is_shut_in = (attacks::king_attacks(king) & !home).into_iter().all(|exit| {
        mated.us().contains(exit)
            && board.attacks_to(exit, !mated.turn(), board.occupied()).is_empty()
    });
    is_shut_in.then_some(Tactic::BackRankMate { by: man(mated, by)?, king: man(mated, king)? })
}
