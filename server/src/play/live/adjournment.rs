//! A timed game that a restart or a freeze of the server has interrupted. Its clocks stand still until its
//! players are back, but nobody who is back waits long for the others.

use app::{PersonId, Result};
use rules::clock::{Millis, Moment};
use rules::game::{Action, Revision, Seat};

use super::{COUNTDOWN, LiveGame};

/// How long the first player who is back waits for the rest.
const PATIENCE: Millis = Millis::from_secs(120);

impl LiveGame {
    pub const fn is_adjourned(&self) -> bool {
        self.extras.adjourned
    }

    /// Stops any clock or countdown that a person could lose by.
    pub fn adjourn(&mut self, now: Moment) -> Result<()> {
        if self.deadline().is_some() && !self.info.is_between_bots() {
            self.game.set_paused(true, now)?;
            (self.extras.adjourned, self.starts_at) = (true, None);
            self.moved_adjourned.clear();
        }
        Ok(())
    }

    /// Sets when play goes on, given the players who have a page open. With nobody back, nobody
    /// is kept waiting, and the game keeps for ever.
    pub fn regroup(&mut self, here: &[PersonId], now: Moment) {
        if !self.is_adjourned() {
            return;
        }
        let is_back = |person| here.contains(&person) || self.moved_adjourned.contains(&person);
        let wait = if self.info.people().all(is_back) {
            Some(COUNTDOWN)
        } else {
            self.info.people().any(is_back).then_some(PATIENCE)
        };
        let latest = wait.map(|wait| now + wait);
        self.starts_at = latest.map(|latest| self.starts_at.map_or(latest, |at| at.min(latest)));
    }

    /// Takes a move with the clocks stopped: one that was made while the server was down, or one
    /// from a script, which opens no page. Its player counts as back.
    pub(super) fn move_adjourned(
        &mut self,
        caller: PersonId,
        seat: Seat,
        seen: Revision,
        action: Action,
        now: Moment,
    ) -> Result<()> {
        self.game.set_paused(false, now)?;
        self.act(seat, seen, action, now)?;
        if !self.moved_adjourned.contains(&caller) {
            self.moved_adjourned.push(caller);
        }
        self.pause_again(now)
    }
}

#[cfg(test)]
mod tests {
    use rules::Reason;

    use super::*;
    use crate::play::testing::{ANN, BEN, after_two_moves, play, second};

    /// With 50 seconds left for Ann, whose move it is, and 60 for Ben.
    fn adjourned() -> LiveGame {
        let mut live = after_two_moves(Some(60));
        live.adjourn(second(10)).unwrap();
        live
    }

    fn seconds_left(live: &LiveGame, now: Moment) -> [u32; 2] {
        let times = live.state(now).status.boards[0].times.unwrap().0;
        [times.white.0 / 1000, times.black.0 / 1000]
    }

    #[test]
    fn the_clocks_run_on_a_moment_after_everyone_is_back() {
        let mut live = adjourned();
        live.regroup(&[], second(500));
        assert_eq!(live.deadline(), None);
        live.regroup(&[BEN], second(1000));
        live.regroup(&[ANN, BEN], second(1010));
        assert_eq!(live.deadline(), Some(second(1014)));
        live.meet_deadline(second(1014)).unwrap();
        assert_eq!((live.is_adjourned(), seconds_left(&live, second(1019))), (false, [45, 60]));
    }

    #[test]
    fn one_who_stays_away_holds_the_other_up_for_two_minutes_and_then_loses_on_time() {
        let mut live = adjourned();
        live.regroup(&[BEN], second(100));
        live.regroup(&[BEN], second(200));
        assert_eq!(live.deadline(), Some(second(220)));
        for _ in 0..2 {
            live.meet_deadline(live.deadline().unwrap()).unwrap();
        }
        assert_eq!(live.game().ending().unwrap().reason, Reason::Timeout);
    }

    #[test]
    fn looking_in_and_leaving_again_starts_no_clock() {
        let mut live = adjourned();
        live.regroup(&[ANN], second(100));
        live.regroup(&[], second(110));
        assert_eq!((live.deadline(), live.duty(second(110))), (None, None));
    }

    #[test]
    fn a_move_is_taken_without_starting_the_clock_of_one_who_is_away() {
        let mut live = adjourned();
        play(&mut live, "g1f3", second(100)).unwrap();
        live.regroup(&[], second(100));
        assert_eq!(seconds_left(&live, second(200)), [50, 60]);
        assert_eq!(live.deadline(), Some(second(220)));
        play(&mut live, "b8c6", second(200)).unwrap();
        live.regroup(&[], second(200));
        assert_eq!(live.deadline(), Some(second(204)));
    }

    #[test]
    fn a_game_without_clocks_is_not_adjourned() {
        let mut live = after_two_moves(None);
        live.adjourn(second(10)).unwrap();
        assert_eq!(live, after_two_moves(None));
    }
}
