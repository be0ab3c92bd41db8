//! All that a board is told. It knows no chess: it shows this and reports what the player does.

use rules::premove::Plan;
use rules::shakmaty::Board;
use rules::{Bitboard, Color, Move, Position, Rules, Square, UciMove};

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
    pub fn pieces(&self) -> Bitboard {
        match self {
            Self::Nothing => Bitboard::EMPTY,
            Self::Moves(position) => position.us(),
            Self::Premoves(plan, color) => plan.board().by_color(*color),
            Self::Anywhere(pieces) => *pieces,
        }
    }

    pub fn targets(&self, from: Square) -> Bitboard {
        match self {
            Self::Nothing | Self::Anywhere(_) => Bitboard::EMPTY,
            Self::Moves(position) => position.targets(from),
            Self::Premoves(plan, _) => plan.targets(from),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Scene {
    pub fen: String,
    /// The pieces to show, which stand where any premoves would put them.
    pub board: Board,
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
            reach: Reach::Nothing,
            last_move: last.map(UciMove::from_standard).map_or(Bitboard::EMPTY, squares_of),
            check: position.checked_king(),
            premoves: Bitboard::EMPTY,
        }
    }
}

pub fn squares_of(played: UciMove) -> Bitboard {
    [played.from(), played.to()].into_iter().flatten().collect()
}
