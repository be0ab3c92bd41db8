use serde::{Deserialize, Serialize};

use super::{Edge, Man, Prize, Reason, Tactic};
use crate::Role;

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
    PinToQueen,
    TrappedPiece,
    RemovedDefender,
    OverloadedDefender,
    PassedPawn,
    /// A mate by none of the patterns above.
    Mate,
    /// A win of material, by none of them, that was already threatened.
    IgnoredThreat,
    /// Any other win of material.
    Material,
    Stalemate,
    PerpetualCheck,
    WrongRecapture,
    LostEnding,
    CastlingLost,
    KingSafety,
    Trade,
    Capture,
    Threat,
    Activity,
}

impl Motif {
    pub const ALL: [Self; 24] = [
        Self::HangingPiece,
        Self::Fork,
        Self::Pin,
        Self::Skewer,
        Self::DiscoveredAttack,
        Self::BackRankMate,
        Self::PinToQueen,
        Self::TrappedPiece,
        Self::RemovedDefender,
        Self::OverloadedDefender,
        Self::PassedPawn,
        Self::Mate,
        Self::IgnoredThreat,
        Self::Material,
        Self::Stalemate,
        Self::PerpetualCheck,
        Self::WrongRecapture,
        Self::LostEnding,
        Self::CastlingLost,
        Self::KingSafety,
        Self::Trade,
        Self::Capture,
        Self::Threat,
        Self::Activity,
    ];
}

impl Reason {
    pub const fn motif(&self) -> Motif {
        match (self.tactic, self.prize) {
            (Some(tactic), _) => of_tactic(tactic),
            (None, Prize::Mate { .. }) => Motif::Mate,
            (None, Prize::Stalemate) => Motif::Stalemate,
            (None, Prize::PerpetualCheck) => Motif::PerpetualCheck,
            (None, Prize::Edge(edge)) => of_edge(edge),
            (None, _) if self.was_threatened => Motif::IgnoredThreat,
            (None, _) => Motif::Material,
        }
    }
}

const fn of_tactic(tactic: Tactic) -> Motif {
    match tactic {
        Tactic::HangingPiece { .. } => Motif::HangingPiece,
        Tactic::Fork { .. } => Motif::Fork,
        Tactic::Pin { behind: Man { role: Role::King, .. }, .. } => Motif::Pin,
        Tactic::Pin { .. } => Motif::PinToQueen,
        Tactic::Skewer { .. } => Motif::Skewer,
        Tactic::DiscoveredAttack { .. } => Motif::DiscoveredAttack,
        Tactic::BackRankMate { .. } => Motif::BackRankMate,
        Tactic::TrappedPiece { .. } => Motif::TrappedPiece,
        Tactic::RemovedDefender { .. } => Motif::RemovedDefender,
        Tactic::OverloadedDefender { .. } => Motif::OverloadedDefender,
        Tactic::PassedPawn { .. } => Motif::PassedPawn,
    }
}

const fn of_edge(edge: Edge) -> Motif {
    match edge {
        Edge::Recapture => Motif::WrongRecapture,
        Edge::Castling => Motif::CastlingLost,
        Edge::Ending { is_lost: true, .. } => Motif::LostEnding,
        Edge::Ending { .. } | Edge::Exchange { .. } | Edge::BishopPair => Motif::Trade,
        Edge::PassedPawn(_) => Motif::PassedPawn,
        Edge::Cover | Edge::Checks | Edge::MateThreat | Edge::Castles => Motif::KingSafety,
        Edge::DoubleAttack(_) | Edge::Tempo(_) | Edge::Threat(_) => Motif::Threat,
        Edge::Capture(_) => Motif::Capture,
        Edge::PawnBreak(_)
        | Edge::ActiveKing
        | Edge::Development
        | Edge::Invasion
        | Edge::OpenFile => Motif::Activity,
    }
}
