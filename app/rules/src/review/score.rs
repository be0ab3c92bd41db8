use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use serde::{Deserialize, Serialize};

use crate::Color;

/// An evaluation for one side, which whatever holds it names: an engine speaks for the side to
/// move, and PGN and reviews for White. A greater score is better for that side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Score {
    #[serde(rename = "cp")]
    Centipawns(i32),
    /// Gives mate in this many moves, or with 0 has given it.
    Mates(u32),
    /// Is mated in this many moves, or with 0 already is.
    Mated(u32),
}

impl Score {
    /// What the usual start position is worth to White.
    pub const INITIAL: Self = Self::Centipawns(15);
    pub const DRAW: Self = Self::Centipawns(0);

    /// Past ten pawns, more makes no difference to the result.
    const DECISIVE: i32 = 1_000;

    /// Turns White's score into `side`'s, and `side`'s into White's.
    #[must_use]
    pub fn for_side(self, side: Color) -> Self {
        side.fold_wb(self, -self)
    }

    /// Centipawns held to ten pawns either way, which is also what a mate counts for.
    pub fn capped(self) -> i32 {
        match self {
            Self::Centipawns(centipawns) => centipawns.clamp(-Self::DECISIVE, Self::DECISIVE),
            Self::Mates(_) => Self::DECISIVE,
            Self::Mated(_) => -Self::DECISIVE,
        }
    }

    /// A person's chance of winning, from 0 to 100, on the curve that lichess fitted to its games.
    pub fn win_percent(self) -> f64 {
        win_percent(self.capped())
    }

    /// The score of the move that led to a position with this score for the side to move.
    #[must_use]
    pub fn for_last_mover(self) -> Self {
        match self {
            Self::Mated(moves) => Self::Mates(moves.saturating_add(1)),
            other => -other,
        }
    }

    /// The inverse of [`Self::for_last_mover`].
    #[must_use]
    pub fn for_next_mover(self) -> Self {
        match self {
            Self::Mates(moves) => Self::Mated(moves.saturating_sub(1)),
            other => -other,
        }
    }

    fn rank(self) -> (i8, i64) {
        match self {
            Self::Mated(moves) => (-1, moves.into()),
            Self::Centipawns(centipawns) => (0, centipawns.into()),
            Self::Mates(moves) => (1, -i64::from(moves)),
        }
    }
}

/// The curve of [`Score::win_percent`], without the cap.
pub(super) fn win_percent(centipawns: i32) -> f64 {
    100.0 / (1.0 + (-0.003_682_08 * f64::from(centipawns)).exp())
}

/// The same evaluation for the other side.
impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(centipawns) => Self::Centipawns(centipawns.saturating_neg()),
            Self::Mates(moves) => Self::Mated(moves),
            Self::Mated(moves) => Self::Mates(moves),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// For people: `+0.35`, `0.00`, `−1.20`, `#3`, `#−3`.
impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Mates(moves) => write!(out, "#{moves}"),
            Self::Mated(moves) => write!(out, "#−{moves}"),
            Self::Centipawns(signed) => {
                let sign = match signed {
                    ..0 => "−",
                    0 => "",
                    1.. => "+",
                };
                let size = signed.unsigned_abs();
                write!(out, "{sign}{}.{:02}", size / 100, size % 100)
            }
        }
    }
}
