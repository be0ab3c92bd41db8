//! The task that owns a live game. Every change is tried on a copy, committed, and only then
//! made real, acknowledged and broadcast.

use std::sync::Arc;
use std::time::Duration;

use app::play::{Change, Command, Snapshot};
use app::socket::ServerMessage;
use app::{Error, GameId, PersonId, Result};
use engine::Bots;
use rules::Line;
use rules::clock::Moment;
use rules::game::{Revision, Seat};
use tokio::sync::{broadcast, mpsc, oneshot};
use tokio::task::{AbortHandle, Id, JoinError, JoinSet};
use tokio::time::{Instant, sleep, sleep_until};

use super::archive::Archive;
use super::bot::{Job, Outcome, Turn};
use super::table::Table;
use crate::store::Store;
use crate::store::games::{self, Duty};
use crate::time;

/// How long a game that needs nothing stays in memory.
const IDLE: Duration = Duration::from_secs(30);
/// The wait before a flag or a bot's move that could not be stored is tried again.
const STORAGE_RETRY: Duration = Duration::from_secs(1);
/// A viewer who falls further behind than this starts again from a snapshot.
const BACKLOG: usize = 16;

pub type Reply<T> = oneshot::Sender<Result<T>>;

/// A game's changes, encoded once for all its viewers.
pub type Feed = broadcast::Receiver<Arc<str>>;

pub enum Request {
    Watch(Reply<(Snapshot, Feed)>),
    Command { caller: PersonId, command: Command, reply: Reply<()> },
    Hint { caller: PersonId, seat: Seat, revision: Revision, reply: Reply<Line> },
}

impl Request {
    pub fn refuse(self, error: Error) {
        match self {
            Self::Watch(reply) => drop(reply.send(Err(error))),
            Self::Command { reply, .. } => drop(reply.send(Err(error))),
            Self::Hint { reply, .. } => drop(reply.send(Err(error))),
        }
    }
}

/// What every game's task works with.
#[derive(Clone)]
pub struct Facilities {
    pub store: Store,
    pub bots: Bots,
    pub archive: Archive,
}

pub struct GameTask {
    table: Table,
    with: Facilities,
    viewers: broadcast::Sender<Arc<str>>,
    thinking: JoinSet<Outcome>,
    assigned: Vec<(Job, AbortHandle)>,
}

impl GameTask {
    pub async fn load(id: GameId, with: Facilities) -> Result<Self> {
        let stored = with.store.read(move |db| games::load(db, id)).await?;
        let table = Table::restore(stored.ok_or(Error::NoSuchGame)?, time::now())?;
        let viewers = broadcast::Sender::new(BACKLOG);
        Ok(Self { table, with, viewers, thinking: JoinSet::new(), assigned: Vec::new() })
    }

    /// Serves requests until their channel closes, or the game is idle and `retire` agrees.
    pub async fn run(
        mut self,
        requests: &mut mpsc::UnboundedReceiver<Request>,
        retire: impl Fn(&mpsc::UnboundedReceiver<Request>) -> bool,
    ) {
        let mut idle_check = Instant::now() + IDLE;
        loop {
            self.assign_jobs();
            let flag = self.table.game().deadline().map(time::instant);
            let unprompted = tokio::select! {
                request = requests.recv() => match request {
                    Some(request) => { self.serve(request).await; Ok(()) }
                    None => return self.save_clocks().await,
                },
                Some(done) = self.thinking.join_next_with_id() => self.take_in(done).await,
                () = sleep_until(flag.unwrap_or(idle_check)), if flag.is_some() => self.check_flags().await,
                () = sleep_until(idle_check) => {
                    let busy = self.table.duty(time::now()) == Some(Duty::Play);
                    if !busy && self.viewers.receiver_count() == 0 && retire(requests) {
                        return;
                    }
                    idle_check = Instant::now() + IDLE;
                    Ok(())
                }
            };
            if let Err(Error::Storage(_)) = unprompted {
                sleep(STORAGE_RETRY).await;
            }
        }
    }

    async fn serve(&mut self, request: Request) {
        // A caller who has gone needs no answer; what they asked for stands.
        match request {
            Request::Watch(reply) => {
                drop(reply.send(Ok((self.table.snapshot(time::now()), self.viewers.subscribe()))));
            }
            Request::Command { caller, command, reply } => {
                drop(
                    reply.send(self.apply(|table, now| table.command(caller, command, now)).await),
                );
            }
            Request::Hint { caller, seat, revision, reply } => {
                drop(
                    reply.send(
                        self.apply(|table, _| table.allow_hint(caller, seat, revision)).await,
                    ),
                );
            }
        }
    }

    /// Makes one change, after any flag that has fallen first.
    async fn apply<T>(
        &mut self,
        change: impl FnOnce(&mut Table, Moment) -> Result<T>,
    ) -> Result<T> {
        self.check_flags().await?;
        let (mut next, now) = (self.table.clone(), time::now());
        let value = change(&mut next, now)?;
        if next != self.table {
            self.commit(next, now).await.inspect_err(|fault| self.stop_clocks(fault, now))?;
        }
        Ok(value)
    }

    /// Nobody may lose on time for a move that the disk would not take. This is the one change
    /// that is broadcast without being stored.
    fn stop_clocks(&mut self, fault: &Error, now: Moment) {
        if self.table.game().deadline().is_some() && self.table.suspend(fault.clone(), now).is_ok()
        {
            self.broadcast(Change { moves: None, state: self.table.state(now) });
        }
    }

    async fn check_flags(&mut self) -> Result<()> {
        let now = time::now();
        if self.table.game().deadline().is_some_and(|deadline| deadline <= now) {
            let mut next = self.table.clone();
            next.check_flags(now);
            self.commit(next, now).await?;
        }
        Ok(())
    }

    async fn commit(&mut self, mut next: Table, now: Moment) -> Result<()> {
        let (id, at) = (next.info().id, time::timestamp());
        next.settle(at);
        let (change, duty) = (next.change_since(&self.table, now), next.duty(now));
        let save = move |db: &_| games::save(db, id, &change, duty, at).map(|()| change);
        let change = self.with.store.write(save).await?;
        self.table = next;
        self.broadcast(change);
        if duty == Some(Duty::Archive) {
            self.with.archive.wake();
        }
        Ok(())
    }

    fn broadcast(&self, change: Change) {
        let message =
            ServerMessage::Change { game: self.table.info().id, change: Box::new(change) };
        // Nobody may be watching.
        drop(self.viewers.send(message.to_json().into()));
    }

    /// Records the time used since the last move, so that a planned stop gives none of it back.
    async fn save_clocks(&mut self) {
        if self.table.game().deadline().is_some() {
            // A failure is logged, and leaves the clocks as they were at the last move.
            drop(self.commit(self.table.clone(), time::now()).await);
        }
    }

    /// Starts the jobs that the table wants and stops those that it no longer does.
    fn assign_jobs(&mut self) {
        let now = time::now();
        let wanted = self.table.jobs(now);
        for (_, outdated) in self.assigned.extract_if(.., |(job, _)| !wanted.contains(job)) {
            outdated.abort();
        }
        for job in wanted {
            if self.assigned.iter().all(|(assigned, _)| *assigned != job)
                && let Ok(board) = self.table.game().board(job.seat)
            {
                let turn =
                    Turn::new(self.table.info().id, job, board, now).play(self.with.bots.clone());
                self.assigned.push((job, self.thinking.spawn(turn)));
            }
        }
    }

    async fn take_in(&mut self, done: Result<(Id, Outcome), JoinError>) -> Result<()> {
        let (task, outcome) = match done {
            Ok(finished) => finished,
            Err(fault) => (fault.id(), Outcome::Failed(Error::Engine(fault.to_string()))),
        };
        // A job that was stopped may have finished first; nobody wants its answer.
        let Some((job, _)) = self.assigned.extract_if(.., |(_, handle)| handle.id() == task).next()
        else {
            return Ok(());
        };
        self.apply(|table, now| table.finish(job, outcome, now)).await
    }
}
