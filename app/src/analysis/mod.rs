//! Wire types for the analysis board: the engine's running commentary, and saved notes.

mod live;
mod notes;
mod people;

use rules::pgn::MAX_TAG_CHARS;
use serde::{Deserialize, Serialize};

pub use self::live::{EngineLine, FEED_PATH, Findings, MAX_LINES, MAX_PLIES, Question};
pub use self::notes::{Edition, Kept, Opened, Saved};
pub use self::people::{Findability, PeoplesMoves};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AnalysisFault {
    #[error("the engine gives 1 to {MAX_LINES} lines, after at most {MAX_PLIES} half-moves")]
    BadQuestion,
    #[error("the engine cannot analyse a position that no game could reach")]
    UnreachablePosition,
    #[error("Crazyhouse is analysed by Fairy-Stockfish, which is not installed")]
    FairyMissing,
    #[error("no engine analyses this variant")]
    NoEngine,
    #[error("the engine has turned to another of your pages")]
    Superseded,
    #[error("notes are saved as the PGN of one game on one board")]
    NotOneGame,
    #[error("a name or other tag has at most {MAX_TAG_CHARS} characters")]
    TagTooLong,
}

impl AnalysisFault {
    pub const fn http_status(&self) -> u16 {
        match self {
            Self::FairyMissing | Self::Superseded => 409,
            Self::BadQuestion
            | Self::UnreachablePosition
            | Self::NoEngine
            | Self::NotOneGame
            | Self::TagTooLong => 422,
        }
    }
}
