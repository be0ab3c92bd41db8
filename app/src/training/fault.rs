use serde::{Deserialize, Serialize};

use super::{MAX_CHAPTERS, MAX_PUPILS, MAX_REPERTOIRE_MOVES, MAX_TASKS, Site};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TrainingFault {
    #[error("there is no such puzzle, task or homework")]
    NotFound,
    #[error("a repertoire has at most {MAX_REPERTOIRE_MOVES} moves in {MAX_CHAPTERS} chapters")]
    RepertoireFull,
    #[error("nothing was added, because the PGN cannot be read: {0}")]
    BadPgn(String),
    #[error("there are no moves of standard chess to add")]
    NoMoves,
    #[error("you have no games with that colour")]
    NoGames,
    #[error("there is nothing to solve in that")]
    NoTasks,
    #[error("homework has at most {MAX_TASKS} tasks, and this has {0}")]
    TooManyTasks(usize),
    #[error("the club has only {0} puzzles of that theme")]
    TooFewPuzzles(usize),
    #[error("homework is for 1 to {MAX_PUPILS} people")]
    BadPupils,
    #[error("the club does not fetch games from other sites; an organiser can allow it")]
    DownloadsOff,
    #[error("a user name has 2 to 30 letters, digits, _ or -")]
    BadUserName,
    #[error("{} has no user of that name", .0.name())]
    NoSuchUser(Site),
    #[error("{} has asked for a pause; try again in a minute", .0.name())]
    SiteBusy(Site),
    #[error("{} cannot be reached, or broke off; the next fetch goes on from there", .0.name())]
    SiteFailed(Site),
}

impl TrainingFault {
    pub const fn http_status(&self) -> u16 {
        match self {
            Self::NotFound | Self::NoSuchUser(_) => 404,
            Self::DownloadsOff => 403,
            Self::SiteBusy(_) => 429,
            Self::SiteFailed(_) => 502,
            Self::RepertoireFull
            | Self::BadPgn(_)
            | Self::NoMoves
            | Self::NoGames
            | Self::NoTasks
            | Self::TooManyTasks(_)
            | Self::TooFewPuzzles(_)
            | Self::BadPupils
            | Self::BadUserName => 422,
        }
    }
}
