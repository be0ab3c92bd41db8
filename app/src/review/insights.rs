//! What one player's games add up to.

use rules::review::{Label, Lapse, Motif, Phase};
use rules::{Color, Square, UciMove, wire};
use serde::{Deserialize, Serialize};

use crate::library::{GameRow, LaxDate, LibraryId};
use crate::ratings::Speed;
use crate::{Person, PersonId};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// The caller, as `Person`.
    Me,
    /// The caller's games here, and those of the names that they have said are theirs.
    Mine,
    /// The games that they played here.
    Person(PersonId),
    /// The library's games with exactly this player, ignoring case, accents and punctuation.
    Name(String),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sides {
    #[default]
    Both,
    White,
    Black,
}

impl Sides {
    pub fn includes(self, side: Color) -> bool {
        self == Self::Both || self == side.fold_wb(Self::White, Self::Black)
    }
}

/// The games that insights are about.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Focus {
    pub subject: Subject,
    #[serde(default)]
    pub sides: Sides,
}

/// The games or the moves behind one figure.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Slice {
    All,
    Side(#[serde(with = "wire::text")] Color),
    /// `None` stands for games without a clock, or whose tags name none.
    Speed(Option<Speed>),
    Opening {
        /// An opening's name without its variation.
        family: String,
        #[serde(with = "wire::text")]
        side: Color,
    },
    /// The reviewed games from one to another, in order of date.
    Period {
        first: LibraryId,
        last: LibraryId,
    },
    /// The mistakes and blunders of one phase.
    Phase(Phase),
    /// The mistakes and blunders with this reason, or with no confirmed one.
    Kind(Option<(Lapse, Motif)>),
    /// The captures on a square by which the player lost material.
    Losses(#[serde(with = "wire::text")] Square),
    /// The mistakes and blunders that moved a piece to a square.
    Errors(#[serde(with = "wire::text")] Square),
}

/// Results for the player. A game without a result is in `games` only.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// The mean of the reviewed games.
    pub accuracy: Option<f64>,
}

impl Record {
    /// The share of the points that the player took, from 0 to 100.
    pub fn score(&self) -> Option<f64> {
        let decided = self.wins + self.draws + self.losses;
        (decided > 0).then(|| f64::from(2 * self.wins + self.draws) * 50.0 / f64::from(decided))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub slice: Slice,
    pub record: Record,
}

/// Consecutive reviewed games.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Period {
    pub slice: Slice,
    pub from: Option<LaxDate>,
    pub to: Option<LaxDate>,
    pub games: u32,
    pub accuracy: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PhaseRecord {
    pub phase: Phase,
    pub accuracy: f64,
    /// Mistakes and blunders.
    pub errors: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct KindCount {
    pub kind: Option<(Lapse, Motif)>,
    pub errors: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Insights {
    /// Unless the subject is a name.
    pub person: Option<Person>,
    pub overall: Record,
    pub reviewed: u32,
    /// Games that could have a review and have none.
    pub unreviewed: u32,
    pub sides: Vec<Group>,
    /// Fastest first.
    pub speeds: Vec<Group>,
    /// Most played first.
    pub openings: Vec<Group>,
    /// Oldest first.
    pub periods: Vec<Period>,
    pub phases: Vec<PhaseRecord>,
    /// Most frequent first, and those without a reason last.
    pub kinds: Vec<KindCount>,
    /// The size of [`Slice::Losses`] for each square, from a1, b1 to h8.
    pub losses: Vec<u32>,
    /// The same for [`Slice::Errors`].
    pub errors: Vec<u32>,
}

/// One move of a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    /// 1 is the game's first move.
    pub ply: usize,
    /// The position before the move.
    pub fen: String,
    pub played: UciMove,
}

/// A game or a move in a [`Slice`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub game: GameRow,
    #[serde(with = "wire::text")]
    pub side: Color,
    pub accuracy: Option<f64>,
    pub moment: Option<Moment>,
    pub label: Option<Label>,
}

/// One page of a [`Slice`], latest game first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub found: Vec<Finding>,
    pub total: u32,
}

impl Findings {
    pub const PER_PAGE: u32 = 12;
}
