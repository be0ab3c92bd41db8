//! Wire types for club.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClubFault {}

impl ClubFault {
    pub const fn http_status(&self) -> u16 {
        match *self {}
    }
}
