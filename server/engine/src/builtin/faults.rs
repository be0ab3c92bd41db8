//! The ways in which a weak level goes wrong. It never plays at random: it plays the move that
//! looks best to someone who has not seen everything.

use fastrand::Rng;
use rules::{Color, Move, Role, Square};

use super::Premiums;

/// A level's weaknesses. Its short horizon is the depth limit of its search.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Faults {
    /// The chance, in percent, of overlooking an ordinary move of either side for one turn.
    pub blindness: u32,
    /// The most, in centipawns, by which a move is overrated or underrated.
    pub vagueness: i32,
    /// What a capture or a check seems to be worth for its own sake, in centipawns.
    pub greed: i32,
}

impl Faults {
    pub const NONE: Self = Self { blindness: 0, vagueness: 0, greed: 0 };

    pub fn seeded(self, seed: u64) -> Perception {
        Perception { faults: self, seed, premiums: Premiums::default() }
    }
}

/// How the board looks to a level on one turn.
#[derive(Debug, Clone, Copy)]
pub struct Perception {
    faults: Faults,
    seed: u64,
    pub premiums: Premiums,
}

impl Perception {
    #[must_use]
    pub const fn with_premiums(self, premiums: Premiums) -> Self {
        Self { premiums, ..self }
    }

    /// Whether a move goes unnoticed. The same move does so all through the search, as a threat
    /// that a person has missed stays missed. `focus` is where the move before it landed.
    pub fn overlooks(self, candidate: Move, mover: Color, focus: Option<Square>) -> bool {
        self.faults.blindness > 0
            && self.dice(candidate).u32(..100 * 100)
                < self.faults.blindness * obscurity(candidate, mover, focus)
    }

    /// What is added to the true worth of a move that the level might play.
    pub fn bias(self, candidate: Move, gives_check: bool) -> i32 {
        let Faults { vagueness, greed, .. } = self.faults;
        let is_tempting = candidate.is_capture() || gives_check;
        // Beginners push pawns and wave the queen about, but have no urge to walk the king.
        let most =
            if candidate.role() == Role::King && !candidate.is_castle() { 0 } else { vagueness };
        self.dice(candidate).fork().i32(-vagueness..=most) + if is_tempting { greed } else { 0 }
    }

    /// No move gets a lower [`Self::bias`].
    pub const fn lowest_bias(self) -> i32 {
        -self.faults.vagueness
    }

    fn dice(self, candidate: Move) -> Rng {
        let from = candidate.from().map_or(64, u64::from);
        let key = (from * 64 + u64::from(candidate.to())) * 8 + candidate.role() as u64;
        Rng::with_seed(self.seed ^ Rng::with_seed(key).u64(..))
    }
}

/// How easy a move is to miss, where 100 is ordinary. People see what can take the piece that
/// has just moved, and miss long moves, knight moves and retreats.
fn obscurity(candidate: Move, mover: Color, focus: Option<Square>) -> u32 {
    let to = candidate.to();
    let from = candidate.from().unwrap_or(to);
    let mut obscurity = match candidate.role() {
        Role::Pawn | Role::King => 60,
        Role::Knight => 120,
        Role::Bishop | Role::Rook | Role::Queen => 60 + 20 * from.distance(to),
    };
    if mover.relative_rank(to.rank()) < mover.relative_rank(from.rank()) {
        obscurity += 30;
    }
    if focus == Some(to) { obscurity / 2 } else { obscurity }
}
