//! The openings that a person means to play with one colour.

use rules::{Color, UciMove, wire};
use serde::{Deserialize, Serialize};

use crate::library::GameRow;

pub const MAX_REPERTOIRE_MOVES: usize = 20_000;
pub const MAX_REPERTOIRE_BYTES: usize = 4 << 20;
pub const MAX_CHAPTERS: usize = 500;
pub const MAX_LINE_PLIES: usize = 200;

/// The colour that a repertoire is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Side(#[serde(with = "wire::text")] pub Color);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Addition {
    /// Each game is a chapter. One without a title takes that of `chapter`.
    Pgn(Vec<u8>),
    /// From the usual start.
    Line(Vec<UciMove>),
    /// What the caller has played most.
    OwnGames,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AddedMoves {
    pub added: u32,
    /// The titles of the games that no line of the repertoire leads to. They were left out.
    pub unconnected: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chapter {
    pub name: String,
    /// Those in which the owner is to move, and how many of them are due or new.
    pub positions: u32,
    pub due: u32,
}

/// A reply that a repertoire has no answer to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Gap {
    /// From the usual start, the reply last.
    pub moves: Vec<UciMove>,
    /// An estimate of the share of games that get there.
    pub percent: f64,
}

/// Where a game left a repertoire.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Departure {
    pub side: Side,
    /// Of the first move that the repertoire lacks, from 1.
    pub ply: usize,
    pub played: String,
    /// What the repertoire has there, in SAN. With none, the game followed a line to its end.
    pub expected: Vec<String>,
}

impl Departure {
    pub fn mover(&self) -> Color {
        Color::from_white(self.ply % 2 == 1)
    }

    pub fn is_own_slip(&self) -> bool {
        self.mover() == self.side.0 && !self.expected.is_empty()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameDeparture {
    pub game: GameRow,
    pub departure: Departure,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Repertoire {
    pub chapters: Vec<Chapter>,
    pub positions: u32,
    pub due: u32,
    /// Likeliest first.
    pub gaps: Vec<Gap>,
    /// Latest first.
    pub games: Vec<GameDeparture>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DrillFocus {
    #[default]
    Due,
    /// What is due in it, or else any of it.
    Chapter(String),
    /// The positions that are most often missed, or lead to the most lost games.
    Worst,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrillStep {
    pub uci: UciMove,
    /// The owner's other moves there, which are as right.
    pub others: Vec<UciMove>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrillLine {
    /// From the usual start. There are none if nothing is in focus.
    pub steps: Vec<DrillStep>,
    /// How many of them are known, and are played for the owner.
    pub skipped: usize,
    pub chapter: String,
    /// In the whole repertoire.
    pub due: u32,
}
