//! What a projector shows: every live board, or the one that an organiser shows to everyone.

use rules::clock::Times;
use rules::tree::Shape;
use rules::{Color, Ending, UciMove, Variant};
use serde::{Deserialize, Serialize};

use crate::Person;
use crate::play::GameInfo;

/// A [feed](crate::feed) of the [`Wall`]. Its request says whether it is for the wall itself, whose
/// viewer is not there to play.
pub const WALL_PATH: &str = "/api/wall";
/// A feed of the [`Lesson`], or `null`. Its request is a [`Place`].
pub const LESSON_PATH: &str = "/api/lesson";
pub const MAX_GAMES: u32 = 120;
pub const MAX_SHAPES: usize = 64;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wall {
    pub games: Vec<WallGame>,
    /// Such as `rookery.local:8064`, while it is announced.
    pub local_name: Option<String>,
    /// It takes the games' place.
    pub lesson: Option<Lesson>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct WallGame {
    pub info: GameInfo,
    pub boards: Vec<WallBoard>,
    pub ending: Option<Ending>,
    pub is_paused: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct WallBoard {
    pub fen: String,
    pub last_move: Option<UciMove>,
    /// As of the moment it was sent.
    pub times: Option<Times>,
    /// Whether the time of the side to move is running.
    pub clock_running: bool,
}

impl WallBoard {
    pub fn turn(&self) -> Color {
        Color::from_black(self.fen.split(' ').nth(1) == Some("b"))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShownBoard {
    pub fen: String,
    #[serde(default)]
    pub variant: Variant,
    #[serde(default)]
    pub last_move: Option<UciMove>,
    #[serde(default)]
    pub marks: Vec<Mark>,
    #[serde(with = "rules::wire::text")]
    pub orientation: Color,
}

/// An arrow or a ring, as PGN writes it: `Ge2e4`, `Re4`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark(#[serde(with = "rules::wire::text")] pub Shape);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// A person's own screen, which is counted.
    Follower,
    /// The organiser's board, which gets the answers as they come.
    Teacher,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Asking {
    Open,
    /// No more answers are taken, and everyone sees them counted.
    Revealed,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub number: u32,
    pub stage: Asking,
    pub answers: u32,
    /// Each move in standard notation, the most chosen first. Empty for followers until it is revealed.
    pub tally: Vec<(String, u32)>,
    /// The viewer's own.
    pub own: Option<UciMove>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lesson {
    pub teacher: Person,
    pub board: ShownBoard,
    /// Counted for the organiser and the wall.
    pub followers: u32,
    pub question: Option<Question>,
}
