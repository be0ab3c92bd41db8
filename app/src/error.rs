use rules::game::Refusal;
use rules::{FenError, Variant};
use serde::{Deserialize, Serialize};

use crate::Level;
use crate::add_ons::AddOnFault;
use crate::analysis::AnalysisFault;
use crate::club::ClubFault;
use crate::library::LibraryFault;
use crate::organiser::OrganiserFault;
use crate::people::AccountFault;
use crate::review::ReviewFault;
use crate::tournament::TournamentFault;
use crate::training::TrainingFault;

/// Everything that a request can fail with. The English text is for logs and scripts; the page
/// words each case from its own catalogue.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(tag = "error", content = "detail", rename_all = "snake_case")]
pub enum Error {
    #[error("the request cannot be read: {0}")]
    BadRequest(String),
    #[error("the request is larger than {limit} bytes")]
    TooLarge { limit: u64 },
    #[error("there is no such route")]
    NoSuchRoute,
    #[error("this server does not answer to that host name; start it with --allow-host {0}")]
    UnknownHost(String),
    #[error("the request came from another site")]
    CrossOrigin,
    #[error("too many requests of this kind; try again in {wait_seconds} s")]
    TooFast { wait_seconds: u32 },

    #[error("there is no such game")]
    NoSuchGame,
    #[error("that seat is not yours")]
    NotYourSeat,
    #[error("that does not apply to this kind of game")]
    NotInThisMode,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the FEN is not usable: {0}")]
    BadFen(#[from] FenError),
    #[error("the game is already over in that position")]
    AlreadyOver,
    #[error("that is a {} position; choose that variant", .0.pgn_name())]
    OtherVariant(Variant),
    #[error("each side needs some time, at most 6 hours and 10 minutes a move")]
    BadTimeControl,
    #[error("a line of chat has 1 to {limit} characters and no control characters")]
    BadChat { limit: usize },
    #[error("level {0} needs Stockfish, which is not installed")]
    NeedsStockfish(Level),
    #[error("that needs Stockfish, which is not installed")]
    StockfishMissing,
    #[error("the engine is not asked about a game that people are still playing")]
    GameRunning,
    #[error("the engine failed: {0}")]
    Engine(String),

    #[error(transparent)]
    AddOn(#[from] AddOnFault),
    #[error(transparent)]
    Library(#[from] LibraryFault),
    #[error(transparent)]
    Account(#[from] AccountFault),
    #[error(transparent)]
    Analysis(#[from] AnalysisFault),
    #[error(transparent)]
    Club(#[from] ClubFault),
    #[error(transparent)]
    Review(#[from] ReviewFault),
    #[error(transparent)]
    Organiser(#[from] OrganiserFault),
    #[error(transparent)]
    Tournament(#[from] TournamentFault),
    #[error(transparent)]
    Training(#[from] TrainingFault),

    #[error("a name has 1 to {limit} characters and no control characters")]
    BadName { limit: usize },
    #[error("the link has expired or has been used")]
    BadLink,

    #[error("the server could not use its data folder: {0}")]
    Storage(String),
    #[error("the server cannot be reached")]
    Unreachable,
}

impl Error {
    pub const fn http_status(&self) -> u16 {
        match self {
            Self::BadRequest(_) => 400,
            Self::UnknownHost(_) | Self::CrossOrigin | Self::NotYourSeat | Self::GameRunning => 403,
            Self::NoSuchRoute | Self::NoSuchGame | Self::BadLink => 404,
            Self::Refused(Refusal::Stale | Refusal::Over | Refusal::Paused)
            | Self::NeedsStockfish(_)
            | Self::StockfishMissing => 409,
            Self::TooLarge { .. } => 413,
            Self::Refused(_)
            | Self::NotInThisMode
            | Self::BadFen(_)
            | Self::AlreadyOver
            | Self::OtherVariant(_)
            | Self::BadTimeControl
            | Self::BadChat { .. }
            | Self::BadName { .. } => 422,
            Self::TooFast { .. } => 429,
            Self::AddOn(fault) => fault.http_status(),
            Self::Account(fault) => fault.http_status(),
            Self::Analysis(fault) => fault.http_status(),
            Self::Club(fault) => fault.http_status(),
            Self::Review(fault) => fault.http_status(),
            Self::Organiser(fault) => fault.http_status(),
            Self::Tournament(fault) => fault.http_status(),
            Self::Training(fault) => fault.http_status(),
            Self::Library(fault) => fault.http_status(),
            Self::Storage(_) | Self::Engine(_) => 500,
            Self::Unreachable => 503,
        }
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;
