//! The messages of the one WebSocket that a page keeps open, as JSON text.

use std::time::Duration;

use rules::game::{Seat, Signal};
use serde::{Deserialize, Serialize};

use crate::club::News;
use crate::play::{Change, ChatLine, Presence, Snapshot};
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
    /// Follows the snapshot of a game between people, and comes again whenever it changes.
    Presence {
        game: GameId,
        presence: Presence,
    },
    /// The lines so far after such a snapshot, and then each new one.
    Chat {
        game: GameId,
        lines: Vec<ChatLine>,
    },
    /// Reaches only the team of the seat that it is `from`.
    Signal {
        game: GameId,
        from: Seat,
        signal: Signal,
    },
    News(News),
    /// A message could not be read, or the game that it names cannot be watched.
    Failed {
        game: Option<GameId>,
        error: Error,
    },
    Heartbeat,
}

impl ServerMessage {
    /// The game that this is about.
    pub fn game(&self) -> Option<GameId> {
        match self {
            Self::Snapshot { snapshot, .. } => Some(snapshot.info.id),
            Self::Change { game, .. }
            | Self::Presence { game, .. }
            | Self::Chat { game, .. }
            | Self::Signal { game, .. } => Some(*game),
            Self::Failed { game, .. } => *game,
            Self::News(_) | Self::Heartbeat => None,
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("wire types have no map keys or floats to fail on")
    }
}
