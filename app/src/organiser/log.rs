use rules::GameResult;
use serde::{Deserialize, Serialize};

use crate::GameId;
use crate::add_ons::AddOn;
use crate::play::Timestamp;

/// This JSON is also stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    FollowedLink,
    SetOrganiser(bool),
    SetMuted(bool),
    SetNameLocked(bool),
    Renamed(String),
    NotedRealName,
    Removed,
    ResetPassword,
    MergedInto(String),
    AddedClass(u32),
    IssuedCard,
    WithdrewCard,
    ReadChat(GameId),
    ErasedLine,
    DismissedReport,
    /// With the names of the fields.
    ChangedSettings(Vec<String>),
    Seated(u32),
    HeldClocks(bool),
    Adjudicated(GameId, GameResult),
    RemovedCollection(Option<String>),
    DownloadedBackup,
    OpenedNetwork(bool),
    Invited,
    Added(AddOn),
    GaveHomework(String),
    ChangedHomework(String),
    DeletedHomework(String),
    /// With the tournament's name, and the name of the [`Action`](crate::tournament::Action).
    Directed(String, String),
}

/// People are named as they were at the time, with their numbers.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogEntry {
    pub id: i64,
    pub at: Timestamp,
    /// `None` for the command line.
    pub organiser: Option<String>,
    pub subject: Option<String>,
    pub deed: Deed,
}

impl LogEntry {
    pub const PAGE_SIZE: u32 = 100;
}
