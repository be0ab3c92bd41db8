use serde::{Deserialize, Serialize};

use crate::Illegal;

/// Why a game did not take an action. The game is unchanged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("the game has no such board")]
    NoSuchBoard,
    #[error("the board has changed since that revision")]
    Stale,
    #[error("the game is over")]
    Over,
    #[error("the game is paused")]
    Paused,
    #[error("illegal move: {0}")]
    Illegal(#[from] Illegal),
    #[error("a touched piece must be moved or captured")]
    TouchMove,
    #[error("strict rules do not allow that")]
    #[serde(rename = "tournament_rules")]
    StrictRules,
    #[error("that only applies under strict rules")]
    CasualRules,
    #[error("that move is legal")]
    NotIllegal,
    #[error("there is no move to take back")]
    NothingToTakeBack,
    #[error("there is no draw to claim")]
    NothingToClaim,
    #[error("that offer has just been declined")]
    AlreadyDeclined,
    #[error("there is no such offer")]
    NoOffer,
    #[error("both sides must move before a draw is agreed")]
    TooEarlyForDraw,
    #[error("both sides have moved, so the game cannot be aborted")]
    TooLateToAbort,
    #[error("the opponent has not been gone long enough")]
    OpponentIsHere,
}
