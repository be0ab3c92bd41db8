use shakmaty::{CastlingSide, MoveList};

use super::MoveTextError;
use crate::{File, Move, Position, Rank, Role, Rules, Square};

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
    #[inline]
    pub fn from_plain_san(text: &[u8]) -> Option<Self> {
        let text = match text {
            [body @ .., b'+' | b'#'] => body,
            body => body,
        };
        let (role, rest) = match text {
            [b'N', rest @ ..] => (Some(Role::Knight), rest),
            [b'B', rest @ ..] => (Some(Role::Bishop), rest),
            [b'R', rest @ ..] => (Some(Role::Rook), rest),
            [b'Q', rest @ ..] => (Some(Role::Queen), rest),
            [b'K', rest @ ..] => (Some(Role::King), rest),
            b"O-O" => return Some(Self::Castle(CastlingSide::KingSide)),
            b"O-O-O" => return Some(Self::Castle(CastlingSide::QueenSide)),
            rest => (None, rest),
        };
        let file = |byte: u8| File::from_char(byte.into());
        let [origin @ .., to_file, to_rank] = rest else { return None };
        let (from_file, capture) = match *origin {
            [] => (None, false),
            [b'x'] => (None, true),
            [from] => (Some(file(from)?), false),
            [from, b'x'] => (Some(file(from)?), true),
            _ => return None,
        };
        let (to_file, to_rank) = (file(*to_file)?, Some(Rank::from_char((*to_rank).into())?));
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
    #[inline]
    pub fn resolve(self, position: &Position) -> Result<Move, MoveTextError> {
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
    #[inline]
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

/// Castling in coordinates: the king goes to its new square or onto its rook.
fn castling(position: &Position, from: Square, to: Square) -> Option<Move> {
    CastlingSide::ALL.into_iter().find_map(|side| {
        let castle = *position.castling_moves(side).first()?;
        let arrives = to == castle.to() || to == side.king_to(position.turn());
        (castle.from() == Some(from) && arrives).then_some(castle)
    })
}
