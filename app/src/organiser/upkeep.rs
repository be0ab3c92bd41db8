use serde::{Deserialize, Serialize};

use crate::Person;
use crate::library::Collection;
use crate::play::Timestamp;

/// `GET` gives the latest backup.
pub const BACKUP_PATH: &str = "/api/organiser/backup";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CollectionUse {
    pub collection: Collection,
    pub bytes: u64,
}

/// What one owner's games take. A game that several hold counts for each.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiskUse {
    /// `None` for the club.
    pub owner: Option<Person>,
    pub bytes: u64,
    pub collections: Vec<CollectionUse>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct BackupFile {
    pub made_at: Timestamp,
    pub bytes: u64,
}

/// What was found, or else the problem and what to do about it, in English.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    pub name: String,
    pub ok: bool,
    pub message: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NetworkState {
    /// Whether other devices can connect.
    pub is_open: bool,
    /// Whether a flag has settled that.
    pub is_fixed: bool,
    /// Whether `--private` keeps strangers out, whatever the settings say.
    pub is_private: bool,
}
