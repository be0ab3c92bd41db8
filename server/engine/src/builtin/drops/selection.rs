//! Which moves are searched first, and which only briefly or not at all.

use std::cmp::Reverse;

use rules::{ByColor, Move, Position, Rules};

use super::eval::WORTH;
use super::{Premiums, Threats};
use crate::builtin::ordering::{Effort, Ordering, gain};

/// How promising a move looks, least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// Puts a piece where it is lost, with no check or capture.
    Gift,
    Quiet,
    Sacrifice,
    SafeCheck,
    /// The last quiet move to refute another at this ply.
    Killer,
    SoundCapture,
    /// The best move here in an earlier search.
    Remembered,
}

/// What one search has learnt about which moves work.
pub struct Selection {
    premiums: Premiums,
    history: ByColor<Ordering>,
    killers: [Option<Move>; 256],
}

impl Selection {
    pub fn new(premiums: Premiums) -> Self {
        Self { premiums, history: ByColor::new_with(|_| Ordering::new()), killers: [None; 256] }
    }

    pub fn credit(&mut self, position: &Position, refutation: Move, ply: u8, depth: u8) {
        self.history[position.turn()].credit(refutation, depth);
        if gain(refutation) == 0 {
            self.killers[usize::from(ply)] = Some(refutation);
        }
    }

    /// The moves in the order to try them, for a search to `depth`.
    pub fn plan(
        &self,
        position: &Position,
        moves: &[Move],
        remembered: Option<Move>,
        (ply, depth): (u8, u8),
    ) -> Vec<(Move, Effort)> {
        let (is_check, ranked) = (position.is_check(), self.rank(position, moves, remembered, ply));
        let effort = |index: usize, kind| match kind {
            _ if index == 0 => Effort::Full,
            _ if is_check => Effort::Scout(0),
            Kind::Gift if depth <= 3 => Effort::LastResort,
            Kind::Gift => Effort::Scout(3),
            Kind::Quiet if index > 6 + 3 * usize::from(depth).pow(2) => Effort::LastResort,
            Kind::Quiet => Effort::Scout(u8::from(index > 2) + u8::from(index > 12)),
            Kind::Sacrifice => Effort::Scout(1),
            _ => Effort::Scout(u8::from(index > 5 && depth > 2)),
        };
        let numbered = ranked.into_iter().enumerate();
        numbered.map(|(index, (kind, _, candidate))| (candidate, effort(index, kind))).collect()
    }

    /// The moves to follow beyond the horizon: sound captures, and safe checks if `with_checks`.
    /// A side in check has every move.
    pub fn forcing(
        &self,
        position: &Position,
        moves: &[Move],
        with_checks: bool,
    ) -> Vec<(Move, Effort)> {
        let (threats, is_check) = (Threats::new(position), position.is_check());
        let is_loud = |&candidate: &Move| {
            is_check || gain(candidate) > 0 || with_checks && threats.checks(candidate)
        };
        let loud = moves.iter().copied().filter(is_loud);
        let mut priced: Vec<_> = loud
            .map(|candidate| (threats.exchange(candidate, &self.premiums), candidate))
            .collect();
        priced.retain(|&(exchange, _)| is_check || exchange >= 0);
        priced.sort_unstable_by_key(|&(exchange, candidate)| Reverse(exchange + gain(candidate)));
        let effort = |index, candidate| {
            if is_check && index > 1 && gain(candidate) == 0 {
                Effort::LastResort
            } else {
                Effort::Full
            }
        };
        let numbered = priced.into_iter().enumerate();
        numbered.map(|(index, (_, candidate))| (candidate, effort(index, candidate))).collect()
    }

    fn rank(
        &self,
        position: &Position,
        moves: &[Move],
        remembered: Option<Move>,
        ply: u8,
    ) -> Vec<(Kind, i32, Move)> {
        let (threats, history) = (Threats::new(position), &self.history[position.turn()]);
        let rank = |&candidate: &Move| {
            let exchange = threats.exchange(candidate, &self.premiums);
            let (wins, checks) = (gain(candidate) > 0, threats.checks(candidate));
            let kind = match exchange {
                _ if Some(candidate) == remembered => Kind::Remembered,
                0.. if wins => Kind::SoundCapture,
                _ if Some(candidate) == self.killers[usize::from(ply)] => Kind::Killer,
                0.. if checks => Kind::SafeCheck,
                0.. => Kind::Quiet,
                _ if wins || checks => Kind::Sacrifice,
                _ => Kind::Gift,
            };
            // The game is decided around the kings.
            let kings = position.board().kings().into_iter();
            let remoteness = kings.map(|king| king.distance(candidate.to())).min().unwrap_or(0);
            let record = 8 * history.record(candidate) - remoteness.cast_signed();
            let merit = if wins { 8 * exchange - WORTH[candidate.role()] } else { record };
            (kind, merit, candidate)
        };
        let mut ranked: Vec<_> = moves.iter().map(rank).collect();
        ranked.sort_unstable_by_key(|&(kind, merit, _)| Reverse((kind, merit)));
        ranked
    }
}
