//! Large data made by others, which an organiser adds from its makers or from a file.

use serde::{Deserialize, Serialize};

use crate::Result;

/// `POST` with `add_on=` and `file=` in the query, and the file as the body. It starts a [`Job`].
pub const UPLOAD_PATH: &str = "/api/add-ons/upload";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AddOn {
    Maia,
    Puzzles,
}

impl AddOn {
    pub const fn key(self) -> &'static str {
        match self {
            Self::Maia => "maia",
            Self::Puzzles => "puzzles",
        }
    }

    /// Whether a file of this name could be part of it.
    pub fn may_be_named(self, file: &str) -> bool {
        let marks = match self {
            Self::Maia => ["maia", ".pb"],
            Self::Puzzles => ["", ".csv"],
        };
        marks.iter().all(|mark| file.to_ascii_lowercase().contains(mark))
    }

    /// The largest file that is taken, packed or not.
    pub const fn max_bytes(self) -> u64 {
        match self {
            Self::Maia => 4 << 20,
            Self::Puzzles => 4 << 30,
        }
    }
}

/// The latest adding of an add-on since the server started.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Job {
    /// With the thousandths that are done, if the whole is known.
    Running(Option<u16>),
    Ended(Result<Added>),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Added {
    /// How many were new.
    pub added: u32,
    /// The rows that were left out, and the first of them.
    pub bad: u64,
    pub bad_lines: Vec<BadLine>,
}

impl Added {
    pub const MAX_LISTED: usize = 100;
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct BadLine {
    pub line: u64,
    pub cause: String,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AddOnFault {
    #[error("the Maia nets have not been added; `rookery add maia` adds them")]
    NoNets,
    #[error("the Maia nets know only standard chess")]
    NotStandard,
    #[error("that add-on is being added already")]
    Busy,
    #[error("nothing was added, because this could not be read: {0}")]
    Unreadable(String),
    #[error("nothing was added, because {0} is cut short or damaged")]
    Cut(String),
    #[error("nothing was added, because {0} is not that add-on")]
    Wrong(String),
    #[error("nothing was added, because a club keeps at most {0} puzzles")]
    TooManyPuzzles(u32),
}

impl AddOnFault {
    pub const fn http_status(&self) -> u16 {
        match self {
            Self::NoNets | Self::Busy => 409,
            Self::NotStandard | Self::Cut(_) | Self::Wrong(_) | Self::TooManyPuzzles(_) => 422,
            Self::Unreadable(_) => 502,
        }
    }
}
