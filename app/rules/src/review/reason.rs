//! Why a move was a mistake, in a form that any language can word and a board can draw.

use serde::{Deserialize, Serialize};

use crate::{Position, Role, Rules, Square, UciMove, wire};

/// What the engine's searches and the rules confirm about a mistake.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    pub lapse: Lapse,
    pub prize: Prize,
    /// How the prize is won, if by a pattern with a name.
    pub tactic: Option<Tactic>,
    /// In SAN, the winner's first move and those after it, up to the one that makes the point.
    /// There is none where the mistake itself is the point.
    pub key_moves: Vec<String>,
    /// The moves that show it, from the position before the mistake until the prize is won. The
    /// first is the mistake itself if that allowed it, and otherwise the better move.
    pub line: Vec<UciMove>,
    /// The opponent was already threatening this.
    #[serde(default)]
    pub was_threatened: bool,
}

/// What a great or brilliant move achieved.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Merit {
    /// In SAN, the second best move.
    pub rival: String,
    /// Why that would have been a mistake: it misses what this move wins, or allows what it stops.
    pub reason: Option<Reason>,
}

impl Merit {
    /// Keeps a reason only if it is about mate, material or a draw.
    pub fn new(rival: String, reason: Option<Reason>) -> Self {
        Self { rival, reason: reason.filter(|reason| !matches!(reason.prize, Prize::Edge(_))) }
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

impl Lapse {
    /// The index of the winner's first move in [`Reason::line`].
    pub const fn first_ply(self) -> usize {
        match self {
            Self::Allowed => 1,
            Self::Missed => 0,
        }
    }
}

/// What a line gets its side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prize {
    Mate {
        /// Only if it is proved that no mate is shorter.
        moves: Option<u32>,
    },
    /// One man, for nothing.
    Man(#[serde(with = "wire::role::Name")] Role),
    /// One piece for a lesser man.
    Trade {
        #[serde(with = "wire::role::Name")]
        won: Role,
        #[serde(with = "wire::role::Name")]
        given: Role,
    },
    /// A new queen.
    Promotion,
    /// Any other gain of material.
    Material,
    Stalemate,
    PerpetualCheck,
    Edge(Edge),
}

/// An advantage that is neither mate nor material. The men are the loser's, but for a passed pawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    /// The same capture, by the right man.
    Recapture,
    /// The loser can no longer castle.
    Castling,
    /// A trade leaves an ending that the loser has lost, or else has stopped winning.
    Ending { is_lost: bool, has_pieces: bool },
    /// An even trade that the better move avoids, or that it makes.
    Exchange { of_queens: bool },
    /// A knight is traded for a bishop, which leaves only the winner with two.
    BishopPair,
    /// A passed pawn gets this far.
    PassedPawn(Man),
    /// The pawns in front of the king are broken up.
    Cover,
    /// The king is chased by checks.
    Checks,
    /// Mate in one is threatened.
    MateThreat,
    /// Two pieces are attacked at once.
    DoubleAttack([Man; 2]),
    /// A piece is attacked and moves away.
    Tempo(Man),
    /// A man is attacked, and not defended enough.
    Threat(Man),
    /// A man is taken, though the loser may get as much elsewhere.
    Capture(Man),
    /// A pawn steps up against this one.
    PawnBreak(Man),
    /// In an ending the winner's king comes nearer the centre.
    ActiveKing,
    /// The winner castles.
    Castles,
    /// A knight or a bishop comes out.
    Development,
    /// A rook gets to the loser's first two ranks.
    Invasion,
    /// A rook comes to a file that has no pawn.
    OpenFile,
}

/// A piece or a pawn where it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Man {
    #[serde(with = "wire::role::Name")]
    pub role: Role,
    #[serde(with = "wire::text")]
    pub square: Square,
}

impl Man {
    pub(super) fn on(position: &Position, square: Square) -> Option<Self> {
        position.board().role_at(square).map(|role| Self { role, square })
    }
}

/// A pattern on the board after [`Reason::key_moves`]. A hanging piece and a removed defender are
/// what the last of them takes. `by` and `pawn` are the winner's, and the other men the loser's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Tactic {
    HangingPiece { piece: Man },
    Fork { by: Man, targets: [Man; 2] },
    Pin { by: Man, pinned: Man, behind: Man },
    Skewer { by: Man, front: Man, behind: Man },
    DiscoveredAttack { by: Man, target: Man },
    BackRankMate { by: Man, king: Man },
    TrappedPiece { by: Man, piece: Man },
    RemovedDefender { defender: Man, guarded: Man },
    OverloadedDefender { defender: Man, guarded: Man },
    PassedPawn { pawn: Man },
}

impl Reason {
    /// The lines of force that make the point, from square to square. One that stays on its square
    /// singles out a man.
    pub fn aims(&self) -> Vec<(Square, Square)> {
        let men = match (self.tactic, self.prize) {
            (Some(Tactic::Fork { by, targets }), _) => targets.map(|target| (by, target)).into(),
            (
                Some(
                    Tactic::Pin { by, pinned: front, behind }
                    | Tactic::Skewer { by, front, behind },
                ),
                _,
            ) => {
                vec![(by, behind), (front, front)]
            }
            (
                Some(
                    Tactic::DiscoveredAttack { by, target }
                    | Tactic::BackRankMate { by, king: target },
                ),
                _,
            ) => {
                vec![(by, target)]
            }
            (Some(Tactic::TrappedPiece { by, piece }), _) => vec![(by, piece), (piece, piece)],
            (
                Some(
                    Tactic::RemovedDefender { defender, guarded }
                    | Tactic::OverloadedDefender { defender, guarded },
                ),
                _,
            ) => vec![(defender, guarded)],
            (Some(Tactic::PassedPawn { pawn: man }), _)
            | (
                None,
                Prize::Edge(
                    Edge::Tempo(man)
                    | Edge::Threat(man)
                    | Edge::PawnBreak(man)
                    | Edge::PassedPawn(man),
                ),
            ) => vec![(man, man)],
            (None, Prize::Edge(Edge::DoubleAttack(men))) => men.map(|man| (man, man)).into(),
            (Some(Tactic::HangingPiece { .. }) | None, _) => Vec::new(),
        };
        men.into_iter().map(|(from, to)| (from.square, to.square)).collect()
    }
}
