//! Both boards of a bughouse match, move by move in the order of play.

use crate::{Move, Piece, Position, Rules};

/// A move on one board, and both boards after it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Step {
    /// 0 or 1.
    pub board: u8,
    pub played: Move,
    pub after: [Position; 2],
}

/// A drop may need a capture on the other board, so a match replays only in this order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Timeline {
    start: [Position; 2],
    steps: Vec<Step>,
}

impl Timeline {
    /// Both positions must be of [`crate::Variant::Bughouse`].
    pub const fn new(start: [Position; 2]) -> Self {
        Self { start, steps: Vec::new() }
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The boards after the last move.
    pub fn positions(&self) -> &[Position; 2] {
        self.positions_at(self.steps.len())
    }

    /// The boards after `count` moves, or the last ones if there are fewer.
    pub fn positions_at(&self, count: usize) -> &[Position; 2] {
        self.steps[..count.min(self.steps.len())].last().map_or(&self.start, |step| &step.after)
    }

    /// Each step with the position that its move was played in.
    pub fn moves(&self) -> impl Iterator<Item = (&Position, &Step)> {
        let steps = self.steps.iter().enumerate();
        steps.map(|(index, step)| (&self.positions_at(index)[usize::from(step.board)], step))
    }

    /// Appends a move that is known to be legal on `board`. Returns the piece that it passes to
    /// the mover's partner.
    pub fn push(&mut self, board: u8, legal: Move) -> Option<Piece> {
        let mut after = self.positions().clone();
        let own = &mut after[usize::from(board)];
        let passed = own.booty(legal).map(|role| role.of(!own.turn()));
        own.play_unchecked(legal);
        if let Some(piece) = passed {
            after[usize::from(board ^ 1)].receive(piece);
        }
        self.steps.push(Step { board, played: legal, after });
        passed
    }
}
