//! Wire types for analysis.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AnalysisFault {}

impl AnalysisFault {
    pub const fn http_status(&self) -> u16 {
        match *self {}
    }
}
