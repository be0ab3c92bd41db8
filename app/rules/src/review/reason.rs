//! Why a move was a mistake, in a form that any language can word and a board can draw.

use serde::{Deserialize, Serialize};

use crate::{Role, Square, UciMove, wire};

/// What the rules confirm about a mistake along the engine's line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    pub lapse: Lapse,
    pub prize: Prize,
    /// How the prize is won, if by a pattern with a name.
    pub tactic: Option<Tactic>,
    /// In SAN, the winner's first move and those after it, up to the one that sets the tactic.
    pub key_moves: Vec<String>,
    /// The moves that show it, from the position before the mistake until the prize is won. The
    /// first is the mistake itself if that allowed it, and otherwise the better move.
    pub line: Vec<UciMove>,
}

impl Reason {
    pub const fn motif(&self) -> Motif {
        match (self.tactic, self.prize) {
            (Some(Tactic::HangingPiece { .. }), _) => Motif::HangingPiece,
            (Some(Tactic::Fork { .. }), _) => Motif::Fork,
            (Some(Tactic::Pin { .. }), _) => Motif::Pin,
            (Some(Tactic::Skewer { .. }), _) => Motif::Skewer,
            (Some(Tactic::DiscoveredAttack { .. }), _) => Motif::DiscoveredAttack,
            (Some(Tactic::BackRankMate { .. }), _) => Motif::BackRankMate,
            (None, Prize::Mate { .. }) => Motif::Mate,
            (None, _) => Motif::Material,
        }
    }
}

/// Who could have had the prize.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lapse {
    /// The opponent, after the move.
    Allowed,
    /// The player, with a better move.
    Missed,
}

/// What a line wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prize {
    Mate {
        moves: u32,
    },
    /// One man, for nothing or, if it is not a pawn, for a pawn at most.
    Man(#[serde(with = "wire::role::Name")] Role),
    /// One piece for a lesser one.
    Trade {
        #[serde(with = "wire::role::Name")]
        won: Role,
        #[serde(with = "wire::role::Name")]
        given: Role,
    },
    /// A new queen.
    Promotion,
    /// Any other gain.
    Material,
}

/// A piece or a pawn where it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Man {
    #[serde(with = "wire::role::Name")]
    pub role: Role,
    #[serde(with = "wire::text")]
    pub square: Square,
}

/// A pattern on the board after [`Reason::key_moves`]; a hanging piece is what the key move takes.
/// `by` is the winner's and the other men are the loser's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Tactic {
    HangingPiece { piece: Man },
    Fork { by: Man, targets: [Man; 2] },
    Pin { by: Man, pinned: Man, behind: Man },
    Skewer { by: Man, front: Man, behind: Man },
    DiscoveredAttack { by: Man, target: Man },
    BackRankMate { by: Man, king: Man },
}

/// The kind of a [`Reason`], to name it and count it by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motif {
    HangingPiece,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    BackRankMate,
    /// A mate by none of the patterns above.
    Mate,
    /// A win of material by none of the patterns above.
    Material,
}

impl Motif {
    pub const ALL: [Self; 8] = [
        Self::HangingPiece,
        Self::Fork,
        Self::Pin,
        Self::Skewer,
        Self::DiscoveredAttack,
        Self::BackRankMate,
        Self::Mate,
        Self::Material,
    ];
}
