//! What happens by itself: forfeits, the next round, an arena's next games and its end.

use std::sync::Arc;
use std::time::Duration;

use app::play::Timestamp;
use app::tournament::{BoardResult, Entrant, Stage, TournamentId};
use app::{PersonId, Result};
use rules::{Color, GameResult};
use tokio::time::{sleep, timeout};

use super::state::{Pairing, State, Verdict};
use super::{Tournaments, store};
use crate::time;

/// Between the pairings of a round that starts by itself and its start.
pub const BREAK_MILLIS: i64 = 20_000;

/// An arena pairs those who have become free in this time together.
const BATCH: Duration = Duration::from_millis(1500);
/// For what no change announces, such as a player who does not come.
const LOOK_AGAIN: Duration = Duration::from_secs(2);

impl State {
    pub fn needs_tending(&self) -> bool {
        let goes_on = matches!(self.head.stage, Stage::Published | Stage::Playing);
        let is_on_screen = |one: &Pairing| one.board.on_screen && one.result().is_none();
        !self.head.verdicts.is_empty()
            || self.pairings.iter().any(|one| self.game_owed(one).is_some())
            || goes_on
                && (self.is_arena()
                    || self.settings().automatic
                    || self.pairings.iter().any(is_on_screen))
    }

    /// Annuls the games whose first moves are overdue. Time before `up_since` is charged to nobody.
    fn stop_waiting(&mut self, up_since: Timestamp, now: Timestamp) {
        let wait = 1000 * i64::from(self.wait_seconds());
        for pairing in &mut self.pairings {
            if let Some((id, game)) = pairing.board.game.zip(pairing.progress)
                && game.result.is_none()
                && game.plies < 2
                && !game.is_held
                && game.changed_at.max(up_since).0 + wait <= now.0
            {
                pairing.overdue = Some(pairing.board.entrant(Color::from_white(game.plies == 0)));
                self.head.verdicts.push((id, Verdict::AnnulUnlessBegun));
            }
        }
    }

    /// An annulled game is lost by whoever was overdue or has left the club. If White was overdue, Black
    /// is taken to have come if they have a page open. The absent are not paired again until they are back.
    fn forfeit_no_shows(&mut self, is_here: impl Fn(PersonId) -> bool) -> Result<()> {
        let is_void = |one: &&Pairing| {
            one.board.on_screen
                && one.board.result.is_none()
                && one
                    .progress
                    .is_some_and(|game| game.result == Some(GameResult::Unknown) && game.plies < 2)
        };
        for Pairing { board, overdue, .. } in
            self.pairings.iter().filter(is_void).cloned().collect::<Vec<_>>()
        {
            let is_absent = |one: &Entrant| {
                overdue == Some(one.id)
                    || one.who.player().is_none()
                    || overdue == Some(board.white) && !one.who.person().is_none_or(&is_here)
            };
            let absent = self.sides(&board)?.map(is_absent);
            let Some(result) = BoardResult::forfeit(absent) else { continue };
            self.score(board.id, Some(result))?;
            for (id, is_absent) in [board.white, board.black].into_iter().zip(absent) {
                if is_absent && !self.settings().format.is_round_robin() {
                    self.withdraw(id, true)?;
                }
            }
        }
        Ok(())
    }

    fn move_on(&mut self, is_looking: impl Fn(PersonId) -> bool, now: Timestamp) -> Result<()> {
        let (round, is_due) = (self.head.round, self.due_at().is_some_and(|due| due <= now));
        match self.head.stage {
            Stage::Published if is_due => self.start(round, now)?,
            Stage::Playing if is_due => self.end(now)?,
            Stage::Playing if self.is_arena() => self.pair_arena(is_looking, now),
            Stage::Playing if !self.settings().automatic || self.require_results().is_err() => {}
            Stage::Playing if usize::from(round) >= self.rounds() => self.end(now)?,
            // If it cannot be paired, the director must decide.
            Stage::Playing => {
                self.head.settings.automatic = self.pair(round + 1, false, now).is_ok()
            }
            _ => {}
        }
        if self.head.round > round { self.publish(round + 1, now) } else { Ok(()) }
    }
}

impl Tournaments {
    /// Never returns. A failure is logged where it arises, and the next round tries again.
    pub(super) async fn do_chores(self: Arc<Self>) {
        let (mut changes, mut freezes, mut up_since) =
            (self.changes.subscribe(), time::freezes(), time::timestamp());
        loop {
            changes.mark_unchanged();
            // Reading the clock is what finds a freeze.
            time::now();
            if freezes.has_changed().unwrap_or(false) {
                freezes.mark_unchanged();
                up_since = time::timestamp();
            }
            let to_tend = self.database.read(store::to_tend).await;
            let is_idle = to_tend.as_ref().is_ok_and(Vec::is_empty);
            for id in to_tend.unwrap_or_default() {
                // One that is being paired does not hold up the others.
                if let Some(turn) = self.turns.try_take(id) {
                    let all = Arc::clone(&self);
                    tokio::spawn(async move { all.tend(id, up_since).await.map(|()| drop(turn)) });
                }
            }
            sleep(BATCH).await;
            timeout(if is_idle { Duration::MAX } else { LOOK_AGAIN - BATCH }, changes.changed())
                .await
                .ok();
        }
    }

    async fn tend(self: &Arc<Self>, id: TournamentId, up_since: Timestamp) -> Result<()> {
        let (state, now, all) = (self.load_settled(id).await?, time::timestamp(), Arc::clone(self));
        let work = move |state: &mut State| {
            if state.head.stage == Stage::Playing {
                state.keep_arena_time(up_since, now);
                state.forfeit_no_shows(|person| {
                    all.resources.notifier.is_here(person) || all.audience.has(id, person)
                })?;
                state.stop_waiting(up_since, now);
            }
            state.move_on(|person| all.audience.has(id, person), now)
        };
        self.change(state, None, work).await
    }
}

#[cfg(test)]
mod tests {
    use app::Person;
    use app::tournament::{Format, Settings, Who};

    use super::super::state::Progress;
    use super::*;

    const MINUTE: i64 = 60_000;

    /// The result of a game that has stood so since minute 0, at minute 6, and who is withdrawn.
    fn outcome(plies: u32, up_since: i64, is_here: bool) -> (Option<BoardResult>, usize) {
        let mut state = State::new(PersonId(1), Settings::default(), true, Timestamp(0));
        (1..=2).for_each(|id| state.enter(Who::Person(Person::guest(PersonId(id))), None).unwrap());
        state.pair(1, false, Timestamp(0)).and_then(|()| state.start(1, Timestamp(0))).unwrap();
        let game = Progress { result: None, plies, changed_at: Timestamp(0), is_held: false };
        (state.pairings[0].board.game, state.pairings[0].progress) =
            (Some(crate::play::setup::new_id()), Some(game));
        state.stop_waiting(Timestamp(up_since * MINUTE), Timestamp(6 * MINUTE));
        // Even if it was an organiser who annulled it.
        state.pairings[0].progress = Some(Progress { result: Some(GameResult::Unknown), ..game });
        state.forfeit_no_shows(|_| is_here).unwrap();
        (state.pairings[0].result(), state.entrants.iter().filter(|one| one.has_withdrawn).count())
    }

    #[test]
    fn an_arena_gets_back_the_time_that_the_server_was_down() {
        let settings = Settings { format: Format::Arena, minutes: 30, ..Settings::default() };
        let mut state = State::new(PersonId(1), settings, true, Timestamp(0));
        (1..=2).for_each(|id| state.enter(Who::Person(Person::guest(PersonId(id))), None).unwrap());
        state.start(0, Timestamp(0)).unwrap();
        let ends = [(0, 10), (50, 51), (50, 52)].map(|(up_since, now)| {
            state.keep_arena_time(Timestamp(up_since * MINUTE), Timestamp(now * MINUTE));
            state.head.ends_at.unwrap().0 / MINUTE
        });
        assert_eq!(ends, [30, 70, 70]);
    }

    #[test]
    fn only_those_who_have_had_their_time_and_not_come_forfeit() {
        assert_eq!(outcome(0, 0, true), (Some(BoardResult::WhiteAbsent), 1));
        assert_eq!(outcome(0, 0, false), (Some(BoardResult::BothAbsent), 2));
        assert_eq!(outcome(1, 0, false), (Some(BoardResult::BlackAbsent), 1));
        assert_eq!(outcome(0, 2, false), (None, 0));
        assert_eq!(outcome(2, 0, false), (None, 0));
    }
}
