use serde::{Deserialize, Serialize};

use crate::club::Share;
use crate::play::Timestamp;
use crate::policy::Standing;
use crate::{DisplayName, GameId, Person};

/// A card's link is this page, with the code after a `#`.
pub const CARD_PAGE: &str = "/card";
pub const MAX_CLASS: usize = 500;
pub const MAX_CLASS_BYTES: usize = 256 * 1024;

/// A person as organisers see them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RollEntry {
    pub person: Person,
    pub standing: Standing,
    pub real_name: Option<DisplayName>,
    pub has_card: bool,
    pub joined_at: Timestamp,
    pub games: u32,
    /// Has a page open, other than the wall.
    pub is_here: bool,
    pub is_playing: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pupil {
    pub name: String,
    #[serde(default)]
    pub real_name: String,
}

/// Only its hash is kept, so it can be printed once.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub person: Person,
    pub code: String,
    /// `None` while other devices cannot reach the server.
    pub share: Option<Share>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatReport {
    pub line: i64,
    pub game: GameId,
    pub author: Person,
    pub reporter: Person,
    pub text: String,
    pub at: Timestamp,
}
