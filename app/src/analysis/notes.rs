use rules::clock::Millis;
use serde::{Deserialize, Serialize};

use crate::library::LibraryId;

/// A library game as it stood when it was read, so that a save can tell if it has changed since.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edition {
    pub game: LibraryId,
    /// A digest of the annotations.
    pub notes: String,
    /// One of the tags and the result. A save that leaves it out is not held to it.
    #[serde(default)]
    pub tags: Option<String>,
}

/// A game for the analysis board, as one person sees it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opened {
    pub pgn: String,
    /// `None` for a game that is not in the library.
    pub edition: Option<Edition>,
    /// Whether saving changes this game, as opposed to making a copy.
    pub is_mine: bool,
    /// The person's annotated copy, if this game is not theirs and they have one.
    pub my_copy: Option<LibraryId>,
    /// Whether the person had Black, and not White too: by their seat, or else by their name.
    pub played_black: bool,
    /// For an untimed game played here, how long each move took, where that is known.
    pub time_used: Vec<Option<Millis>>,
}

/// Where a save went.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kept {
    /// In place of the person's own game, in each of their collections that held it.
    InPlace,
    /// As a game of its own, in the collection that the save named.
    Apart,
    /// The same, because the person's own game had been saved from elsewhere in the meantime.
    BesideNewer,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    pub edition: Edition,
    pub kept: Kept,
}
