use serde::{Deserialize, Serialize};

use crate::Color;
use crate::game::Seat;

/// What a score sheet says, spelt as in PGN.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum GameResult {
    #[serde(rename = "1-0")]
    WhiteWins,
    #[serde(rename = "0-1")]
    BlackWins,
    #[serde(rename = "1/2-1/2")]
    Draw,
    /// Still going, abandoned or not recorded.
    #[default]
    #[serde(rename = "*")]
    Unknown,
}

impl GameResult {
    pub const fn win_for(winner: Color) -> Self {
        match winner {
            Color::White => Self::WhiteWins,
            Color::Black => Self::BlackWins,
        }
    }

    pub const fn winner(self) -> Option<Color> {
        match self {
            Self::WhiteWins => Some(Color::White),
            Self::BlackWins => Some(Color::Black),
            Self::Draw | Self::Unknown => None,
        }
    }

    /// Two for a win and one for a draw.
    pub fn half_points(self, side: Color) -> u16 {
        u16::from(self == Self::Draw) + 2 * u16::from(self.winner() == Some(side))
    }

    pub const fn as_str(self) -> &'static str {
        match self {
            Self::WhiteWins => "1-0",
            Self::BlackWins => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }
}

/// Why a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Checkmate,
    Stalemate,
    InsufficientMaterial,
    ThreefoldRepetition,
    FiftyMoves,
    FivefoldRepetition,
    SeventyFiveMoves,
    Resignation,
    Agreement,
    Timeout,
    /// The second illegal move under strict rules.
    IllegalMove,
    /// A player left a timed game, and the other claimed it.
    Abandoned,
    /// An organiser gave the result.
    Adjudication,
    /// Called off, before both sides had moved or by an organiser. The result is [`GameResult::Unknown`].
    Aborted,
}

impl Reason {
    /// The value of PGN's `Termination` tag.
    pub const fn termination(self) -> &'static str {
        match self {
            Self::Timeout => "time forfeit",
            Self::IllegalMove => "rules infraction",
            Self::Abandoned | Self::Aborted => "abandoned",
            Self::Adjudication => "adjudication",
            _ => "normal",
        }
    }

    /// The reason itself, which `Termination` has no words for.
    pub const fn pgn_details(self) -> &'static str {
        match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient material",
            Self::ThreefoldRepetition => "threefold repetition",
            Self::FiftyMoves => "fifty-move rule",
            Self::FivefoldRepetition => "fivefold repetition",
            Self::SeventyFiveMoves => "seventy-five-move rule",
            Self::Resignation => "resignation",
            Self::Agreement => "agreement",
            Self::Timeout => "out of time",
            Self::IllegalMove => "second illegal move",
            Self::Abandoned => "left the game",
            Self::Adjudication => "adjudication",
            Self::Aborted => "aborted",
        }
    }
}

/// A result and its reason, kept apart because one does not imply the other: a flag can be a draw.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub result: GameResult,
    pub reason: Reason,
    /// Where a game of several boards was lost.
    #[serde(default, skip_serializing_if = "is_first")]
    pub board: u8,
}

const fn is_first(board: &u8) -> bool {
    *board == 0
}

impl Ending {
    pub const ABORTED: Self =
        Self { result: GameResult::Unknown, reason: Reason::Aborted, board: 0 };

    pub const fn win(winner: Color, reason: Reason) -> Self {
        Self { result: GameResult::win_for(winner), reason, board: 0 }
    }

    pub const fn draw(reason: Reason) -> Self {
        Self { result: GameResult::Draw, reason, board: 0 }
    }

    /// The game's ending when `board` ends in this way: the winner's team wins.
    #[must_use]
    pub fn on_board(self, board: u8) -> Self {
        let team = self.result.winner().map(|color| Seat { board, color }.team());
        team.map_or(self, |team| Self { board, ..Self::win(team, self.reason) })
    }

    /// Who was mated, ran out of time or gave up.
    pub fn loser(self) -> Option<Seat> {
        let on_first_board = Seat::first_board(!self.result.winner()?);
        Some(if self.board == 0 { on_first_board } else { on_first_board.partner() })
    }
}
