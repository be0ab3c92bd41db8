//! Touch-move (FIDE Laws, article 4).

use crate::{Move, Position, Rules, Square};

/// What the pieces touched so far oblige the player to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obligation {
    Move(Square),
    Capture(Square),
    CaptureWith { piece: Square, victim: Square },
    Castle { rook: Square },
}

impl Obligation {
    /// The obligation after touching these squares in order, if any of them binds.
    pub fn of(position: &Position, touched: &[Square]) -> Option<Self> {
        let legal = position.legal_moves();
        let possible = |duty: &Self| legal.iter().any(|&m| duty.is_met_by(m));
        let (own, enemy): (Vec<Square>, Vec<Square>) =
            touched.iter().partition(|&&square| position.us().contains(square));
        let castle = match own[..] {
            [king, rook, ..] if position.board().kings().contains(king) => {
                Some(Self::Castle { rook })
            }
            _ => None,
        };
        let capture = own
            .first()
            .zip(enemy.first())
            .map(|(&piece, &victim)| Self::CaptureWith { piece, victim });
        let singly = touched.iter().map(|&square| {
            if own.contains(&square) { Self::Move(square) } else { Self::Capture(square) }
        });
        castle.into_iter().chain(capture).chain(singly).find(possible)
    }

    pub fn is_met_by(self, m: Move) -> bool {
        match self {
            // Castling is a king's move, so a rook touched first rules it out.
            Self::Move(piece) => m.from() == Some(piece),
            Self::Capture(victim) => victim_of(m) == Some(victim),
            Self::CaptureWith { piece, victim } => {
                m.from() == Some(piece) && victim_of(m) == Some(victim)
            }
            Self::Castle { rook } => m.is_castle() && m.to() == rook,
        }
    }

    /// The square of the piece that the obligation is about.
    pub const fn square(self) -> Square {
        match self {
            Self::Move(square)
            | Self::Capture(square)
            | Self::CaptureWith { victim: square, .. }
            | Self::Castle { rook: square } => square,
        }
    }
}

fn victim_of(m: Move) -> Option<Square> {
    match m {
        Move::EnPassant { from, to } => Some(Square::from_coords(to.file(), from.rank())),
        _ => m.is_capture().then(|| m.to()),
    }
}
