//! The messages of the one WebSocket that a page keeps open, as JSON text.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::play::{Change, Snapshot};
use crate::{Error, GameId, PersonId};

pub const PATH: &str = "/api/socket";

/// The server speaks at least this often, so that silence means a dead connection.
pub const HEARTBEAT: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClientMessage {
    /// Follows this game instead of any other: a snapshot, then its changes in order.
    Watch(GameId),
    Unwatch,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ServerMessage {
    Snapshot {
        viewer: PersonId,
        snapshot: Box<Snapshot>,
    },
    Change {
        game: GameId,
        change: Box<Change>,
    },
    /// A message could not be read, or the game that it names cannot be watched.
    Failed {
        game: Option<GameId>,
        error: Error,
    },
    Heartbeat,
}

impl ServerMessage {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("wire types have no map keys or floats to fail on")
    }
}
