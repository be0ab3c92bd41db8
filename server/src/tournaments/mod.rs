//! Tournaments. A change takes its tournament's turn, is worked out on a copy away from the writer,
//! and is stored as the rows that differ. A board's result is its game's, so it counts exactly once.

mod actions;
mod arena;
mod calls;
mod chores;
mod entries;
mod feed;
mod files;
mod filing;
mod games;
mod results;
mod rounds;
mod state;
mod store;
mod view;

use std::sync::Arc;

use app::club::News;
use app::organiser::Deed;
use app::tournament::{MAX_UNFINISHED, Stage, TournamentFault, TournamentId};
use app::{Error, PersonId, Result};
use rusqlite::Connection;
use tokio::sync::{Semaphore, oneshot, watch};

pub use calls::routes;
pub use files::read_trf;

use crate::database::{Database, blocking, failure};
use crate::people::{log, persons};
use crate::per_person::PerPerson;
use crate::play::{Ended, GameListener, Play, Ruling};
use crate::policy;
use crate::resources::Resources;
use actions::Actor;
use feed::Audience;
use state::{State, Verdict};
use store::Changes;

/// A large pairing takes a core and some hundred megabytes.
const WORKED_OUT_AT_ONCE: usize = 2;
/// With no more entrants, any change takes milliseconds, and waits for no other tournament.
const SMALL: usize = 200;

pub struct Tournaments {
    resources: Resources,
    /// With its own reader, because a large tournament is many rows.
    database: Database,
    play: Arc<Play>,
    turns: PerPerson<TournamentId>,
    workers: Semaphore,
    /// An owner's large tournaments take one of the workers at a time.
    owners: PerPerson,
    /// A person reads or imports one whole tournament at a time.
    readers: PerPerson,
    audience: Audience,
    /// Counts the changes to any tournament.
    changes: watch::Sender<u64>,
}

/// It is made first, because `play` needs it before the tournaments can have `play`.
#[derive(Default)]
pub struct GameResults(watch::Sender<u64>);

impl GameListener for GameResults {
    fn ending(&self, db: &Connection, game: &mut Ended) -> rusqlite::Result<()> {
        game.info.fixture.as_ref().map_or(Ok(()), |_| store::game_changed(db, game.info.id))
    }

    fn ended(&self) {
        self.0.send_modify(|count| *count += 1);
    }
}

impl Tournaments {
    pub async fn start(
        resources: &Resources,
        play: Arc<Play>,
        results: &GameResults,
    ) -> Result<Arc<Self>, sqlite::OpenError> {
        // A failure is logged, and the rows stay hidden.
        drop(resources.database.write(store::delete_partial).await);
        let all = Arc::new(Self {
            resources: resources.clone(),
            database: resources.database.with_own_reader(&resources.data.database())?,
            play,
            turns: PerPerson::new(1),
            workers: Semaphore::new(WORKED_OUT_AT_ONCE),
            owners: PerPerson::new(1),
            readers: PerPerson::new(1),
            audience: Audience::default(),
            changes: results.0.clone(),
        });
        tokio::spawn(Arc::clone(&all).do_chores());
        tokio::spawn(Arc::clone(&all).keep_filing());
        Ok(all)
    }

    pub async fn person_changed(&self, person: PersonId) -> Result<()> {
        self.database
            .write(move |db| store::person_changed(db, person))
            .await
            .inspect(|()| self.changed())
    }

    /// Repeating it does no harm.
    pub async fn hand_over(&self, from: PersonId, heir: Option<PersonId>) -> Result<()> {
        for id in self.database.write(move |db| store::hand_over(db, from, heir)).await? {
            let _turn = self.turns.wait(id).await;
            let heir = self
                .database
                .read(move |db| heir.map(|heir| persons::get(db, heir)).transpose())
                .await?;
            self.change(self.load_settled(id).await?, None, move |state| {
                state.hand_over(from, heir)
            })
            .await?;
        }
        self.changed();
        Ok(())
    }

    fn changed(&self) {
        self.changes.send_modify(|count| *count += 1);
    }

    /// For a change that the lists of tournaments show.
    fn announce(&self) {
        self.changed();
        self.resources.notifier.tell_everyone(News::Inbox);
    }

    fn actor(&self, person: PersonId) -> Result<Actor> {
        Ok(Actor {
            person,
            is_organiser: self.database.look_up(|db| policy::standing(db, person))?.is_organiser,
        })
    }

    async fn load(&self, id: TournamentId) -> Result<State> {
        Ok(self
            .database
            .read(move |db| store::load(db, id))
            .await?
            .ok_or(TournamentFault::NotFound)?)
    }

    /// For whoever holds the tournament's turn. A crash may have left verdicts that the games lack.
    async fn load_settled(&self, id: TournamentId) -> Result<State> {
        let mut state = self.load(id).await?;
        if self.settle(&mut state).await? { self.load(id).await } else { Ok(state) }
    }

    /// Gives the games their verdicts, and says whether there were any.
    async fn settle(&self, state: &mut State) -> Result<bool> {
        let (id, verdicts) = (state.id, std::mem::take(&mut state.head.verdicts));
        for &(game, verdict) in &verdicts {
            let ruling = match verdict {
                Verdict::Result(result) => Ruling::Result(result),
                Verdict::AnnulUnlessBegun => Ruling::NoShow,
            };
            self.play.rule(game, ruling).await?;
        }
        if !verdicts.is_empty() {
            self.database.write(move |db| store::strike_verdicts(db, id)).await?;
        }
        Ok(!verdicts.is_empty())
    }

    async fn open(&self, state: State) -> Result<TournamentId> {
        let (owner, is_limited) = (state.owner, !self.actor(state.owner)?.is_organiser);
        let (head, parts) = blocking(move || Ok(Changes::of_new(state))).await?;
        let is_whole = parts.is_empty();
        let write = self.database.try_write(move |db| {
            if is_limited && store::unfinished_of(db, owner)? >= MAX_UNFINISHED {
                return Err(TournamentFault::TooMany.into());
            }
            Ok(store::create(db, owner, &head, is_whole)?)
        });
        let id = write.await?;
        for part in parts {
            self.database.write(move |db| part.save(db, id)).await?;
        }
        if !is_whole {
            self.database.write(move |db| store::mark_whole(db, id)).await?;
        }
        self.announce();
        Ok(id)
    }

    /// The caller holds the tournament's turn. `deed` is logged with the change.
    async fn change(
        &self,
        before: State,
        deed: Option<(PersonId, Deed)>,
        work: impl FnOnce(&mut State) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let (id, was, (reply, answer)) =
            (before.id, (before.head.round, before.head.stage), oneshot::channel());
        let had_open_real_board = before.head.has_open_real_board;
        let mut worker = None;
        if before.entrants.len() > SMALL {
            let own = self.owners.wait(before.owner).await;
            worker = Some((own, self.workers.acquire().await.or(Err(Error::Unreachable))?));
        }
        // Not one of the pool's, because the matching keeps its buffers for as long as its thread lives.
        let thread = std::thread::Builder::new().spawn(move || {
            let mut after = before.clone();
            let outcome = work(&mut after).map(|()| {
                after.head.needs_tending = after.needs_tending();
                after.head.has_open_real_board =
                    after.pairings.iter().any(|one| !one.board.on_screen && one.result().is_none());
                (Changes::between(&before, &after), after)
            });
            reply.send(outcome).ok()
        });
        thread.map_err(failure)?;
        let (changes, mut after) = answer.await.map_err(failure)??;
        drop(worker);

        if changes != Changes::default() || deed.is_some() {
            let write = move |db: &_| {
                deed.iter().try_for_each(|(organiser, deed)| {
                    log::note(db, Some(*organiser), None, deed)
                })?;
                changes.save(db, id)
            };
            self.database.write(write).await?;
            self.changed();
        }
        self.settle(&mut after).await?;
        if was != (after.head.round, after.head.stage)
            || had_open_real_board != after.head.has_open_real_board
        {
            self.announce();
        }
        let was_public = was.0 == after.head.round && was.1 != Stage::Draft;
        if !was_public
            && matches!(after.head.stage, Stage::Published | Stage::Playing)
            && after.head.round >= was.0
        {
            let people = after
                .entrants
                .iter()
                .filter(|one| !one.has_withdrawn)
                .filter_map(|one| one.who.person());
            let without_game = |&person: &PersonId| {
                after.head.stage == Stage::Published
                    || after
                        .entry_of(person)
                        .and_then(|own| after.board_of(own, after.head.round))
                        .is_none_or(|board| !board.on_screen)
            };
            self.resources
                .notifier
                .tell(people.filter(without_game).collect::<Vec<_>>(), News::Paired(id));
        }
        self.make_games(&after).await
    }
}
