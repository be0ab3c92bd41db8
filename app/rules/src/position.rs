use std::num::NonZeroU32;

use shakmaty::san::{San, SanPlus, Suffix};
use shakmaty::variant::Crazyhouse;
use shakmaty::{
    Bitboard, Board, ByColor, ByRole, Castles, CastlingMode, CastlingSide, Chess, Color,
    EnPassantMode, FromSetup, KnownOutcome, Move, MoveList, Outcome, Piece, PositionError,
    PositionErrorKinds, RemainingChecks, Role, Setup, Square, attacks,
};

use crate::{Rules, UciMove, Variant};

/// A legal position of any supported variant.
///
/// Equality is FIDE's identity for repetitions: it ignores the move counters, and an en passant
/// square counts only when the capture is legal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position(Inner);

// shakmaty's own `VariantPosition` would compile six unused variants into the browser's download.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Inner {
    Chess(Chess),
    Crazyhouse(Crazyhouse),
    /// It has Crazyhouse's moves, but other captures and endings.
    Bughouse(Crazyhouse),
}

macro_rules! either {
    ($inner:expr, $position:ident => $body:expr) => {
        match $inner {
            Inner::Chess($position) => $body,
            Inner::Crazyhouse($position) | Inner::Bughouse($position) => $body,
        }
    };
}

impl Default for Position {
    fn default() -> Self {
        Self(Inner::Chess(Chess::default()))
    }
}

impl Position {
    pub const CHESS960_STARTS: u16 = 960;

    /// The usual start position under the given rules.
    pub fn initial(variant: Variant) -> Self {
        match variant {
            Variant::Standard => Self::default(),
            Variant::Crazyhouse => Self(Inner::Crazyhouse(Crazyhouse::default())),
            Variant::Bughouse => Self(Inner::Bughouse(Crazyhouse::default())),
            Variant::Chess960 => Self::from_setup(Setup::initial(), variant)
                .expect("the usual start is one of the 960"),
        }
    }

    /// Whether this is the usual start, move counters included.
    pub fn is_initial(&self) -> bool {
        *self == Self::initial(self.variant())
            && (self.halfmoves(), self.fullmoves().get()) == (0, 1)
    }

    /// The Chess960 start with this number, from 0 to 959. The usual start is 518.
    pub fn chess960(number: u16) -> Option<Self> {
        let board = (number < Self::CHESS960_STARTS).then(|| Board::chess960(number.into()))?;
        let setup = Setup { castling_rights: board.rooks(), board, ..Setup::initial() };
        Self::from_setup(setup, Variant::Chess960).ok()
    }

    /// Validates a set-up. Castling and en passant rights that cannot exist are dropped, and
    /// composed positions that no game could reach are let through: see [`Self::is_reachable`].
    pub(crate) fn from_setup(setup: Setup, variant: Variant) -> Result<Self, PositionErrorKinds> {
        let mode = CastlingMode::detect(&setup);
        Ok(Self(match variant {
            Variant::Standard => Inner::Chess(validate(setup, CastlingMode::Standard)?),
            Variant::Chess960 => Inner::Chess(validate(setup, CastlingMode::Chess960)?),
            Variant::Crazyhouse => Inner::Crazyhouse(validate(setup, mode)?),
            Variant::Bughouse => Inner::Bughouse(validate(setup, mode)?),
        }))
    }

    /// Whether material and checks could have come from a game. Others can crash an engine.
    pub fn is_reachable(&self) -> bool {
        let (setup, mode) = (self.to_setup(EnPassantMode::Legal), self.castles().mode());
        match &self.0 {
            Inner::Chess(_) => Chess::from_setup(setup, mode).is_ok(),
            Inner::Crazyhouse(_) => Crazyhouse::from_setup(setup, mode).is_ok(),
            Inner::Bughouse(_) => Crazyhouse::from_setup(setup, mode)
                .or_else(PositionError::ignore_too_much_material)
                .is_ok(),
        }
    }

    pub fn variant(&self) -> Variant {
        match &self.0 {
            Inner::Chess(chess) if chess.castles().mode().is_chess960() => Variant::Chess960,
            Inner::Chess(_) => Variant::Standard,
            Inner::Crazyhouse(_) => Variant::Crazyhouse,
            Inner::Bughouse(_) => Variant::Bughouse,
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
        let after = self.after(legal);
        let sign = if after.is_checkmate() { Suffix::Checkmate } else { Suffix::Check };
        let suffix = after.is_check().then_some(sign);
        let san = SanPlus { san: San::from_move(self, legal), suffix }.to_string();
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

    /// What a legal move puts in a pocket, where there are pockets. A promoted piece is a pawn again.
    pub fn booty(&self, legal: Move) -> Option<Role> {
        let taken = legal.capture().filter(|_| self.pockets().is_some())?;
        Some(if self.promoted().contains(legal.to()) { Role::Pawn } else { taken })
    }

    /// Puts a piece from the other bughouse board in the pocket of its colour.
    pub fn receive(&mut self, piece: Piece) {
        self.change_pocket(piece, 1);
    }

    /// shakmaty has no way to change a pocket but to set the position up again. That fails only
    /// past 64 men, which two sets never bring to one board.
    fn change_pocket(&mut self, Piece { color, role }: Piece, change: i8) {
        let Inner::Bughouse(position) = &mut self.0 else { return };
        let mut setup = position.to_setup(EnPassantMode::Always);
        let count = &mut setup.pockets.get_or_insert_default()[color][role];
        *count = count.saturating_add_signed(change);
        if let Ok(changed) = validate(setup, position.castles().mode()) {
            *position = changed;
        }
    }

    /// Whether the side to move has no move now, and would have one with a piece from its partner.
    pub fn must_wait(&self) -> bool {
        self.may_yet_drop() && self.legal_moves().is_empty()
    }

    /// Whether the side to move has no such piece in hand, and could get one from its partner.
    pub fn awaits(&self, role: Role) -> bool {
        self.variant().is_match()
            && role != Role::King
            && self.pockets().is_some_and(|pockets| pockets[self.turn()][role] == 0)
    }

    /// Whether a piece that has still to arrive could be dropped.
    fn may_yet_drop(&self) -> bool {
        let Inner::Bughouse(_) = self.0 else { return false };
        let Some(king) = self.checked_king() else { return true };
        self.checkers().single_square().is_some_and(|from| attacks::between(king, from).any())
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
        self.variant() != Variant::Bughouse
            && either!(&self.0, p => p.has_insufficient_material(color))
    }
    fn is_checkmate(&self) -> bool {
        self.is_check() && !self.may_yet_drop() && self.legal_moves().is_empty()
    }
    fn is_stalemate(&self) -> bool {
        !self.is_check() && !self.may_yet_drop() && self.legal_moves().is_empty()
    }
    fn is_game_over(&self) -> bool {
        self.outcome().is_known()
    }
    fn outcome(&self) -> Outcome {
        if self.is_checkmate() {
            Outcome::Known(KnownOutcome::Decisive { winner: !self.turn() })
        } else if self.is_stalemate() || self.is_insufficient_material() {
            Outcome::Known(KnownOutcome::Draw)
        } else {
            Outcome::Unknown
        }
    }
    fn variant_outcome(&self) -> Outcome {
        Outcome::Unknown
    }
    #[inline]
    fn play_unchecked(&mut self, m: Move) {
        let passed_on = if let Inner::Bughouse(_) = self.0 { self.booty(m) } else { None };
        either!(&mut self.0, p => p.play_unchecked(m));
        if let Some(role) = passed_on {
            self.change_pocket(role.of(!self.turn()), -1);
        }
    }
}
