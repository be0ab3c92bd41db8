use std::fmt;

use serde::{Deserialize, Serialize};

/// Where each level stands on the personas' scale. The `personas` benchmark places levels 2 to 8. The
/// others lose or win every game there, and are placed by their scores against their neighbours.
const RATINGS: [u16; 10] = [350, 600, 850, 1150, 1600, 1800, 2150, 2400, 2800, 3200];

/// An engine's strength, from 1 (a first-week beginner) to 10 (full Stockfish).
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Level(u8);

#[derive(Debug, thiserror::Error)]
#[error("a level is a number from 1 to 10")]
pub struct NoSuchLevel;

impl Level {
    pub const WEAKEST: Self = Self(1);
    pub const STRONGEST: Self = Self(10);
    /// The strongest level that the built-in engine plays.
    pub const STRONGEST_BUILT_IN: Self = Self(5);

    pub fn all() -> impl Iterator<Item = Self> {
        (Self::WEAKEST.0..=Self::STRONGEST.0).map(Self)
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    pub const fn rating(self) -> u16 {
        RATINGS[self.0 as usize - 1]
    }

    pub const fn needs_stockfish(self) -> bool {
        self.0 > Self::STRONGEST_BUILT_IN.0
    }
}

impl TryFrom<u8> for Level {
    type Error = NoSuchLevel;

    fn try_from(number: u8) -> Result<Self, NoSuchLevel> {
        Self::all().find(|level| level.0 == number).ok_or(NoSuchLevel)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
