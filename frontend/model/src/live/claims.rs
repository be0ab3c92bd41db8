//! The draws that the viewer can claim.

use app::play::Command;
use app::{Error, Result};
use rules::clock::Moment;
use rules::game::{Action, Seat};
use rules::{Move, Reason, Rules};

use super::LiveGame;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Claim {
    pub reason: Reason,
    pub seat: Seat,
    /// The move that brings the draw about, if it does not stand on the board yet.
    pub with: Option<Move>,
}

impl LiveGame {
    pub fn claim(&self) -> Option<Claim> {
        let (seat, line) = (self.own_seat().filter(|_| !self.is_over())?, self.line());
        let as_it_is = line.claimable_draw().map(|reason| Claim { reason, seat, with: None });
        let by_moving = || {
            let duty = self.board().obligation();
            let mut moves = line.position().legal_moves().into_iter();
            moves.find_map(|legal| {
                let reason = line.claimable_draw_with(legal)?;
                let is_allowed = duty.is_none_or(|duty| duty.is_met_by(legal));
                is_allowed.then_some(Claim { reason, seat, with: Some(legal) })
            })
        };
        as_it_is.or_else(|| (self.is_on_move() && !self.predicted.is_paused()).then(by_moving)?)
    }

    pub fn make_claim(&mut self, now: Moment) -> Result<Command> {
        let Claim { seat, with, .. } = self.claim().ok_or(Error::NotInThisMode)?;
        match with {
            Some(legal) => self.play(self.line().position().uci(legal), true, now),
            None => self.act(seat, Action::ClaimDraw, now),
        }
    }
}
