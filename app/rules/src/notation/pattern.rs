use shakmaty::{CastlingSide, MoveList, attacks};

use super::MoveTextError;
use crate::{Bitboard, File, Move, Position, Rank, Role, Rules, Square};

/// What a text says about a move, before the position is consulted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pattern {
    Step(Step),
    Castle(CastlingSide),
    Drop(Role, Square),
}

/// A move from one square to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    /// With none, it is whatever stands on a fully given origin, or else a pawn.
    pub role: Option<Role>,
    pub from_file: Option<File>,
    pub from_rank: Option<Rank>,
    pub capture: bool,
    pub to_file: File,
    /// Short pawn captures such as `ed` have none.
    pub to_rank: Option<Rank>,
    pub promotion: Option<Role>,
}

impl Pattern {
    /// Reads the plain English SAN that nearly every move is written in, and nothing else.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn from_plain_san(text: &[u8]) -> Option<Self> {
        const ROLES: [Option<Role>; 256] = {
            let mut roles = [None; 256];
            let mut index = 1;
            while index < Role::ALL.len() {
                roles[Role::ALL[index].upper_char() as usize] = Some(Role::ALL[index]);
                index += 1;
            }
            roles
        };
        // Optional parts are cut off by arithmetic, as no branch predictor can guess a chess game.
        let text = &text[..text.len() - usize::from(matches!(text.last()?, b'+' | b'#'))];
        let role = ROLES[usize::from(*text.first()?)];
        let [origin @ .., to_file, to_rank] = &text[usize::from(role.is_some())..] else {
            return None;
        };
        let file = |byte: u8| File::ALL.get(usize::from(byte.wrapping_sub(b'a'))).copied();
        let Some(to_file) = file(*to_file) else {
            return match text {
                b"O-O" => Some(Self::Castle(CastlingSide::KingSide)),
                b"O-O-O" => Some(Self::Castle(CastlingSide::QueenSide)),
                _ => None,
            };
        };
        let to_rank = Some(*Rank::ALL.get(usize::from(to_rank.wrapping_sub(b'1')))?);
        let (from_file, capture) = match *origin {
            [] => (None, false),
            [b'x'] => (None, true),
            [from] => (Some(file(from)?), false),
            [from, b'x'] => (Some(file(from)?), true),
            _ => return None,
        };
        let (from_rank, promotion) = (None, None);
        Some(Self::Step(Step { role, from_file, from_rank, capture, to_file, to_rank, promotion }))
    }

    pub const fn claims_capture(self) -> bool {
        matches!(self, Self::Step(Step { capture: true, .. }))
    }

    /// Whether it has a pawn jump files, as `bg5` does, so that no position could allow it.
    pub fn is_impossible(self) -> bool {
        matches!(self, Self::Step(Step { role: None, from_file: Some(from), from_rank: None, to_file, .. })
            if from.distance(to_file) != 1)
    }

    /// The one legal move that fits.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn resolve(self, position: &Position) -> Result<Move, MoveTextError> {
        match self {
            Self::Step(step) if let Some(played) = step.only_mover(position) => Ok(played),
            _ => self.search(position),
        }
    }

    #[inline(never)]
    fn search(self, position: &Position) -> Result<Move, MoveTextError> {
        let (role, to, found) = match self {
            Self::Step(step) => return step.resolve(position),
            Self::Castle(side) => {
                let found = position.castling_moves(side).first().copied();
                (Role::King, side.king_to(position.turn()), found)
            }
            Self::Drop(role, to) => {
                let drop = Move::Put { role, to };
                (role, to, position.is_legal(drop).then_some(drop))
            }
        };
        found.ok_or(MoveTextError::Illegal { role, from_file: None, from_rank: None, to: Some(to) })
    }
}

impl Step {
    /// A short cut past generating moves, for the usual case that just one piece could be meant
    /// and it simply moves or captures. Whatever it is unsure of is left to [`Self::resolve`].
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn only_mover(self, position: &Position) -> Option<Move> {
        if self.from_rank.is_some() || self.promotion.is_some() {
            return None;
        }
        let (board, us) = (position.board(), position.turn());
        let (occupied, to) = (board.occupied(), Square::from_coords(self.to_file, self.to_rank?));
        let role = self.role.unwrap_or(Role::Pawn);
        let origins = match role {
            Role::Pawn if Bitboard::BACKRANKS.contains(to) => return None,
            Role::Pawn if occupied.contains(to) != self.capture => return None,
            Role::Pawn if self.capture => attacks::pawn_attacks(!us, to),
            Role::Pawn => {
                let back = us.fold_wb(-8, 8);
                let behind = to.offset(back)?;
                let is_double =
                    !occupied.contains(behind) && to.rank() == us.relative_rank(Rank::Fourth);
                Bitboard::from(if is_double { behind.offset(back)? } else { behind })
            }
            _ => board.attacks_to(to, us, Bitboard::EMPTY),
        };
        let file = self.from_file.map_or(Bitboard::FULL, Bitboard::from_file);
        let movers = origins & file & board.by_piece(role.of(us));
        let from = unblocked(movers, to, occupied).single_square()?;
        let king = if role == Role::King { to } else { board.king_of(us)? };
        let aiming = board.attacks_to(king, !us, Bitboard::EMPTY).without(to);
        let checkers = unblocked(aiming, king, occupied.without(from).with(to));
        (checkers.is_empty() && !board.by_color(us).contains(to)).then(|| Move::Normal {
            role,
            from,
            capture: board.role_at(to),
            to,
            promotion: None,
        })
    }

    fn resolve(self, position: &Position) -> Result<Move, MoveTextError> {
        let Self { from_file, from_rank, .. } = self;
        let from = from_file.zip(from_rank).map(|(file, rank)| Square::from_coords(file, rank));
        let to = self.to_rank.map(|rank| Square::from_coords(self.to_file, rank));
        let role = self.role.or_else(|| position.board().role_at(from?)).unwrap_or(Role::Pawn);
        let candidates: MoveList = match to {
            Some(to) => position.san_candidates(role, to),
            None => position.legal_moves(),
        };
        let mut found = None;
        let mut unpromoted = None;
        for &candidate in &candidates {
            let Some(origin) = candidate.from().filter(|_| self.fits(role, candidate)) else {
                continue;
            };
            if candidate.promotion() == self.promotion {
                if found.replace(candidate).is_some() {
                    return Err(MoveTextError::Ambiguous);
                }
            } else if self.promotion.is_none() {
                unpromoted = Some((origin, candidate.to()));
            }
        }
        match (found, unpromoted) {
            (Some(_), Some(_)) => Err(MoveTextError::Ambiguous),
            (Some(found), None) => Ok(found),
            (None, Some((from, to))) => Err(MoveTextError::MissingPromotion { from, to }),
            (None, None) => from
                .zip(to)
                .filter(|_| role == Role::King && self.promotion.is_none())
                .and_then(|(from, to)| castling(position, from, to))
                .ok_or(MoveTextError::Illegal { role, from_file, from_rank, to }),
        }
    }

    #[inline]
    fn fits(self, role: Role, candidate: Move) -> bool {
        let Some(from) = candidate.from() else { return false };
        // `d5` is never a capture, and a pawn's capture is never a push.
        let pawn_captures = self.capture && self.from_rank.is_none()
            || self.from_file.is_some_and(|file| file != self.to_file);
        candidate.role() == role
            && candidate.to().file() == self.to_file
            && self.from_file.is_none_or(|file| file == from.file())
            && self.from_rank.is_none_or(|rank| rank == from.rank())
            && (role != Role::Pawn || candidate.is_capture() == pawn_captures)
    }
}

/// Those of the pieces that have a clear way to `target`. There are seldom two, so this is quicker
/// than finding the attacks on a full board, whose tables do not fit the processor's cache.
#[inline]
fn unblocked(pieces: Bitboard, target: Square, occupied: Bitboard) -> Bitboard {
    let is_clear = |&from: &Square| (attacks::between(from, target) & occupied).is_empty();
    pieces.into_iter().filter(is_clear).collect()
}

/// Castling in coordinates: the king goes to its new square or onto its rook.
fn castling(position: &Position, from: Square, to: Square) -> Option<Move> {
    CastlingSide::ALL.into_iter().find_map(|side| {
        let castle = *position.castling_moves(side).first()?;
        let arrives = to == castle.to() || to == side.king_to(position.turn());
        (castle.from() == Some(from) && arrives).then_some(castle)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    #[test]
    fn the_short_cut_agrees_with_move_generation() {
        // Pins, checks, en passant and promotions are all within two moves of these.
        let starts = [
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
            "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -",
            "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
        ];
        let replies = |position: Position| {
            position.legal_moves().into_iter().map(move |played| position.after(played))
        };
        let starts = starts.map(|fen| Position::from_fen(fen, Variant::Standard).unwrap());
        let mut taken = 0;
        for position in starts.into_iter().flat_map(replies).flat_map(replies) {
            for (role, to) in Role::ALL.into_iter().flat_map(|r| Square::ALL.map(|to| (r, to))) {
                for from_file in [None, Some(to.file()), to.file().offset(1)] {
                    for capture in [false, true] {
                        let (to_file, to_rank) = (to.file(), Some(to.rank()));
                        let (role, from_rank, promotion) = (Some(role), None, None);
                        let step = Step {
                            role,
                            from_file,
                            from_rank,
                            capture,
                            to_file,
                            to_rank,
                            promotion,
                        };
                        if let Some(played) = step.only_mover(&position) {
                            assert_eq!(step.resolve(&position), Ok(played), "{}", position.fen());
                            taken += 1;
                        }
                    }
                }
            }
        }
        assert!(taken > 100_000);
    }
}
