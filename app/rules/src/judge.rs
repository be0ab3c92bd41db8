//! Whether a move is legal, and if it is not, why.

use serde::{Deserialize, Serialize};
use shakmaty::{CastlingSide, attacks};

use crate::{Bitboard, Move, Piece, Position, Rank, Role, Rules, Square, UciMove, wire};

/// The first thing that a player would name as wrong with a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Illegal {
    #[error("there is no piece on that square")]
    NoPiece,
    #[error("it is the other side's turn")]
    NotYourTurn,
    #[error("an own piece stands there")]
    OwnPiece,
    #[error("that piece does not move that way")]
    Geometry(#[serde(with = "wire::role::Name")] Role),
    #[error("the path is blocked")]
    PathBlocked,
    #[error("the piece is pinned")]
    Pinned,
    #[error("the king would be in check")]
    IntoCheck,
    #[error("the king is in check and would stay so")]
    StillInCheck,
    #[error("the king or that rook has moved")]
    CastlingRightLost,
    #[error("pieces stand in the way of castling")]
    CastlingBlocked,
    #[error("the king cannot castle out of check")]
    CastlingOutOfCheck,
    #[error("the king cannot castle across or onto an attacked square")]
    CastlingThroughCheck,
    #[error("a pawn promotes on the last rank, and only there, to a queen, rook, bishop or knight")]
    Promotion,
    #[error("that piece cannot be dropped there")]
    Drop,
}

impl Position {
    /// The legal move that `attempt` means. The king castles by two squares or onto its rook.
    pub fn judge(&self, attempt: UciMove) -> Result<Move, Illegal> {
        let legal = self.legal_moves();
        // In Chess960 a king's step and its castling can share a target; the plain step comes first.
        [UciMove::from_chess960, |m| gesture_by_two_squares(m).unwrap_or(UciMove::Null)]
            .into_iter()
            .find_map(|spell| legal.iter().copied().find(|&m| spell(m) == attempt))
            .filter(|_| !attempt.is_null())
            .ok_or_else(|| self.fault(attempt))
    }

    /// Every square that a player may put the piece on `from` down on.
    pub fn targets(&self, from: Square) -> Bitboard {
        let moves = self.legal_moves().into_iter().filter(|m| m.from() == Some(from));
        moves
            .flat_map(|m| [Some(m.to()), gesture_by_two_squares(m).and_then(UciMove::to)])
            .flatten()
            .collect()
    }

    /// Every square that the side to move may drop a piece of this role on. In bughouse the piece
    /// may be one that has yet to arrive.
    pub fn drop_targets(&self, role: Role) -> Bitboard {
        let mut supplied = self.clone();
        if self.awaits(role) {
            supplied.receive(role.of(self.turn()));
        }
        let drops = supplied.legal_moves().into_iter().filter(|m| m.is_put() && m.role() == role);
        drops.map(Move::to).collect()
    }

    fn fault(&self, attempt: UciMove) -> Illegal {
        let (from, to) = match attempt {
            UciMove::Normal { from, to, .. } => (from, to),
            UciMove::Put { .. } => return Illegal::Drop,
            UciMove::Null => return Illegal::NoPiece,
        };
        let Some(piece) = self.board().piece_at(from) else { return Illegal::NoPiece };
        if piece.color != self.turn() {
            Illegal::NotYourTurn
        } else if self.targets(from).contains(to) {
            Illegal::Promotion
        } else if let Some(side) = self.castling_meant(piece, from, to) {
            self.castling_fault(side)
        } else if self.us().contains(to) {
            Illegal::OwnPiece
        } else if !self.reach(piece, from).contains(to) {
            Illegal::Geometry(piece.role)
        } else if self.is_blocked(piece, from, to) {
            Illegal::PathBlocked
        } else if piece.role == Role::King {
            Illegal::IntoCheck
        } else if self.is_check() && !self.answers_check(to) {
            Illegal::StillInCheck
        } else {
            Illegal::Pinned
        }
    }

    /// Where the piece could go if nothing were in the way; a pawn needs something to capture.
    fn reach(&self, piece: Piece, from: Square) -> Bitboard {
        let attacked = attacks::attacks(from, piece, Bitboard::EMPTY);
        if piece.role != Role::Pawn {
            return attacked;
        }
        let en_passant: Bitboard = self.pseudo_legal_ep_square().into_iter().collect();
        attacked & (self.them() | en_passant) | pawn_pushes(piece, from)
    }

    fn is_blocked(&self, piece: Piece, from: Square, to: Square) -> bool {
        let occupied = self.board().occupied();
        let pushes_into_piece =
            piece.role == Role::Pawn && from.file() == to.file() && occupied.contains(to);
        pushes_into_piece || attacks::between(from, to).intersects(occupied)
    }

    /// Whether a piece landing on `to` would take or block the only checker.
    fn answers_check(&self, to: Square) -> bool {
        let (Some(checker), Some(king)) = (self.checkers().single_square(), self.checked_king())
        else {
            return false;
        };
        to == checker || attacks::between(king, checker).contains(to)
    }

    fn castling_meant(&self, piece: Piece, from: Square, to: Square) -> Option<CastlingSide> {
        let home = piece.color.backrank();
        if piece.role != Role::King || from.rank() != home || to.rank() != home {
            return None;
        }
        let side = CastlingSide::from_king_side(from < to);
        let onto_rook = self.our(Role::Rook).contains(to)
            && (from.distance(to) > 1 || self.castles().rook(piece.color, side) == Some(to));
        let by_two = from.distance(to) == 2 && to == side.king_to(piece.color);
        (onto_rook || by_two).then_some(side)
    }

    fn castling_fault(&self, side: CastlingSide) -> Illegal {
        let castles = self.castles();
        if !castles.has(self.turn(), side) {
            Illegal::CastlingRightLost
        } else if castles.path(self.turn(), side).intersects(self.board().occupied()) {
            Illegal::CastlingBlocked
        } else if self.is_check() {
            Illegal::CastlingOutOfCheck
        } else {
            Illegal::CastlingThroughCheck
        }
    }
}

/// Castling as the king's own journey, where that is too long to be mistaken for a step.
fn gesture_by_two_squares(m: Move) -> Option<UciMove> {
    let spelt = UciMove::from_standard(m);
    (m.is_castle() && spelt.from()?.distance(spelt.to()?) > 1).then_some(spelt)
}

/// The squares straight ahead of a pawn: two from its starting rank, otherwise one.
pub(crate) fn pawn_pushes(pawn: Piece, from: Square) -> Bitboard {
    let steps = if from.rank() == pawn.color.relative_rank(Rank::Second) { 2 } else { 1 };
    (1..=steps).filter_map(|step| from.offset(step * pawn.color.fold_wb(8, -8))).collect()
}

/// Whether putting `piece` on `to` needs a choice of promotion.
pub fn promotes(piece: Piece, to: Square) -> bool {
    piece.role == Role::Pawn && to.rank() == (!piece.color).backrank()
}
