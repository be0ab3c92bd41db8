//! A timed game that a restart or a freeze of the server has interrupted. Its clocks stand still until its
//! players are back, but nobody who is back waits long for the others.

use app::{PersonId, Result};
use rules::clock::{Millis, Moment};
use rules::game::{Action, Revision, Seat};

use super::{COUNTDOWN, Table};

/// How long the first player who is back waits for the rest.
const PATIENCE: Millis = Millis::from_secs(120);

impl Table {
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
    fn adjourned() -> Table {
        let mut table = after_two_moves(Some(60));
        table.adjourn(second(10)).unwrap();
        table
    }

    fn seconds_left(table: &Table, now: Moment) -> [u32; 2] {
        let times = table.state(now).status.boards[0].times.unwrap().0;
        [times.white.0 / 1000, times.black.0 / 1000]
    }

    #[test]
    fn the_clocks_run_on_a_moment_after_everyone_is_back() {
        let mut table = adjourned();
        table.regroup(&[], second(500));
        assert_eq!(table.deadline(), None);
        table.regroup(&[BEN], second(1000));
        table.regroup(&[ANN, BEN], second(1010));
        assert_eq!(table.deadline(), Some(second(1014)));
        table.meet_deadline(second(1014)).unwrap();
        assert_eq!((table.is_adjourned(), seconds_left(&table, second(1019))), (false, [45, 60]));
    }

    #[test]
    fn one_who_stays_away_holds_the_other_up_for_two_minutes_and_then_loses_on_time() {
        let mut table = adjourned();
        table.regroup(&[BEN], second(100));
        table.regroup(&[BEN], second(200));
        assert_eq!(table.deadline(), Some(second(220)));
        for _ in 0..2 {
            table.meet_deadline(table.deadline().unwrap()).unwrap();
        }
        assert_eq!(table.game().ending().unwrap().reason, Reason::Timeout);
    }

    #[test]
    fn looking_in_and_leaving_again_starts_no_clock() {
        let mut table = adjourned();
        table.regroup(&[ANN], second(100));
        table.regroup(&[], second(110));
        assert_eq!((table.deadline(), table.duty(second(110))), (None, None));
    }

    #[test]
    fn a_move_is_taken_without_starting_the_clock_of_one_who_is_away() {
        let mut table = adjourned();
        play(&mut table, "g1f3", second(100)).unwrap();
        table.regroup(&[], second(100));
        assert_eq!(seconds_left(&table, second(200)), [50, 60]);
        assert_eq!(table.deadline(), Some(second(220)));
        play(&mut table, "b8c6", second(200)).unwrap();
        table.regroup(&[], second(200));
        assert_eq!(table.deadline(), Some(second(204)));
    }

    #[test]
    fn a_game_without_clocks_is_not_adjourned() {
        let mut table = after_two_moves(None);
        table.adjourn(second(10)).unwrap();
        assert_eq!(table, after_two_moves(None));
    }
}
