//! A WebSocket on which a page asks for one thing at a time, and is sent it as it changes. The
//! server stops the work when the page asks for something else, or goes.

use serde::{Deserialize, Serialize};

use crate::Result;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ask<Request> {
    /// Comes back with each answer, so that late answers to an earlier request can be told apart.
    #[serde(default)]
    pub id: u32,
    /// `None` only ends the last request.
    pub request: Option<Request>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer<Item> {
    Item { id: u32, item: Item },
    Failed { id: u32, error: crate::Error },
    Heartbeat,
}

impl<Item> Answer<Item> {
    pub fn new(id: u32, outcome: Result<Item>) -> Self {
        match outcome {
            Ok(item) => Self::Item { id, item },
            Err(error) => Self::Failed { id, error },
        }
    }

    /// What this says about the request numbered `asked`.
    pub fn about(self, asked: u32) -> Option<Result<Item>> {
        match self {
            Self::Item { id, item } => (id == asked).then_some(Ok(item)),
            Self::Failed { id, error } => (id == asked).then_some(Err(error)),
            Self::Heartbeat => None,
        }
    }
}
