//! What people of a rating would play, by the Maia nets.

use rules::UciMove;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PeoplesMoves {
    /// That of the net which answered.
    pub rating: u16,
    /// Likeliest first, with the percent who would play each. Those that round to 0 are left out.
    pub moves: Vec<(UciMove, u8)>,
}

/// How many would play the engine's move in place of an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findability {
    /// 1 is the game's first move.
    pub ply: usize,
    pub rating: u16,
    pub percent: u8,
}

impl Findability {
    /// Below this a move is one to be shown, not one to be asked for first.
    const FINDABLE_PERCENT: u8 = 15;

    pub const fn is_findable(self) -> bool {
        self.percent >= Self::FINDABLE_PERCENT
    }
}
