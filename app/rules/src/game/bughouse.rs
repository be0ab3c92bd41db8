//! What joins the two boards of a match.

use super::{Game, GameBoard, Seat};
use crate::clock::Moment;
use crate::{Ending, Move, Reason, Timeline, Variant};

/// The empty timeline of these boards, if they make a match.
pub(super) fn timeline(boards: &[GameBoard]) -> Option<Timeline> {
    let starts = boards.as_array::<2>()?.each_ref().map(|board| board.line().start());
    let is_match = starts.iter().all(|start| start.variant() == Variant::Bughouse);
    is_match.then(|| Timeline::new(starts.map(Clone::clone)))
}

impl Game {
    /// The moves of a bughouse match in the order of play.
    pub const fn timeline(&self) -> Option<&Timeline> {
        self.timeline.as_ref()
    }

    /// How many milliseconds `seat` has more than its partner's opponent. Whoever leads can afford
    /// to sit still for longer.
    pub fn time_lead(&self, seat: Seat, now: Moment) -> Option<i64> {
        let left = |seat: Seat| Some(i64::from(self.board(seat).ok()?.times(now)?.0[seat.color].0));
        Some(left(seat)? - left(seat.partner().opposite())?)
    }

    /// Notes a move that `board` has just played, and hands what it took to the mover's partner.
    pub(super) fn pass_on(&mut self, board: u8, legal: Move) {
        if let Some(piece) = self.timeline.as_mut().and_then(|both| both.push(board, legal)) {
            self.boards[usize::from(board ^ 1)].receive(piece);
        }
    }

    /// When both boards wait for a piece, only a flag can end the match. Without clocks it is drawn.
    pub(super) fn deadlock(&self) -> Option<Ending> {
        let is_stuck =
            |board: &GameBoard| board.clock().is_none() && board.line().position().must_wait();
        let is_over = self.timeline.is_some() && self.boards.iter().all(is_stuck);
        is_over.then_some(Ending::draw(Reason::Stalemate))
    }
}
