use serde::{Deserialize, Serialize};

use super::{GameRow, NameKind, Selection};

/// Gives one name to a player or an event, wherever the games have any of some others.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Renaming {
    pub selection: Selection,
    pub kind: NameKind,
    /// Whole names, whatever their case, accents and punctuation.
    pub from: Vec<String>,
    pub to: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RenamePreview {
    /// The games that would change.
    pub games: u32,
    /// Those that have the name but would not: other people's, and the records of games played here.
    pub untouched: u32,
    /// The first few that would change, as they are now.
    pub examples: Vec<GameRow>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct RenameToken(pub i64);

/// A renaming that can still be undone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Renamed {
    pub games: u32,
    pub name: String,
    pub undo: RenameToken,
}
