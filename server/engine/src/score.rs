use std::ops::Neg;

/// An evaluation for one side: the side to move, unless stated otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Score {
    Centipawns(i32),
    /// Gives mate in this many moves.
    Mates(u32),
    /// Is mated in this many moves, or with 0 already is.
    Mated(u32),
}

impl Score {
    /// Past ten pawns, more makes no difference to the result.
    const DECISIVE: i32 = 1_000;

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
        100.0 / (1.0 + (-0.003_682_08 * f64::from(self.capped())).exp())
    }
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

#[cfg(test)]
mod tests {
    use super::Score::{Centipawns, Mated};

    #[test]
    fn win_percent_matches_the_published_curve() {
        for (score, expected) in [
            (Centipawns(0), 50.0),
            (Centipawns(100), 59.1026),
            (-Centipawns(900), 3.5098),
            (Centipawns(4_071), 97.5447),
            (-Mated(0), 97.5447),
        ] {
            assert!((score.win_percent() - expected).abs() < 1e-3, "{score:?}");
        }
    }
}
