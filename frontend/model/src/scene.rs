//! All that a board is told. It knows no chess: it shows this and reports what the player does.

use rules::premove::Plan;
use rules::shakmaty::{Board, ByRole};
use rules::{Bitboard, ByColor, Color, Move, Piece, Position, Role, Rules, Square, UciMove};

/// How many of each piece the two sides have in hand.
pub type Pockets = ByColor<ByRole<u8>>;

/// Where a piece is picked up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Square(Square),
    Pocket(Piece),
}

impl Origin {
    pub const fn square(self) -> Option<Square> {
        match self {
            Self::Square(square) => Some(square),
            Self::Pocket(_) => None,
        }
    }

    /// The move that puts the piece from here down on `to`.
    pub const fn to(self, to: Square, promotion: Option<Role>) -> UciMove {
        match self {
            Self::Square(from) => UciMove::Normal { from, to, promotion },
            Self::Pocket(Piece { role, .. }) => UciMove::Put { role, to },
        }
    }
}

/// The pieces that may be picked up, and where each may go.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Reach {
    #[default]
    Nothing,
    Moves(Position),
    Premoves(Plan, Color),
    /// These pieces may be put down on any square, as in setting up a position.
    Anywhere(Bitboard),
}

impl Reach {
    pub fn can_lift(&self, from: Origin) -> bool {
        match (self, from) {
            (Self::Moves(position), Origin::Square(from)) => position.us().contains(from),
            (Self::Moves(position), Origin::Pocket(Piece { color, role })) => {
                let is_held = position.pockets().is_some_and(|held| held[color][role] > 0);
                color == position.turn() && (is_held || position.awaits(role))
            }
            (Self::Premoves(plan, own), Origin::Square(from)) => {
                plan.board().color_at(from) == Some(*own)
            }
            (Self::Premoves(plan, own), Origin::Pocket(piece)) => {
                piece.color == *own && plan.can_drop(piece.role)
            }
            (Self::Anywhere(pieces), Origin::Square(from)) => pieces.contains(from),
            (Self::Nothing | Self::Anywhere(_), _) => false,
        }
    }

    pub fn targets(&self, from: Origin) -> Bitboard {
        match (self, from) {
            (Self::Nothing | Self::Anywhere(_), _) => Bitboard::EMPTY,
            (Self::Moves(position), Origin::Square(from)) => position.targets(from),
            (Self::Moves(position), Origin::Pocket(piece)) => position.drop_targets(piece.role),
            (Self::Premoves(plan, _), Origin::Square(from)) => plan.targets(from),
            (Self::Premoves(plan, _), Origin::Pocket(piece)) => plan.drop_targets(piece.role),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Scene {
    pub fen: String,
    /// The pieces to show, which stand where any premoves would put them.
    pub board: Board,
    pub pockets: Option<Pockets>,
    pub reach: Reach,
    pub last_move: Bitboard,
    pub check: Option<Square>,
    pub premoves: Bitboard,
}

impl Scene {
    /// A position to look at, with the move that led to it.
    pub fn of(position: &Position, last: Option<Move>) -> Self {
        Self { fen: position.fen(), ..Self::picture(position, last) }
    }

    /// How the board will look after `attempt`, if that is a legal move. It has no FEN.
    pub fn foresee(&self, attempt: UciMove) -> Option<Self> {
        let Reach::Moves(position) = &self.reach else { return None };
        let legal = position.judge(attempt).ok()?;
        Some(Self::picture(&position.after(legal), Some(legal)))
    }

    fn picture(position: &Position, last: Option<Move>) -> Self {
        Self {
            fen: String::new(),
            board: position.board().clone(),
            pockets: position.pockets().copied(),
            reach: Reach::Nothing,
            last_move: last.map_or(Bitboard::EMPTY, trail),
            check: position.checked_king(),
            premoves: Bitboard::EMPTY,
        }
    }
}

/// The two squares that show a move. A king that castles without moving points at its rook.
fn trail(played: Move) -> Bitboard {
    let journey = squares_of(UciMove::from_standard(played));
    if journey.more_than_one() { journey } else { squares_of(UciMove::from_chess960(played)) }
}

pub fn squares_of(played: UciMove) -> Bitboard {
    [played.from(), played.to()].into_iter().flatten().collect()
}
