//! A position in the making, which need not be legal.

use rules::shakmaty::fen::Fen;
use rules::shakmaty::{Board, CastlingSide, EnPassantMode, Setup};
use rules::{Bitboard, Color, FenError, File, Piece, Position, Rank, Rules, Square, Variant};

/// Castling and en passant are kept as wishes, and count only while the pieces allow them. So a
/// king that is lifted and put back has its rights again.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sketch {
    setup: Setup,
    pub is_chess960: bool,
}

impl From<&Position> for Sketch {
    fn from(position: &Position) -> Self {
        Self {
            setup: position.to_setup(EnPassantMode::Legal),
            is_chess960: position.castles().mode().is_chess960(),
        }
    }
}

impl Sketch {
    /// Reads any FEN that describes a board, legal or not.
    pub fn from_fen(text: &str, variant: Variant) -> Result<Self, FenError> {
        Position::from_fen(text, variant).map(|position| Self::from(&position)).or_else(|fault| {
            let setup = Fen::from_ascii(text.trim().as_bytes()).or(Err(fault))?.into_setup();
            Ok(Self { setup, is_chess960: variant == Variant::Chess960 })
        })
    }

    pub const fn board(&self) -> &Board {
        &self.setup.board
    }

    /// The board without its pieces.
    pub fn pawns(&self) -> Board {
        let mut board = self.board().clone();
        (board.occupied() & !board.pawns())
            .into_iter()
            .for_each(|square| board.discard_piece_at(square));
        board
    }

    pub const fn variant(&self) -> Variant {
        if self.is_chess960 { Variant::Chess960 } else { Variant::Standard }
    }

    pub fn clear(&mut self) {
        self.setup = Setup::empty();
    }

    /// Puts a piece on a square, or with `None` empties it.
    pub fn put(&mut self, square: Square, piece: Option<Piece>) {
        self.setup.promoted.discard(square);
        match piece {
            Some(piece) => self.setup.board.set_piece_at(square, piece),
            None => self.setup.board.discard_piece_at(square),
        }
    }

    /// Like [`Self::put`], but takes the piece away if it is there already.
    pub fn toggle(&mut self, square: Square, piece: Piece) {
        self.put(square, (self.board().piece_at(square) != Some(piece)).then_some(piece));
    }

    pub fn shift(&mut self, from: Square, to: Square) {
        let piece = self.board().piece_at(from);
        self.put(from, None);
        self.put(to, piece);
    }

    pub const fn turn(&self) -> Color {
        self.setup.turn
    }

    pub const fn set_turn(&mut self, turn: Color) {
        self.setup.turn = turn;
    }

    /// The rooks that stand where they could castle with their king on that wing.
    fn castling_rooks(&self, side: Color, wing: CastlingSide) -> Bitboard {
        let rank = side.backrank();
        let Some(king) = self.board().king_of(side).filter(|king| king.rank() == rank) else {
            return Bitboard::EMPTY;
        };
        let corner = if wing.is_king_side() { File::H } else { File::A };
        let fits = |rook: &Square| {
            let is_usual = king.file() == File::E && rook.file() == corner;
            (king < *rook) == wing.is_king_side() && (self.is_chess960 || is_usual)
        };
        (self.board().by_piece(side.rook()) & rank).into_iter().filter(fits).collect()
    }

    /// The rook that has the right.
    fn castler(&self, side: Color, wing: CastlingSide) -> Option<Square> {
        (self.castling_rooks(side, wing) & self.setup.castling_rights).first()
    }

    /// Whether that side may castle there, or `None` if its pieces rule it out.
    pub fn castling(&self, side: Color, wing: CastlingSide) -> Option<bool> {
        self.castling_rooks(side, wing).any().then(|| self.castler(side, wing).is_some())
    }

    /// Of two rooks on a wing, the outer one gets the right.
    pub fn set_castling(&mut self, side: Color, wing: CastlingSide, allowed: bool) {
        let rooks = self.castling_rooks(side, wing);
        let outer = if wing.is_king_side() { rooks.last() } else { rooks.first() };
        self.setup.castling_rights &= !rooks;
        self.setup.castling_rights.extend(outer.filter(|_| allowed));
    }

    /// The squares on which the side to move could capture en passant, had the pawn just come.
    pub fn en_passant_choices(&self) -> Vec<Square> {
        let rank = self.turn().relative_rank(Rank::Sixth);
        let squares = File::ALL.into_iter().map(|file| Square::from_coords(file, rank));
        squares.filter(|&square| self.allows_en_passant(square)).collect()
    }

    fn allows_en_passant(&self, square: Square) -> bool {
        Position::from_fen(&self.fen_with(Some(square)), self.variant())
            .is_ok_and(|position| position.legal_ep_square().is_some())
    }

    pub fn en_passant(&self) -> Option<Square> {
        self.setup.ep_square.filter(|&square| self.allows_en_passant(square))
    }

    pub const fn set_en_passant(&mut self, square: Option<Square>) {
        self.setup.ep_square = square;
    }

    pub fn fen(&self) -> String {
        self.fen_with(self.en_passant())
    }

    fn fen_with(&self, ep_square: Option<Square>) -> String {
        let wings =
            Color::ALL.into_iter().flat_map(|side| CastlingSide::ALL.map(|wing| (side, wing)));
        let castling_rights = wings.filter_map(|(side, wing)| self.castler(side, wing)).collect();
        let setup = Setup { castling_rights, ep_square, ..self.setup.clone() };
        Fen::try_from_setup(setup).unwrap_or_else(|lossy| lossy.ignore()).to_string()
    }

    pub fn position(&self) -> Result<Position, FenError> {
        Position::from_fen(&self.fen(), self.variant())
    }
}

#[cfg(test)]
mod tests {
    use rules::Square::{A1, D5, D6, E1, E2, E8, H8};
    use rules::shakmaty::CastlingSide::{KingSide, QueenSide};

    use super::*;

    fn sketch(fen: &str) -> Sketch {
        Sketch::from_fen(fen, Variant::Standard).unwrap()
    }

    #[test]
    fn an_illegal_position_can_be_read_and_written_and_says_what_is_wrong() {
        let mut kingless = sketch("8/8/8/8/8/8/8/4K3 b - - 0 1");
        assert_eq!(kingless.position(), Err(FenError::Kings));
        kingless.toggle(E8, Color::Black.king());
        kingless.toggle(H8, Color::White.pawn());
        assert_eq!(kingless.position(), Err(FenError::PawnOnBackRank));
        kingless.toggle(H8, Color::White.rook());
        kingless.set_turn(Color::White);
        assert_eq!(kingless.position(), Err(FenError::OppositeCheck));
        kingless.toggle(H8, Color::White.rook());
        assert_eq!(kingless.position().unwrap().fen(), "4k3/8/8/8/8/8/8/4K3 w - - 0 1");
        assert_eq!(Sketch::from_fen("hello", Variant::Standard), Err(FenError::Board));
    }

    #[test]
    fn castling_rights_follow_the_pieces() {
        let mut start = Sketch::from(&Position::default());
        start.shift(E1, E2);
        assert_eq!(start.castling(Color::White, KingSide), None);
        assert!(start.fen().contains(" w kq "));
        start.shift(E2, E1);
        start.put(A1, None);
        start.set_castling(Color::Black, KingSide, false);
        assert!(start.fen().contains(" w Kq "));
    }

    #[test]
    fn chess960_castles_from_any_file_and_keeps_an_inner_rooks_right() {
        let mut shuffled = sketch("3k4/8/8/8/8/8/8/RK2R2R w - - 0 1");
        assert_eq!(shuffled.castling(Color::White, QueenSide), None);
        shuffled.is_chess960 = true;
        shuffled.set_castling(Color::White, KingSide, true);
        let position = shuffled.position().unwrap();
        assert_eq!(position.castles().castling_rights(), Square::H1.into());
        let inner = "3k4/8/8/8/8/8/8/RK2R2R w E - 0 1";
        assert_eq!((sketch(inner).fen(), sketch(inner).is_chess960), (inner.into(), true));
    }

    #[test]
    fn en_passant_is_offered_only_where_the_capture_is_legal() {
        let mut pawns = sketch("4k3/8/8/p2pP3/8/8/8/4K3 w - - 0 1");
        assert_eq!(pawns.en_passant_choices(), [D6]);
        pawns.set_en_passant(Some(D6));
        assert!(pawns.fen().contains(" d6 "));
        pawns.put(D5, None);
        assert_eq!(pawns.en_passant(), None);
    }
}
