//! What happens by itself: forfeits, the next round, an arena's next games and its end.

use std::sync::Arc;
use std::time::Duration;

use app::play::Timestamp;
use app::tournament::{BoardResult, Format, Stage, TournamentId};
use app::{GameId, PersonId, Result};
use rules::GameResult;
use tokio::time::{sleep, timeout};

use super::state::{Pairing, State};
use super::{Tournaments, store};
use crate::play::Ruling;
use crate::time;

/// Between the pairings of a round that starts by itself and its start.
pub const BREAK_MILLIS: i64 = 20_000;
const ARENA_WAIT_MILLIS: i64 = 30_000;
/// An arena pairs those who have become free in this time together.
const BATCH: Duration = Duration::from_millis(1500);
/// For what no change announces, such as a player who does not come.
const LOOK_AGAIN: Duration = Duration::from_secs(2);

impl State {
    /// The games whose first moves are overdue. Time before `up_since` is charged to nobody.
    fn no_shows(&self, up_since: Timestamp, now: Timestamp) -> Vec<GameId> {
        let wait = if self.is_arena() {
            ARENA_WAIT_MILLIS
        } else {
            60_000 * i64::from(self.settings().wait_minutes)
        };
        let is_overdue = |one: &&Pairing| {
            one.progress.is_some_and(|game| {
                game.result.is_none()
                    && game.plies < 2
                    && !game.is_held
                    && game.changed_at.max(up_since).0 + wait <= now.0
            })
        };
        self.pairings.iter().filter(is_overdue).filter_map(|one| one.board.game).collect()
    }

    /// A game that was annulled before both had moved is lost by whoever was to move. Black is
    /// taken to have come if they have a page open. The absent are not paired again until they are back.
    fn forfeit_no_shows(&mut self, is_here: impl Fn(PersonId) -> bool) -> Result<()> {
        let is_void = |one: &&Pairing| {
            one.board.result.is_none()
                && one
                    .progress
                    .is_some_and(|game| game.result == Some(GameResult::Unknown) && game.plies < 2)
        };
        for pairing in self.pairings.iter().filter(is_void).cloned().collect::<Vec<_>>() {
            let (white, black) = (pairing.board.white, pairing.board.black);
            let (result, absent) = match self.entrant(black)?.who.person().is_none_or(&is_here) {
                _ if pairing.has_moves() => (BoardResult::BlackAbsent, vec![black]),
                true => (BoardResult::WhiteAbsent, vec![white]),
                false => (BoardResult::BothAbsent, vec![white, black]),
            };
            self.score(pairing.board.id, Some(result))?;
            for id in absent
                .into_iter()
                .filter(|_| matches!(self.head.settings.format, Format::Swiss | Format::Arena))
                .collect::<Vec<_>>()
            {
                self.withdraw(id, true)?;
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
        // A crash may have left a result that is still to be rated, even in one that has ended.
        let mut owed = self.database.read(store::with_unfiled).await.unwrap_or_default();
        loop {
            changes.mark_unchanged();
            if freezes.has_changed().unwrap_or(false) {
                freezes.mark_unchanged();
                up_since = time::timestamp();
            }
            let under_way = self.database.read(store::under_way).await;
            let is_idle = under_way.as_ref().is_ok_and(Vec::is_empty);
            owed.extend(under_way.unwrap_or_default());
            for id in owed.drain(..) {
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
        let (mut state, now) = (self.load(id).await?, time::timestamp());
        let no_shows = state.no_shows(up_since, now);
        for &game in &no_shows {
            self.play.rule(game, Ruling::NoShow).await?;
        }
        if !no_shows.is_empty() {
            state = self.load(id).await?;
        }
        let all = Arc::clone(self);
        let work = move |state: &mut State| {
            if state.head.stage == Stage::Playing {
                state.forfeit_no_shows(|person| {
                    all.resources.notifier.is_here(person) || all.audience.has(id, person)
                })?;
            }
            state.move_on(|person| all.audience.has(id, person), now).map(|()| None)
        };
        self.change(state, None, work).await
    }
}
