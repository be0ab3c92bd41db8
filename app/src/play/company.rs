//! What goes on around a game between people: who is there, and what they say.

use rules::clock::Millis;
use rules::game::Seat;
use serde::{Deserialize, Serialize};

use super::Timestamp;
use crate::{Error, Person};

/// A seat whose holder has no page open on the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Absence {
    pub seat: Seat,
    /// How long until the other side may claim the game, as of the moment it was sent. It only
    /// counts in a timed game, on this seat's turn.
    pub claim_in: Option<Millis>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presence {
    pub absent: Vec<Absence>,
    pub spectators: u32,
}

/// Who hears a line. Spectators talk among themselves, so that they cannot prompt a player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Circle {
    Players,
    Spectators,
}

/// One line of chat: trimmed, bounded and free of control characters.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct ChatText(String);

impl ChatText {
    pub const MAX_CHARS: usize = 300;

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for ChatText {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if (1..=Self::MAX_CHARS).contains(&line.chars().count()) && !line.contains(char::is_control)
        {
            Ok(Self(line))
        } else {
            Err(Error::BadChat { limit: Self::MAX_CHARS })
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    /// Rises with each line, so one that arrives twice can be told.
    pub id: i64,
    pub author: Person,
    pub text: ChatText,
    pub said_at: Timestamp,
}

impl ChatLine {
    /// How many of its latest lines each circle of a game keeps.
    pub const KEPT: u32 = 200;
}
