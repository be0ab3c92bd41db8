use serde::{Deserialize, Serialize};

use super::{MAX_ACCURACIES, MAX_ALIASES, MAX_WAITING};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReviewFault {
    #[error("a game is reviewed when it has ended")]
    Unfinished,
    #[error("bughouse is not reviewed")]
    Bughouse,
    #[error("the engine cannot review a game from a position that no game could reach")]
    UnreachableStart,
    #[error("the game has no moves to review")]
    NoMoves,
    #[error("the game is too long to review")]
    TooLong,
    #[error("too many reviews are waiting; one person may have {MAX_WAITING}")]
    QueueFull,
    #[error("only the person who asked for a review can cancel it")]
    NotYourRequest,
    #[error("the game has not been reviewed yet")]
    NotReviewed,
    #[error("that move is not one to retry")]
    NothingToRetry,
    #[error("there is no such player")]
    NoSuchPlayer,
    #[error("a person can train on at most {MAX_ALIASES} names")]
    TooManyAliases,
    #[error("ask about at most {MAX_ACCURACIES} games at a time")]
    TooManyGames,
}

impl ReviewFault {
    pub const fn http_status(&self) -> u16 {
        match self {
            Self::NotYourRequest => 403,
            Self::NoSuchPlayer => 404,
            Self::Unfinished | Self::NotReviewed => 409,
            Self::Bughouse
            | Self::UnreachableStart
            | Self::NoMoves
            | Self::TooLong
            | Self::NothingToRetry
            | Self::TooManyAliases
            | Self::TooManyGames => 422,
            Self::QueueFull => 429,
        }
    }
}
