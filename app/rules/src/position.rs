use std::num::NonZeroU32;

use shakmaty::san::SanPlus;
use shakmaty::variant::Crazyhouse;
use shakmaty::{
    Bitboard, Board, ByColor, ByRole, Castles, CastlingMode, CastlingSide, Chess, Color, FromSetup,
    Move, MoveList, Outcome, PositionError, PositionErrorKinds, RemainingChecks, Role, Setup,
    Square,
};

use crate::{Rules, UciMove, Variant};

/// A legal position of any supported variant.
///
/// Equality is FIDE's identity for repetitions: it ignores the move counters, and an en passant
/// square counts only when the capture is legal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position(Inner);

// shakmaty's own `VariantPosition` would compile six unused variants into the browser's bundle.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Inner {
    Chess(Chess),
    Crazyhouse(Crazyhouse),
}

macro_rules! either {
    ($inner:expr, $position:ident => $body:expr) => {
        match $inner {
            Inner::Chess($position) => $body,
            Inner::Crazyhouse($position) => $body,
        }
    };
}

impl Default for Position {
    fn default() -> Self {
        Self(Inner::Chess(Chess::default()))
    }
}

impl Position {
    /// The usual start position under the given rules.
    pub fn initial(variant: Variant) -> Self {
        match variant {
            Variant::Standard => Self::default(),
            Variant::Crazyhouse => Self(Inner::Crazyhouse(Crazyhouse::default())),
            Variant::Chess960 => Self::from_setup(Setup::initial(), variant)
                .expect("the usual start is one of the 960"),
        }
    }

    /// Validates a set-up. Castling and en passant rights that cannot exist are dropped, and
    /// composed positions that no game could reach are let through: see [`Self::is_reachable`].
    pub(crate) fn from_setup(setup: Setup, variant: Variant) -> Result<Self, PositionErrorKinds> {
        Ok(Self(match variant {
            Variant::Standard => Inner::Chess(validate(setup, CastlingMode::Standard)?),
            Variant::Chess960 => Inner::Chess(validate(setup, CastlingMode::Chess960)?),
            Variant::Crazyhouse => {
                let mode = CastlingMode::detect(&setup);
                Inner::Crazyhouse(validate(setup, mode)?)
            }
        }))
    }

    /// Whether material and checks could have come from a game. Others can crash an engine.
    pub fn is_reachable(&self) -> bool {
        let (setup, mode) = (self.to_setup(shakmaty::EnPassantMode::Legal), self.castles().mode());
        match &self.0 {
            Inner::Chess(_) => Chess::from_setup(setup, mode).is_ok(),
            Inner::Crazyhouse(_) => Crazyhouse::from_setup(setup, mode).is_ok(),
        }
    }

    pub fn variant(&self) -> Variant {
        match &self.0 {
            Inner::Chess(chess) if chess.castles().mode().is_chess960() => Variant::Chess960,
            Inner::Chess(_) => Variant::Standard,
            Inner::Crazyhouse(_) => Variant::Crazyhouse,
        }
    }

    /// The position without drops, for code that is faster on one concrete type.
    pub const fn as_chess(&self) -> Option<&Chess> {
        match &self.0 {
            Inner::Chess(chess) => Some(chess),
            Inner::Crazyhouse(_) => None,
        }
    }

    /// The position after a move that is known to be legal.
    #[must_use]
    pub fn after(&self, legal: Move) -> Self {
        let mut next = self.clone();
        next.play_unchecked(legal);
        next
    }

    /// A legal move in standard algebraic notation, with its check or mate sign.
    pub fn san(&self, legal: Move) -> String {
        let san = SanPlus::from_move(self.clone(), legal).to_string();
        // shakmaty leaves the letter off a pawn drop; the sites write it.
        if san.starts_with('@') { format!("P{san}") } else { san }
    }

    /// A legal move as an engine spells it: in Chess960 the king castles onto its rook.
    pub fn uci(&self, legal: Move) -> UciMove {
        legal.to_uci(self.castles().mode())
    }

    /// The square of the king of the side to move, if it is in check.
    pub fn checked_king(&self) -> Option<Square> {
        self.board().king_of(self.turn()).filter(|_| self.is_check())
    }
}

fn validate<P: FromSetup>(setup: Setup, mode: CastlingMode) -> Result<P, PositionErrorKinds> {
    P::from_setup(setup, mode)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check)
        .map_err(|error| error.kinds())
}

impl Rules for Position {
    #[inline]
    fn board(&self) -> &Board {
        either!(&self.0, p => p.board())
    }
    #[inline]
    fn promoted(&self) -> Bitboard {
        either!(&self.0, p => p.promoted())
    }
    #[inline]
    fn pockets(&self) -> Option<&ByColor<ByRole<u8>>> {
        either!(&self.0, p => p.pockets())
    }
    #[inline]
    fn turn(&self) -> Color {
        either!(&self.0, p => p.turn())
    }
    #[inline]
    fn castles(&self) -> &Castles {
        either!(&self.0, p => p.castles())
    }
    #[inline]
    fn maybe_ep_square(&self) -> Option<Square> {
        either!(&self.0, p => p.maybe_ep_square())
    }
    #[inline]
    fn remaining_checks(&self) -> Option<&ByColor<RemainingChecks>> {
        None
    }
    #[inline]
    fn halfmoves(&self) -> u32 {
        either!(&self.0, p => p.halfmoves())
    }
    #[inline]
    fn fullmoves(&self) -> NonZeroU32 {
        either!(&self.0, p => p.fullmoves())
    }
    #[inline]
    fn legal_moves(&self) -> MoveList {
        either!(&self.0, p => p.legal_moves())
    }
    #[inline]
    fn san_candidates(&self, role: Role, to: Square) -> MoveList {
        either!(&self.0, p => p.san_candidates(role, to))
    }
    #[inline]
    fn castling_moves(&self, side: CastlingSide) -> MoveList {
        either!(&self.0, p => p.castling_moves(side))
    }
    #[inline]
    fn en_passant_moves(&self) -> MoveList {
        either!(&self.0, p => p.en_passant_moves())
    }
    fn is_irreversible(&self, m: Move) -> bool {
        either!(&self.0, p => p.is_irreversible(m))
    }
    fn is_variant_end(&self) -> bool {
        false
    }
    fn has_insufficient_material(&self, color: Color) -> bool {
        either!(&self.0, p => p.has_insufficient_material(color))
    }
    fn variant_outcome(&self) -> Outcome {
        Outcome::Unknown
    }
    #[inline]
    fn play_unchecked(&mut self, m: Move) {
        either!(&mut self.0, p => p.play_unchecked(m));
    }
}
