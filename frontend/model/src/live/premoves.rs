//! Moves that wait: for the opponent's answer, or in a match for a piece from the partner.

use app::Result;
use app::play::Command;
use rules::clock::{Millis, Moment};
use rules::game::Action;
use rules::notation::MoveTextError;
use rules::premove::Plan;
use rules::{Role, Square, UciMove};

use super::LiveGame;
use crate::scene::{Origin, Reach};

/// More than anyone plans; it stops a stuck key from filling memory.
const MAX_PREMOVES: usize = 20;

impl LiveGame {
    pub(super) fn premove_reach(&self) -> Option<Reach> {
        let color = self.own_color().filter(|_| !self.is_on_move() && !self.is_strict())?;
        Some(Reach::Premoves(Plan::new(self.line().position(), &self.premoves), color))
    }

    /// What a typed text would premove, or `None` if this is no time for premoves.
    pub fn read_premove(&self, text: &str) -> Option<Result<UciMove, MoveTextError>> {
        let Reach::Premoves(plan, _) = self.premove_reach()? else { return None };
        Some(plan.read(text))
    }

    /// Whether this is the viewer's turn, and `attempt` a drop that lacks only its piece.
    fn awaits_piece(&self, attempt: UciMove) -> bool {
        let (position, UciMove::Put { role, to }) = (self.line().position(), attempt) else {
            return false;
        };
        self.is_on_move() && position.awaits(role) && position.drop_targets(role).contains(to)
    }

    /// The drop that will be played as soon as its piece arrives.
    pub fn awaited_drop(&self) -> Option<(Role, Square)> {
        match *self.premoves.first()? {
            first @ UciMove::Put { role, to } if self.awaits_piece(first) => Some((role, to)),
            _ => None,
        }
    }

    /// Whether `attempt` is for [`Self::premove`], as opposed to being judged now.
    pub fn is_premove(&self, attempt: UciMove) -> bool {
        let is_open = !self.is_over() && !self.predicted.is_paused();
        is_open && (self.premove_reach().is_some() || self.awaits_piece(attempt))
    }

    /// Queues a premove. One that the piece could never make clears the queue instead.
    pub fn premove(&mut self, uci: UciMove) -> bool {
        if self.awaits_piece(uci) {
            self.premoves = vec![uci];
            return true;
        }
        let possible = self.premove_reach().is_some_and(|reach| {
            let (from, to) = match uci {
                UciMove::Normal { from, to, .. } => (Origin::Square(from), to),
                UciMove::Put { role, to } => (Origin::Pocket(role.of(!self.board().turn())), to),
                UciMove::Null => return false,
            };
            reach.can_lift(from) && reach.targets(from).contains(to)
        });
        if !possible {
            self.premoves.clear();
        } else if self.premoves.len() < MAX_PREMOVES {
            self.premoves.push(uci);
        }
        possible
    }

    pub fn has_premoves(&self) -> bool {
        !self.premoves.is_empty()
    }

    pub fn clear_premoves(&mut self) {
        self.premoves.clear();
    }

    pub fn is_premove_due(&self) -> bool {
        self.is_on_move() && self.has_premoves() && self.awaited_drop().is_none()
    }

    /// Plays the first premove if it is due. An illegal one drops the rest.
    pub fn play_premove(&mut self, claims_draw: bool, now: Moment) -> Option<Result<Command>> {
        let seat = self.own_seat().filter(|_| self.is_premove_due())?;
        // A drop may have waited for its piece on the player's own time.
        let thought = if self.is_match() { self.thought(now) } else { Some(Millis::ZERO) };
        let action = Action::Move { uci: self.premoves.remove(0), thought, claims_draw };
        Some(self.act(seat, action, now).inspect_err(|_| self.premoves.clear()))
    }
}
