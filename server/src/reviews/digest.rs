//! The little of a review that insights and training read, thousands at a time.

use app::review::Accuracy;
use rules::review::{Label, Lapse, Motif, Phase, Review};
use rules::{ByColor, Color, Line, Position, Square, UciMove, wire};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Digest(#[serde(with = "wire::by_color")] pub ByColor<Showing>);

/// How one side played.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Showing {
    pub accuracy: Option<f64>,
    /// The accuracy in each of [`Phase::ALL`].
    pub phases: [Option<f64>; 3],
    pub slips: Vec<Slip>,
}

/// A mistake or a blunder.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Slip {
    /// 1 is the game's first move.
    pub ply: usize,
    pub label: Label,
    pub phase: Phase,
    pub kind: Option<(Lapse, Motif)>,
    /// Where the piece went.
    #[serde(with = "wire::text")]
    pub square: Square,
    /// If the position has one clearly best move.
    #[serde(rename = "puzzle")]
    pub exercise: Option<ExerciseKey>,
}

/// A FEN without its move counters.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ExerciseKey(pub String);

impl ExerciseKey {
    pub fn of(position: &Position) -> Self {
        Self(position.fen().split(' ').take(4).collect::<Vec<_>>().join(" "))
    }
}

impl Digest {
    pub fn of(line: &Line, review: &Review) -> Self {
        Self(ByColor::new_with(|side| Showing::of(line, review, side)))
    }

    pub fn accuracy(&self) -> Option<Accuracy> {
        let ByColor { white, black } = &self.0;
        Some(Accuracy(ByColor { white: white.accuracy?, black: black.accuracy? }))
    }
}

impl Showing {
    fn of(line: &Line, review: &Review, side: Color) -> Self {
        let accuracy = |phase| review.summary(side, phase).map(|summary| summary.accuracy);
        let moves = (1..).zip(line.moves()).zip(&review.moves);
        let slips = moves.filter_map(|((ply, (before, played)), reviewed)| {
            let one =
                reviewed.as_ref().filter(|one| one.mover == side && one.label.is_serious())?;
            Some(Slip {
                ply,
                label: one.label,
                phase: one.phase,
                kind: one.reason.as_ref().map(|reason| (reason.lapse, reason.motif())),
                square: UciMove::from_standard(played).to()?,
                exercise: one.is_exercise().then(|| ExerciseKey::of(before)),
            })
        });
        Self {
            accuracy: accuracy(None),
            phases: Phase::ALL.map(|phase| accuracy(Some(phase))),
            slips: slips.collect(),
        }
    }
}
