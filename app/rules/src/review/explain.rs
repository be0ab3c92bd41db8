//! Finding the reason for a mistake by comparing two of the engine's lines.

use std::iter;

use super::gain::{Gain, gain};
use super::{Evaluation, Lapse, Prize, Reason, tactics};
use crate::{Line, Move, Position, Role};

/// The most centipawns of a loss that a pawn can account for. A move that drops a pawn and the
/// game is bad for some other reason.
const EXPLAINED_BY_A_PAWN: i32 = 400;

impl Reason {
    /// Why `played` is a mistake in `position`, given the evaluations before and after it. A mate
    /// comes before a piece and a piece before a pawn, and otherwise what the move allows before
    /// what it misses. Whatever happens in both lines is no reason.
    pub fn find(
        position: &Position,
        played: Move,
        before: &Evaluation,
        after: &Evaluation,
    ) -> Option<Self> {
        let line = |moves: &mut dyn Iterator<Item = Move>| {
            let mut line = Line::new(position.clone());
            moves.for_each(|legal| line.push(legal));
            line
        };
        let better = line(&mut before.line.iter().copied());
        let actual = line(&mut iter::once(played).chain(after.line.iter().copied()));

        let is_rout = before.score.capped() + after.score.capped() > EXPLAINED_BY_A_PAWN;
        let beyond = |found: Option<Gain>, anyway: Option<Gain>| {
            let found =
                found.filter(|found| !(is_rout && found.prize == Prize::Man(Role::Pawn)))?;
            anyway.is_none_or(|anyway| found.pawns > anyway.pawns).then_some(found)
        };
        let allowed = beyond(gain(&actual, 1, after.score), gain(&better, 1, -before.score));
        let missed = beyond(gain(&better, 0, before.score), gain(&actual, 0, -after.score));
        let weight = |gain: Gain| match gain.prize {
            Prize::Man(Role::Pawn) => 0,
            Prize::Mate { .. } => 2,
            _ => 1,
        };
        match allowed {
            Some(gain) if missed.is_none_or(|missed| weight(missed) <= weight(gain)) => {
                Some(Self::along(&actual, Lapse::Allowed, gain))
            }
            _ => missed.map(|gain| Self::along(&better, Lapse::Missed, gain)),
        }
    }

    fn along(line: &Line, lapse: Lapse, gain: Gain) -> Self {
        let first = usize::from(lapse == Lapse::Allowed);
        let found = tactics::find(line, first, gain);
        let key = found.map_or(first, |(index, _)| index);
        let key_moves = line.moves().take(key + 1).skip(first);
        Self {
            lapse,
            prize: gain.prize,
            tactic: found.map(|(_, tactic)| tactic),
            key_moves: key_moves.map(|(position, legal)| position.san(legal)).collect(),
            line: line.uci_moves().take(gain.plies).collect(),
        }
    }
}
