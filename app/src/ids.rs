use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Someone who has visited: a guest from the first request on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PersonId(pub i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TournamentId(pub i64);

/// A game played here: eight lower-case letters, so it is safe in an address and a file name on
/// any system, and never looks like a library game's number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct GameId([u8; 8]);

#[derive(Debug, thiserror::Error)]
#[error("a game id is eight lower-case letters")]
pub struct BadGameId;

impl GameId {
    /// No vowels, so that an id never spells a word.
    const LETTERS: &[u8; 20] = b"bcdfghjklmnpqrstvwxz";

    pub fn from_random(bytes: [u8; 8]) -> Self {
        Self(bytes.map(|byte| Self::LETTERS[usize::from(byte) % Self::LETTERS.len()]))
    }

    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.0).expect("an id is ASCII")
    }
}

impl FromStr for GameId {
    type Err = BadGameId;

    fn from_str(text: &str) -> Result<Self, BadGameId> {
        let letters: [u8; 8] = text.as_bytes().try_into().map_err(|_| BadGameId)?;
        letters.iter().all(u8::is_ascii_lowercase).then_some(Self(letters)).ok_or(BadGameId)
    }
}

impl TryFrom<String> for GameId {
    type Error = BadGameId;

    fn try_from(text: String) -> Result<Self, BadGameId> {
        text.parse()
    }
}

impl From<GameId> for String {
    fn from(id: GameId) -> Self {
        id.as_str().to_owned()
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
