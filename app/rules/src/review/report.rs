//! A review as it is streamed and stored, and the figures that follow from it.

use std::iter;

use serde::{Deserialize, Serialize};

use super::verdict::TENABLE;
use super::{Label, Lapse, Merit, Phase, Prize, Reason, Score, accuracy};
use crate::{Color, Role, UciMove, wire};

/// The most moments that are said to have decided a game.
const MOMENTS: usize = 3;

/// The review of a game's main line, finished or not.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review {
    /// The engine's own name for itself. Scores of different engines are not on one scale.
    pub engine: String,
    pub stage: Stage,
    /// One for each ply. During [`Stage::Sketching`] those not reached yet are `None`.
    pub moves: Vec<Option<MoveReview>>,
}

/// How far a review has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// The quick pass is filling in the moves.
    Sketching {
        percent: u8,
    },
    /// Every move has a label, and those in doubt are being searched again.
    Refining {
        percent: u8,
    },
    /// The labels are final, and their reasons are being confirmed.
    Explaining {
        percent: u8,
    },
    Final,
}

impl Stage {
    /// The share of the whole work that is done. It never falls.
    pub const fn percent(self) -> u8 {
        match self {
            Self::Sketching { percent }
            | Self::Refining { percent }
            | Self::Explaining { percent } => percent,
            Self::Final => 100,
        }
    }

    pub const fn has_final_labels(self) -> bool {
        matches!(self, Self::Explaining { .. } | Self::Final)
    }
}

/// What a review says about one move.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveReview {
    #[serde(with = "wire::text")]
    pub mover: Color,
    pub phase: Phase,
    /// For White, as is `after`.
    pub before: Score,
    pub after: Score,
    pub label: Label,
    /// What the engine would have played, unless the move was that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub better: Option<Better>,
    /// For an error if one is confirmed, and for any move that misses a mate in one or two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// For a great or brilliant move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub merit: Option<Merit>,
}

impl MoveReview {
    /// The engine's choice, where only its name keeps a book move from being an error.
    pub fn better_than_book(&self) -> Option<&Better> {
        let error =
            Label::of_error(self.before.for_side(self.mover), self.after.for_side(self.mover));
        self.better.as_ref().filter(|_| self.label == Label::Book && error.is_some())
    }
}

/// The engine's choice in the position before a move.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Better {
    pub san: String,
    /// The move and, if the one played was an error, what the engine expects after it.
    pub line: Vec<UciMove>,
    /// The move played was a mistake or a blunder, and either this is the one clearly best answer or
    /// the move plainly gave something away.
    #[serde(rename = "is_puzzle")]
    pub is_exercise: bool,
}

impl MoveReview {
    /// The points of win% that the move cost its player.
    pub fn loss(&self) -> f64 {
        let [before, after] = self.own_scores().map(Score::win_percent);
        (before - after).max(0.0)
    }

    pub fn centipawn_loss(&self) -> u32 {
        let [before, after] = self.own_scores().map(Score::capped);
        (before - after).max(0).unsigned_abs()
    }

    /// From 0 to 100.
    pub fn accuracy(&self) -> f64 {
        accuracy::move_accuracy(self.loss())
    }

    /// Whether the position before the move makes an exercise for its player.
    pub fn is_exercise(&self) -> bool {
        self.better.as_ref().is_some_and(|better| better.is_exercise)
    }

    /// A move that gives away mate or material from a tenable position, or the queen from any, makes an
    /// exercise, however many others would have done.
    pub fn explain(&mut self, reason: Option<Reason>) {
        let gives_away = reason
            .as_ref()
            .is_some_and(|it| it.lapse == Lapse::Allowed && !matches!(it.prize, Prize::Edge(_)));
        let is_queen = reason.as_ref().is_some_and(|it| {
            matches!(it.prize, Prize::Man(Role::Queen) | Prize::Trade { won: Role::Queen, .. })
        });
        let is_plain = gives_away
            && self.label.is_serious()
            && (is_queen || self.own_scores()[0].win_percent() >= TENABLE);
        self.better.iter_mut().for_each(|better| better.is_exercise |= is_plain);
        self.reason = reason;
    }

    /// The scores before and after, for the mover.
    pub fn own_scores(&self) -> [Score; 2] {
        [self.before, self.after].map(|score| score.for_side(self.mover))
    }

    /// Whether the mover stands clearly better after the move.
    pub fn is_ahead(&self) -> bool {
        self.own_scores()[1].win_percent() >= 60.0
    }

    /// Whether the move turned a won game into one that is not, or a tenable one into a lost one.
    fn changes_outlook(&self) -> bool {
        let outlook = |score: Score| match score.win_percent() {
            ..30.0 => -1,
            70.0.. => 1,
            _ => 0,
        };
        outlook(self.before) != outlook(self.after)
    }
}

/// How well one side played some moves.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Summary {
    /// At least 1.
    pub moves: usize,
    /// From 0 to 100.
    pub accuracy: f64,
    /// In centipawns a move.
    pub average_loss: u32,
}

impl Review {
    /// The moves reviewed so far, each with its index: 0 for the game's first move.
    pub fn reviewed(&self) -> impl Iterator<Item = (usize, &MoveReview)> {
        self.moves.iter().enumerate().filter_map(|(index, one)| Some((index, one.as_ref()?)))
    }

    /// One side's play in one phase, or with `None` in the whole game. There is no summary until
    /// both sides have moved and every move is reviewed, nor of a phase that the side had no move in.
    pub fn summary(&self, side: Color, phase: Option<Phase>) -> Option<Summary> {
        let all: Vec<_> = self.moves.iter().map(Option::as_ref).collect::<Option<_>>()?;
        let [first, _, ..] = all[..] else { return None };
        let scores: Vec<_> = iter::once(first.before).chain(all.iter().map(|m| m.after)).collect();
        let chosen: Vec<_> = iter::zip(all, accuracy::weights(&scores))
            .filter(|(one, _)| one.mover == side && phase.is_none_or(|phase| phase == one.phase))
            .collect();
        let lost: f64 = chosen.iter().map(|(one, _)| f64::from(one.centipawn_loss())).sum();
        (!chosen.is_empty()).then(|| Summary {
            moves: chosen.len(),
            accuracy: accuracy::overall(
                chosen.iter().map(|(one, weight)| (one.accuracy(), *weight)),
            ),
            average_loss: (lost / chosen.len() as f64).round() as u32,
        })
    }

    /// How many of a side's moves have this label.
    pub fn count(&self, side: Color, label: Label) -> usize {
        self.reviewed().filter(|(_, one)| one.mover == side && one.label == label).count()
    }

    /// The indices, in order, of the few moves that decided the game. Of the mistakes and blunders
    /// that changed who stood to win, they are the last and the costliest.
    pub fn moments(&self) -> Vec<usize> {
        let mut turns: Vec<_> = self
            .reviewed()
            .filter(|(_, one)| one.label.is_serious() && one.changes_outlook())
            .collect();
        while turns.len() > MOMENTS {
            let loss = |at: &usize| turns[*at].1.loss();
            let least = (0..turns.len() - 1).min_by(|a, b| loss(a).total_cmp(&loss(b)));
            turns.remove(least.unwrap_or_default());
        }
        turns.into_iter().map(|(index, _)| index).collect()
    }

    /// The indices, in order, of the few errors that one side has most to learn from: its deciding
    /// moments, then its costliest mistakes. Inaccuracies count only if it made nothing worse.
    pub fn lessons(&self, side: Color) -> Vec<usize> {
        let moments = self.moments();
        let own = |(_, one): &(usize, &MoveReview)| one.mover == side && one.label.is_error();
        let mut errors: Vec<_> = self.reviewed().filter(own).collect();
        if errors.iter().any(|(_, one)| one.label.is_serious()) {
            errors.retain(|(_, one)| one.label.is_serious());
        }
        let mut lessons = Vec::new();
        while lessons.len() < MOMENTS {
            let weight = |at: &usize| {
                let (index, one) = errors[*at];
                (moments.contains(&index), one.changes_outlook(), one.loss() as u32)
            };
            let Some(at) = (0..errors.len()).max_by_key(weight) else { break };
            lessons.push(errors.remove(at).0);
        }
        (0..self.moves.len()).filter(|index| lessons.contains(index)).collect()
    }
}
