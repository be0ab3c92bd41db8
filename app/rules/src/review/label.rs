use serde::{Deserialize, Serialize};

use super::Score;
use super::score::win_percent;
use crate::tree::Nag;

/// What a review calls a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Label {
    /// A sound sacrifice.
    Brilliant,
    /// The only good move, where it was not obvious.
    Great,
    Best,
    Good,
    Book,
    /// The only legal move.
    Forced,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Label {
    pub const ALL: [Self; 9] = [
        Self::Brilliant,
        Self::Great,
        Self::Best,
        Self::Good,
        Self::Book,
        Self::Forced,
        Self::Inaccuracy,
        Self::Mistake,
        Self::Blunder,
    ];

    /// The least loss of win% that makes each class of error.
    pub const THRESHOLDS: [(Self, f64); 3] =
        [(Self::Blunder, 15.0), (Self::Mistake, 10.0), (Self::Inaccuracy, 5.0)];

    /// The class of a move that took its player's score from `before` to `after`, if it is an
    /// inaccuracy, a mistake or a blunder.
    pub fn of_error(before: Score, after: Score) -> Option<Self> {
        use Score::{Centipawns, Mated, Mates};
        // A mate matters less the more lopsided the game is without it.
        let by_lead = |lead: i32| match lead {
            ..=700 => Self::Blunder,
            701..=999 => Self::Mistake,
            1000.. => Self::Inaccuracy,
        };
        match (before, after) {
            (Centipawns(before), Centipawns(after)) => {
                let loss = win_percent(before) - win_percent(after);
                Self::THRESHOLDS
                    .into_iter()
                    .find(|&(_, least)| loss >= least)
                    .map(|(class, _)| class)
            }
            (Centipawns(before), Mated(_)) => Some(by_lead(before.saturating_neg())),
            (Mates(_), Centipawns(after)) => Some(by_lead(after)),
            (Mates(_), Mated(_)) => Some(Self::Blunder),
            (Mated(_), _) | (_, Mates(_)) => None,
        }
    }

    /// An inaccuracy or worse.
    pub const fn is_error(self) -> bool {
        matches!(self, Self::Inaccuracy | Self::Mistake | Self::Blunder)
    }

    /// Great or brilliant.
    pub const fn is_praise(self) -> bool {
        matches!(self, Self::Great | Self::Brilliant)
    }

    /// A mistake or a blunder.
    pub const fn is_serious(self) -> bool {
        matches!(self, Self::Mistake | Self::Blunder)
    }

    /// How PGN marks the move.
    pub const fn glyph(self) -> Option<Nag> {
        match self {
            Self::Brilliant => Some(Nag::BRILLIANT),
            Self::Great => Some(Nag::GOOD),
            Self::Inaccuracy => Some(Nag::DUBIOUS),
            Self::Mistake => Some(Nag::MISTAKE),
            Self::Blunder => Some(Nag::BLUNDER),
            Self::Best | Self::Good | Self::Book | Self::Forced => None,
        }
    }
}

/// Whether a move is as good as the engine's, from the mover's score with each: a review would
/// find no fault with it.
pub fn is_as_good(best: Score, tried: Score) -> bool {
    Label::of_error(best, tried).is_none()
}
