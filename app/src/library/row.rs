use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use rules::{ByColor, Color, GameResult, Variant};
use serde::{Deserialize, Serialize};

use super::LaxDate;
use crate::GameId;

/// A library game's number. Numbers rise as games are added and are never used again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LibraryId(pub u32);

impl FromStr for LibraryId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}

impl fmt::Display for LibraryId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    pub eco: String,
    pub name: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub name: Option<String>,
    pub rating: Option<u16>,
}

/// What a list shows of a game. A tag that is missing, empty or `?` is `None`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRow {
    pub id: LibraryId,
    #[serde(with = "rules::wire::by_color")]
    pub players: ByColor<Player>,
    pub result: GameResult,
    pub date: Option<LaxDate>,
    pub event: Option<String>,
    pub site: Option<String>,
    pub round: Option<String>,
    pub variant: Variant,
    pub plies: u32,
    pub opening: Option<Opening>,
    /// Whether it has more than moves: comments, glyphs, variations, clocks or evaluations.
    pub annotated: bool,
    /// Set if it was played here.
    pub played: Option<GameId>,
    /// Of a study's chapter, a puzzle or a position: what a list shows in place of its players.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub thumbnail: Option<Thumbnail>,
    /// Where it first matches a search by material, pattern or comment.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub found: Option<Place>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thumbnail {
    /// The chapter's name, or else the event.
    pub title: Option<String>,
    pub study: Option<String>,
    /// The start if that was set up, and otherwise the end.
    pub fen: String,
    #[serde(with = "rules::wire::text")]
    pub orientation: Color,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// How many moves of the main line lead there, or to the variation that does.
    pub ply: u32,
    /// For a place in a variation.
    pub fen: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page {
    pub rows: Vec<GameRow>,
    /// The games found, on all pages.
    pub total: u32,
    /// Counted from 0. It is the last page if the filter asked for one past the end.
    pub index: u32,
    /// While a search is still going on, the percentage of the library that it has been through.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub searched: Option<u8>,
}

impl Page {
    pub const ROWS: u32 = 50;

    /// How many pages there are: at least one.
    pub fn count(&self) -> u32 {
        self.total.div_ceil(Self::ROWS).max(1)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredGame {
    pub row: GameRow,
    pub pgn: String,
}

/// The filter fields whose values can be suggested.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NameKind {
    Player,
    Event,
    Opening,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suggestion {
    pub name: String,
    pub games: u32,
}
