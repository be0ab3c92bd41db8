use serde::{Deserialize, Serialize};

/// The rules a game is played by.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Variant {
    #[default]
    Standard,
    Chess960,
    Crazyhouse,
    /// One board of two: what is captured on it goes to the other.
    Bughouse,
}

impl Variant {
    /// The value of PGN's `Variant` tag.
    pub const fn pgn_name(self) -> &'static str {
        match self {
            Self::Standard => "Standard",
            Self::Chess960 => "Chess960",
            Self::Crazyhouse => "Crazyhouse",
            Self::Bughouse => "Bughouse",
        }
    }

    /// Whether captured pieces return to play. Plain Stockfish cannot read such positions.
    pub const fn has_drops(self) -> bool {
        matches!(self, Self::Crazyhouse | Self::Bughouse)
    }

    /// Whether two teams play, on two boards.
    pub const fn is_match(self) -> bool {
        matches!(self, Self::Bughouse)
    }

    /// How many boards a game has.
    pub const fn boards(self) -> usize {
        if self.is_match() { 2 } else { 1 }
    }
}
