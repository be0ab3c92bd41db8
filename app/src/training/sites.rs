//! A person's games under other names and on other sites.

use serde::{Deserialize, Serialize};

use crate::Error;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Site {
    Lichess,
    ChessCom,
}

impl Site {
    pub const ALL: [Self; 2] = [Self::Lichess, Self::ChessCom];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Lichess => "lichess",
            Self::ChessCom => "chess.com",
        }
    }
}

/// The latest fetch since the server started.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Download {
    pub is_running: bool,
    pub imported: u32,
    /// Games that could not be read, such as those of another variant.
    pub skipped: u32,
    /// It stopped at its limit, and the next goes on from there.
    pub has_more: bool,
    pub failure: Option<Error>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SiteAccount {
    pub site: Site,
    /// Empty if none has been given.
    pub name: String,
    pub download: Option<Download>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnGames {
    /// The library names that the person has said are theirs.
    pub names: Vec<String>,
    pub accounts: Vec<SiteAccount>,
}
