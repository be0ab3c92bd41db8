//! What an organiser does to a game.

use app::Result;
use app::organiser::OrganiserFault;
use rules::GameResult;
use rules::clock::Moment;

use super::LiveGame;

#[derive(Debug, Clone, Copy)]
pub enum Ruling {
    /// Stops the clocks of a timed game, or lets them go on once its players are ready.
    Hold(bool),
    Result(GameResult),
    /// Annuls a game unless both have moved.
    NoShow,
}

impl LiveGame {
    /// Says whether it changed anything.
    pub fn rule(&mut self, ruling: Ruling, now: Moment) -> Result<bool> {
        match ruling {
            Ruling::Hold(true)
                if self.deadline().is_some() || self.is_between_moves_with_clocks() =>
            {
                self.game.set_paused(true, now)?;
                self.stop_waiting();
                self.extras.held = true;
            }
            Ruling::Hold(false) if self.extras.held => {
                (self.extras.held, self.extras.adjourned) = (false, true);
                self.moved_adjourned.clear();
            }
            Ruling::Result(result)
                if self.game.ending().is_none_or(|ending| ending.result != result) =>
            {
                self.game.adjudicate(result, now);
            }
            Ruling::NoShow if self.game.ending().is_none() && !self.game.has_begun() => {
                self.game.annul(now)
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// No clock runs yet, or none while the game is adjourned, but one would after the next moves.
    fn is_between_moves_with_clocks(&self) -> bool {
        let goes_on =
            self.game.ending().is_none() && (!self.game.is_paused() || self.is_adjourned());
        goes_on && self.info.time_control.is_some()
    }

    pub(super) fn refuse_if_held(&self) -> Result<()> {
        if self.extras.held { Err(OrganiserFault::ClocksHeld.into()) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::testing::{ANN, BEN, after_two_moves, play, second};

    #[test]
    fn a_held_game_takes_no_move_and_no_time_until_both_are_ready_again() {
        let mut live = after_two_moves(Some(60));
        let left = live.deadline().unwrap().since(second(10));
        assert_eq!(live.rule(Ruling::Hold(true), second(10)), Ok(true));
        assert_eq!(live.rule(Ruling::Hold(true), second(11)), Ok(false));
        assert!(play(&mut live, "g1f3", second(20)).is_err() && live.deadline().is_none());
        live.rule(Ruling::Hold(false), second(500)).unwrap();
        live.regroup(&[ANN, BEN], second(500));
        live.meet_deadline(second(504)).unwrap();
        assert_eq!(live.deadline(), Some(second(504) + left));
    }
}
