//! Running a club: its people, its upkeep, and what its organisers have done.

mod log;
mod people;
mod upkeep;

use serde::{Deserialize, Serialize};

pub use log::{Deed, LogEntry};
pub use people::{CARD_PAGE, Card, ChatReport, MAX_CLASS, MAX_CLASS_BYTES, Pupil, RollEntry};
pub use upkeep::{BACKUP_PATH, BackupFile, Check, CollectionUse, DiskUse, NetworkState};

pub const PAGE: &str = "/organiser";
/// `GET` with `?token=` makes the browser an organiser, and leads to [`PAGE`].
pub const LINK_PATH: &str = "/api/people/organiser-link";
pub const LINK_MINUTES: u32 = 30;
/// The games that are begun at once.
pub const MAX_PAIRS: usize = 200;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OrganiserFault {
    #[error("only an organiser can do that")]
    NotOrganiser,
    #[error("the club's last organiser must appoint another first")]
    LastOrganiser,
    #[error("that person is an organiser; take the role away first")]
    IsOrganiser,
    #[error(
        "this browser is an organiser's, and would lose the role; use another, or appoint that account first"
    )]
    OrganisersBrowser,
    #[error("that account has only a card; reset its password first")]
    NeedsPassword,
    #[error("{0} is playing a timed game; end that first")]
    StillPlaying(String),
    #[error("choose two different people, and nobody twice")]
    SamePerson,
    #[error("a guest cannot take over an account; merge them the other way round")]
    GuestHeir,
    #[error("an organiser has locked your name")]
    NameLocked,
    #[error("this club asks for your name first")]
    NameRequired,
    #[error("an organiser has muted you")]
    Muted,
    #[error("this club allows no such chat")]
    ChatRestricted,
    #[error("this club does not let you import games")]
    ImportsRestricted,
    #[error("an organiser has turned engine help off")]
    EngineOff,
    #[error("an organiser has paused the clocks")]
    ClocksHeld,
    #[error("the card is mistyped or has been withdrawn")]
    BadCard,
    #[error("the list is not in UTF-8: save it as \"CSV UTF-8\", or paste it")]
    NotUtf8,
    #[error("a class has 1 to {MAX_CLASS} names")]
    BadClass,
    #[error("the name {0:?} is taken or cannot be used")]
    PupilName(String),
    #[error("that question is closed")]
    QuestionClosed,
    #[error("there is no such line or backup")]
    Gone,
    #[error("the address was set when the server was started")]
    FixedAddress,
    #[error("the server cannot listen there: {0}")]
    CannotListen(String),
}

impl OrganiserFault {
    pub const fn http_status(&self) -> u16 {
        match self {
            Self::NotOrganiser
            | Self::NameLocked
            | Self::NameRequired
            | Self::Muted
            | Self::ChatRestricted
            | Self::ImportsRestricted
            | Self::EngineOff
            | Self::ClocksHeld => 403,
            Self::BadCard | Self::Gone => 404,
            Self::LastOrganiser
            | Self::IsOrganiser
            | Self::OrganisersBrowser
            | Self::NeedsPassword
            | Self::StillPlaying(_)
            | Self::PupilName(_)
            | Self::QuestionClosed
            | Self::FixedAddress
            | Self::CannotListen(_) => 409,
            Self::SamePerson | Self::GuestHeir | Self::NotUtf8 | Self::BadClass => 422,
        }
    }
}
