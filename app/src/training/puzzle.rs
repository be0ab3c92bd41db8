use std::fmt;
use std::str::FromStr;

use rules::review::Motif;
use serde::{Deserialize, Serialize};

use super::Task;
use crate::library::Choice;
use crate::play::ShownRating;
use crate::ratings::RatingPoint;

/// A theme's place in this list is stored, so the list may only grow, to 32 at most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Theme {
    MateIn1,
    MateIn2,
    MateIn3,
    Mate,
    BackRankMate,
    SmotheredMate,
    HangingPiece,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    DoubleCheck,
    TrappedPiece,
    CapturingDefender,
    Deflection,
    Attraction,
    Clearance,
    Intermezzo,
    Sacrifice,
    QuietMove,
    DefensiveMove,
    Zugzwang,
    AdvancedPawn,
    Promotion,
    KingsideAttack,
    Opening,
    Middlegame,
    Endgame,
    RookEndgame,
    PawnEndgame,
}

/// The keys are lichess's.
impl Choice for Theme {
    const ALL: &[(Self, &str)] = &[
        (Self::MateIn1, "mateIn1"),
        (Self::MateIn2, "mateIn2"),
        (Self::MateIn3, "mateIn3"),
        (Self::Mate, "mate"),
        (Self::BackRankMate, "backRankMate"),
        (Self::SmotheredMate, "smotheredMate"),
        (Self::HangingPiece, "hangingPiece"),
        (Self::Fork, "fork"),
        (Self::Pin, "pin"),
        (Self::Skewer, "skewer"),
        (Self::DiscoveredAttack, "discoveredAttack"),
        (Self::DoubleCheck, "doubleCheck"),
        (Self::TrappedPiece, "trappedPiece"),
        (Self::CapturingDefender, "capturingDefender"),
        (Self::Deflection, "deflection"),
        (Self::Attraction, "attraction"),
        (Self::Clearance, "clearance"),
        (Self::Intermezzo, "intermezzo"),
        (Self::Sacrifice, "sacrifice"),
        (Self::QuietMove, "quietMove"),
        (Self::DefensiveMove, "defensiveMove"),
        (Self::Zugzwang, "zugzwang"),
        (Self::AdvancedPawn, "advancedPawn"),
        (Self::Promotion, "promotion"),
        (Self::KingsideAttack, "kingsideAttack"),
        (Self::Opening, "opening"),
        (Self::Middlegame, "middlegame"),
        (Self::Endgame, "endgame"),
        (Self::RookEndgame, "rookEndgame"),
        (Self::PawnEndgame, "pawnEndgame"),
    ];
}

impl Theme {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.iter().map(|&(theme, _)| theme)
    }

    pub const fn bit(self) -> u32 {
        1 << self as u32
    }

    pub fn bits(themes: &[Self]) -> u32 {
        themes.iter().fold(0, |bits, theme| bits | theme.bit())
    }

    pub fn of_bits(bits: u32) -> Vec<Self> {
        Self::all().filter(|theme| bits & theme.bit() != 0).collect()
    }

    /// The puzzles that are about what a review has named.
    pub const fn of_motif(motif: Motif) -> Option<Self> {
        Some(match motif {
            Motif::HangingPiece => Self::HangingPiece,
            Motif::Fork => Self::Fork,
            Motif::Pin | Motif::PinToQueen => Self::Pin,
            Motif::Skewer => Self::Skewer,
            Motif::DiscoveredAttack => Self::DiscoveredAttack,
            Motif::BackRankMate => Self::BackRankMate,
            Motif::TrappedPiece => Self::TrappedPiece,
            Motif::RemovedDefender => Self::CapturingDefender,
            Motif::OverloadedDefender => Self::Deflection,
            Motif::PassedPawn => Self::AdvancedPawn,
            Motif::Mate => Self::Mate,
            _ => return None,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Origin {
    Rookery,
    Lichess,
    Club,
}

impl Choice for Origin {
    const ALL: &[(Self, &str)] = &[(Self::Rookery, "r"), (Self::Lichess, "l"), (Self::Club, "c")];
}

/// As text it is a letter for the origin and the number there, such as `r17`. That is also stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PuzzleId(pub Origin, pub u32);

impl fmt::Display for PuzzleId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.0.key(), self.1)
    }
}

impl FromStr for PuzzleId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text
            .split_at_checked(1)
            .and_then(|(origin, number)| Origin::from_key(origin).zip(number.parse().ok()));
        parts.map(|(origin, number)| Self(origin, number)).ok_or("not a puzzle's id")
    }
}

impl TryFrom<String> for PuzzleId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<PuzzleId> for String {
    fn from(id: PuzzleId) -> Self {
        id.to_string()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    pub id: PuzzleId,
    pub task: Task,
    /// An estimate, unless the puzzle is lichess's.
    pub rating: u16,
    pub themes: Vec<Theme>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    Easiest,
    Easier,
    #[default]
    Normal,
    Harder,
    Hardest,
}

impl Choice for Difficulty {
    const ALL: &[(Self, &str)] = &[
        (Self::Easiest, "easiest"),
        (Self::Easier, "easier"),
        (Self::Normal, "normal"),
        (Self::Harder, "harder"),
        (Self::Hardest, "hardest"),
    ];
}

impl Difficulty {
    /// The rating of the puzzles for a solver with this one.
    pub const fn target(self, own: u16) -> u16 {
        own.saturating_add_signed(300 * (self as i16 - 2))
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// Rookery's or lichess's. With no theme, a missed one that is due comes first.
    #[default]
    All,
    Club,
    Missed,
}

impl Choice for Source {
    const ALL: &[(Self, &str)] =
        &[(Self::All, "all"), (Self::Club, "club"), (Self::Missed, "missed")];
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PuzzleChoice {
    pub source: Source,
    pub theme: Option<Theme>,
    pub difficulty: Difficulty,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offered {
    pub puzzle: Option<Puzzle>,
    /// Only a first attempt is rated.
    pub is_new: bool,
    pub rating: ShownRating,
    /// The themes that the source has puzzles for.
    pub themes: Vec<Theme>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scored {
    pub rating: ShownRating,
    pub change: i16,
    /// Whether the puzzle will come back.
    pub returns: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RunKind {
    Timed,
    Streak,
}

impl Choice for RunKind {
    const ALL: &[(Self, &str)] = &[(Self::Timed, "timed"), (Self::Streak, "streak")];
}

impl RunKind {
    pub const fn seconds(self) -> Option<u32> {
        match self {
            Self::Timed => Some(180),
            Self::Streak => None,
        }
    }

    /// The misses that end it.
    pub const fn lives(self) -> usize {
        match self {
            Self::Timed => 3,
            Self::Streak => 1,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunScore {
    pub solved: u32,
    pub best: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ThemeResult {
    pub theme: Theme,
    pub available: u32,
    pub tried: u32,
    pub solved: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleResults {
    pub rating: ShownRating,
    pub history: Vec<RatingPoint>,
    pub themes: Vec<ThemeResult>,
    pub best_timed: u32,
    pub best_streak: u32,
    pub built_in: u32,
    pub lichess: u32,
    pub club: u32,
    /// Games played here that have not been searched for puzzles, and whether some are being.
    pub unmined: u32,
    pub is_mining: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_theme_has_its_own_bit_and_its_key_in_json() {
        for (place, &(theme, key)) in Theme::ALL.iter().enumerate() {
            assert_eq!(Theme::of_bits(1 << place), [theme]);
            assert_eq!(serde_json::to_value(theme).unwrap(), key);
        }
    }
}
