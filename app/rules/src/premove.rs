//! Moves planned before the opponent has answered.

use shakmaty::{Board, ByRole, CastlingSide, attacks};

use crate::judge::pawn_pushes;
use crate::notation::{MoveTextError, Pattern, Step, spelling};
use crate::{Bitboard, Color, Piece, Position, Role, Rules, Square, UciMove, promotes};

/// The board as it would stand if the planned moves were played and the opponent did nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Plan {
    board: Board,
    castling_rooks: Bitboard,
    /// The side that is not to move.
    planner: Color,
    pocket: ByRole<u8>,
    has_partner: bool,
}

impl Plan {
    pub fn new(position: &Position, premoves: &[UciMove]) -> Self {
        let planner = !position.turn();
        let mut plan = Self {
            board: position.board().clone(),
            castling_rooks: position.castles().castling_rights(),
            planner,
            pocket: position.pockets().map(|pockets| pockets[planner]).unwrap_or_default(),
            has_partner: position.variant().is_match(),
        };
        for &premove in premoves {
            plan.play(premove);
        }
        plan
    }

    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// What the planner still has in hand.
    pub const fn pocket(&self) -> ByRole<u8> {
        self.pocket
    }

    /// Whether a drop may be planned: of a piece in hand, or of one that a partner may yet send.
    pub fn can_drop(&self, role: Role) -> bool {
        self.pocket[role] > 0 || self.has_partner && role != Role::King
    }

    /// Where a drop may be planned: also on the opponent's pieces, which may leave.
    pub fn drop_targets(&self, role: Role) -> Bitboard {
        let barred = if role == Role::Pawn { Bitboard::BACKRANKS } else { Bitboard::EMPTY };
        !(self.board.by_color(self.planner) | barred)
    }

    /// The piece's geometry alone: a blocker may leave and an own piece may be captured meanwhile.
    pub fn targets(&self, from: Square) -> Bitboard {
        let Some(piece) = self.board.piece_at(from) else { return Bitboard::EMPTY };
        let extra = match piece.role {
            Role::Pawn => pawn_pushes(piece, from),
            Role::King => self
                .castlings(piece.color, from)
                .flat_map(|(side, rook)| [rook, side.king_to(piece.color)])
                .collect(),
            _ => Bitboard::EMPTY,
        };
        let own_king = self.board.by_piece(piece.color.king());
        (attacks::attacks(from, piece, Bitboard::EMPTY) | extra) & !own_king
    }

    /// The premove that a typed text means.
    pub fn read(&self, text: &str) -> Result<UciMove, MoveTextError> {
        let spelling = spelling(text)?;
        let read = self.resolve(spelling.pattern);
        read.or_else(|fault| spelling.alternative.and_then(|it| self.resolve(it).ok()).ok_or(fault))
    }

    fn resolve(&self, pattern: Pattern) -> Result<UciMove, MoveTextError> {
        match pattern {
            Pattern::Drop(role, to) => Ok(UciMove::Put { role, to }),
            Pattern::Step(step) => self.resolve_step(step),
            Pattern::Castle(wanted) => {
                let castling = self.board.king_of(self.planner).and_then(|from| {
                    let (_, to) = self.castlings(self.planner, from).find(|it| it.0 == wanted)?;
                    Some(UciMove::Normal { from, to, promotion: None })
                });
                let (role, from_file, from_rank) = (Role::King, None, None);
                castling.ok_or(MoveTextError::Illegal { role, from_file, from_rank, to: None })
            }
        }
    }

    /// Of several pieces that might get there, the text means one whose way is clear now.
    fn resolve_step(&self, step: Step) -> Result<UciMove, MoveTextError> {
        let Step { from_file, from_rank, to_file, promotion, .. } = step;
        let to = Square::from_coords(to_file, step.to_rank.ok_or(MoveTextError::Ambiguous)?);
        let origin = from_file.zip(from_rank).map(|(file, rank)| Square::from_coords(file, rank));
        let role = step.role.or_else(|| self.board.role_at(origin?)).unwrap_or(Role::Pawn);
        let file = from_file.or((role == Role::Pawn && !step.capture).then_some(to_file));
        let able: Bitboard = (self.board.by_piece(role.of(self.planner)).into_iter())
            .filter(|from| file.is_none_or(|file| from.file() == file))
            .filter(|from| from_rank.is_none_or(|rank| from.rank() == rank))
            .filter(|&from| self.targets(from).contains(to))
            .collect();
        let is_clear = |&from: &Square| !(attacks::between(from, to) & self.board.occupied()).any();
        let clear: Bitboard = able.into_iter().filter(is_clear).collect();
        match able.single_square().or(clear.single_square()) {
            Some(from) if promotion.is_none() && promotes(role.of(self.planner), to) => {
                Err(MoveTextError::MissingPromotion { from, to })
            }
            Some(from) => Ok(UciMove::Normal { from, to, promotion }),
            None if able.any() => Err(MoveTextError::Ambiguous),
            None => Err(MoveTextError::Illegal { role, from_file, from_rank, to: Some(to) }),
        }
    }

    fn castlings(
        &self,
        color: Color,
        king: Square,
    ) -> impl Iterator<Item = (CastlingSide, Square)> {
        (self.castling_rooks & color.backrank())
            .into_iter()
            .map(move |rook| (CastlingSide::from_king_side(king < rook), rook))
    }

    fn play(&mut self, premove: UciMove) {
        if let UciMove::Put { role, to } = premove {
            self.pocket[role] = self.pocket[role].saturating_sub(1);
            self.board.set_piece_at(to, role.of(self.planner));
        }
        let UciMove::Normal { from, to, promotion } = premove else { return };
        let Some(Piece { color, role }) = self.board.remove_piece_at(from) else { return };
        let castling = self.castlings(color, from).find(|&(side, rook)| {
            role == Role::King && (to == rook || to == side.king_to(color) && from.distance(to) > 1)
        });
        if let Some((side, rook)) = castling {
            self.board.discard_piece_at(rook);
            self.board.set_piece_at(side.king_to(color), color.king());
            self.board.set_piece_at(side.rook_to(color), color.rook());
        } else {
            self.board.set_piece_at(to, promotion.unwrap_or(role).of(color));
        }
        self.castling_rooks.discard(from);
        if role == Role::King {
            self.castling_rooks.discard(color.backrank());
        }
    }
}
