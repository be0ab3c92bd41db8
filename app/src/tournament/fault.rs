use pairing::trf;
use serde::{Deserialize, Serialize};

use super::{MAX_OWN_BYES, MAX_PLAYERS, MAX_ROUNDS, MAX_UNFINISHED, Settings};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TournamentFault {
    #[error("there is no such tournament, entrant or board")]
    NotFound,
    #[error("only whoever runs the tournament can do that")]
    NotDirector,
    #[error("the tournament has moved on, and that no longer applies")]
    MovedOn,
    #[error(
        "a tournament has at most {MAX_PLAYERS} players, {MAX_ROUNDS} rounds or {} minutes",
        Settings::MAX_MINUTES
    )]
    BadSettings,
    #[error("an arena needs a clock")]
    ArenaNeedsClock,
    #[error("you have {MAX_UNFINISHED} unfinished tournaments; end one first")]
    TooMany,
    #[error("entries are closed")]
    EntriesClosed,
    #[error("that needs players who can use a screen")]
    NeedsScreen,
    #[error("players take at most {MAX_OWN_BYES} byes by themselves, and none in the last round")]
    NoMoreByes,
    #[error("there are fewer than two players to pair")]
    TooFew,
    #[error("a round robin begins once everyone has checked in or been taken off the list")]
    NotCheckedIn,
    #[error("round {0} has a board without a result")]
    Unfinished(u8),
    #[error("no pairing is left that keeps the rules")]
    NoLegalPairing,
    #[error("the score sheet cannot be used: {0}")]
    BadSheet(String),
    #[error(
        "nobody was entered, because the name that begins {0:?} is too long or cannot be shown"
    )]
    BadName(String),
    #[error("the moves end in another result than the board has")]
    OtherResult,
    #[error(transparent)]
    BadFile(trf::Fault),
}

impl TournamentFault {
    pub const fn http_status(&self) -> u16 {
        match self {
            Self::NotFound => 404,
            Self::NotDirector | Self::EntriesClosed => 403,
            Self::MovedOn
            | Self::TooMany
            | Self::TooFew
            | Self::NotCheckedIn
            | Self::Unfinished(_)
            | Self::NoLegalPairing => 409,
            Self::BadSettings
            | Self::ArenaNeedsClock
            | Self::NeedsScreen
            | Self::NoMoreByes
            | Self::BadSheet(_)
            | Self::BadName(_)
            | Self::OtherResult
            | Self::BadFile(_) => 422,
        }
    }
}
