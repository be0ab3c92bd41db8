//! The task that owns a live game. Every change is tried on a copy, committed, and only then
//! made real, acknowledged and broadcast.

use std::time::Duration;

use app::club::News;
use app::play::{Change, ChatText, Command, Presence};
use app::socket::ServerMessage;
use app::{Error, GameId, PersonId, Result};
use rules::clock::Moment;
use rules::game::{Action, Seat, Signal};
use tokio::sync::mpsc;
use tokio::task::{AbortHandle, Id, JoinError, JoinSet};
use tokio::time::{Instant, sleep, sleep_until};

use super::attendance::Attendance;
use super::audience::{Admitted, Audience, To, circle_of};
use super::bot::{Job, Outcome, Turn, Voice};
use super::chat;
use super::commit::{Committed, commit};
use super::events::GameListeners;
use super::games::{self, Duty};
use super::live::LiveGame;
use super::opponents::Opponents;
use super::registry::Registry;
use super::request::Request;
use super::setup::Starter;
use crate::database::Database;
use crate::notifier::Notifier;
use crate::{per_person, time};

/// How long a game that needs nothing stays in memory.
const IDLE: Duration = Duration::from_secs(30);
/// However spectators come and go, everyone hears of their number no oftener than this.
const RECOUNT: Duration = Duration::from_secs(1);
/// The wait before a flag or a bot's move that could not be stored is tried again.
const STORAGE_RETRY: Duration = Duration::from_secs(1);

/// What every game's task works with.
#[derive(Clone)]
pub struct Facilities {
    pub database: Database,
    pub opponents: Opponents,
    pub listeners: GameListeners,
    pub notifier: Notifier,
}

pub struct GameTask {
    live: LiveGame,
    with: Facilities,
    registry: Registry,
    audience: Audience,
    attendance: Attendance,
    /// When the spectators are next counted, if their number may have changed.
    recount_at: Option<Instant>,
    loaded_at: Moment,
    /// Whether anyone has asked for anything since the last check for idleness.
    is_attended: bool,
    leave_to_play_on: Option<per_person::Turn>,
    thinking: JoinSet<Outcome>,
    assigned: Vec<(Job, AbortHandle)>,
}

impl GameTask {
    pub async fn load(id: GameId, with: Facilities, registry: Registry) -> Result<Self> {
        let stored = games::require(&with.database, id).await?;
        let loaded_at = time::now();
        let live = LiveGame::restore(stored, loaded_at)?;
        let (audience, attendance) = (Audience::new(), Attendance::new(live.info(), loaded_at));
        Ok(Self {
            live,
            with,
            registry,
            audience,
            attendance,
            recount_at: None,
            loaded_at,
            is_attended: false,
            leave_to_play_on: None,
            thinking: JoinSet::new(),
            assigned: Vec::new(),
        })
    }

    /// Serves requests until their channel closes, or the game is idle and `retire` agrees.
    pub async fn run(
        mut self,
        requests: &mut mpsc::UnboundedReceiver<Request>,
        retire: impl Fn(&mpsc::UnboundedReceiver<Request>) -> bool,
    ) {
        let mut idle_check = Instant::now() + IDLE;
        let (voice, mut bots_say) = mpsc::unbounded_channel();
        let mut freezes = time::freezes();
        loop {
            self.assign_jobs(&voice);
            let flag = self.live.deadline().map(time::instant);
            let unprompted = tokio::select! {
                request = requests.recv() => match request {
                    Some(request) => { self.serve(request).await; Ok(()) }
                    None => return self.save_clocks().await,
                },
                Some(viewer) = self.audience.departure() => self.see_off(viewer).await,
                Some((from, signal)) = bots_say.recv() => self.signal(from, signal),
                Some(done) = self.thinking.join_next_with_id() => self.take_in(done).await,
                () = sleep_until(flag.unwrap_or(idle_check)), if flag.is_some() => self.meet_deadline().await,
                Ok(()) = freezes.changed() => self.thaw().await,
                () = sleep_until(self.recount_at.unwrap_or(idle_check)), if self.recount_at.is_some() => {
                    self.tell_presence();
                    Ok(())
                }
                () = sleep_until(idle_check) => {
                    let outcome = self.rest_if_unwatched().await;
                    let busy = self.live.duty(time::now()) == Some(Duty::Play);
                    if !busy && self.attendance.is_empty() && retire(requests) {
                        return;
                    }
                    idle_check = Instant::now() + IDLE;
                    outcome
                }
            };
            if let Err(Error::Storage(_)) = unprompted.and(self.regroup().await) {
                sleep(STORAGE_RETRY).await;
            }
        }
    }

    async fn serve(&mut self, request: Request) {
        if matches!(request, Request::Snapshot(_) | Request::Watch { .. } | Request::Command { .. })
        {
            (self.is_attended, self.leave_to_play_on) = (true, None);
            if self.live.is_resting() {
                // A failure is logged, and the next request tries again.
                drop(self.apply(LiveGame::wake).await);
            }
        }
        // A caller who has gone needs no answer; what they asked for stands.
        match request {
            Request::Snapshot(reply) => drop(reply.send(Ok(self.live.snapshot(time::now())))),
            Request::Watch { viewer, reply } => {
                if self.attendance.arrive(viewer) {
                    self.came_or_went(viewer);
                }
                let info = self.live.info();
                drop(reply.send(Ok(Admitted {
                    snapshot: self.live.snapshot(time::now()),
                    presence: info.is_between_people().then(|| self.presence()),
                    feed: self.audience.admit(viewer, info.seat_of(viewer)),
                })));
            }
            Request::Command { caller, command, reply } => {
                drop(reply.send(self.command(caller, command).await))
            }
            Request::Say { caller, text, reply } => drop(reply.send(self.say(caller, text).await)),
            Request::Withdraw { person, reply } => {
                drop(reply.send(self.apply(|live, now| live.withdraw(person, now)).await))
            }
            Request::Rule(ruling, reply) => {
                drop(reply.send(self.apply(|live, now| live.rule(ruling, now)).await))
            }
            Request::Refresh(reply) => drop(reply.send(self.refresh().await)),
            Request::Hint { caller, seat, revision, reply } => {
                let line = self.apply(|live, _| live.allow_hint(caller, seat, revision)).await;
                drop(reply.send(line));
            }
            // If this cannot be stored, the fault stops the clocks instead.
            Request::Adjourn => drop(self.apply_at(self.loaded_at, LiveGame::adjourn).await),
        }
    }

    /// After the server was frozen, nobody is known to be here any more.
    async fn thaw(&mut self) -> Result<()> {
        self.audience = Audience::new();
        self.attendance = Attendance::new(self.live.info(), time::now());
        self.apply(LiveGame::adjourn).await
    }

    /// Games between bots would otherwise keep a core busy long after their creator has forgotten them.
    async fn rest_if_unwatched(&mut self) -> Result<()> {
        let is_unwatched = !std::mem::take(&mut self.is_attended) && self.attendance.is_empty();
        let creator = self.live.info().creator;
        if !is_unwatched || !self.live.may_rest() {
            self.leave_to_play_on = None;
            return Ok(());
        }
        self.leave_to_play_on =
            self.leave_to_play_on.take().or_else(|| self.with.opponents.leave_to_play_on(creator));
        if self.leave_to_play_on.is_some() { Ok(()) } else { self.apply(LiveGame::rest).await }
    }

    /// A viewer who only starts again from a snapshot has done neither. Telling everyone of that
    /// would put others behind in turn.
    fn came_or_went(&mut self, viewer: PersonId) {
        if self.live.info().seat_of(viewer).is_some() {
            self.tell_presence();
        } else {
            self.recount_at.get_or_insert_with(|| Instant::now() + RECOUNT);
        }
    }

    /// One of a viewer's pages has closed.
    async fn see_off(&mut self, viewer: PersonId) -> Result<()> {
        self.attendance.depart(self.live.info(), viewer, time::now());
        if self.attendance.has(viewer) {
            return Ok(());
        }
        self.came_or_went(viewer);
        if !self.live.wants_rematch(viewer) {
            return Ok(());
        }
        // They may be at another board by the time that it is accepted.
        self.apply(|live, _| live.decline_rematch(viewer)).await
    }

    /// Makes an adjourned game's wait follow who is back.
    async fn regroup(&mut self) -> Result<()> {
        if !self.live.is_adjourned() {
            return Ok(());
        }
        let here: Vec<_> =
            self.live.info().people().filter(|&person| self.attendance.has(person)).collect();
        self.apply(|live, now| {
            live.regroup(&here, now);
            Ok(())
        })
        .await
    }

    async fn command(&mut self, caller: PersonId, command: Command) -> Result<()> {
        self.attendance.hear_from(self.live.info(), caller);
        let deserted = match command {
            Command::Signal(signal) => {
                return self
                    .signal(self.live.info().seat_of(caller).ok_or(Error::NotYourSeat)?, signal);
            }
            Command::Act { action: Action::ClaimVictory, .. } => {
                self.attendance.deserted(self.live.info(), self.live.game(), time::now())
            }
            _ => Vec::new(),
        };
        self.apply(|live, now| live.command(caller, command, &deserted, now)).await
    }

    fn signal(&mut self, from: Seat, signal: Signal) -> Result<()> {
        self.live.signal(from, signal)?;
        self.audience.tell(
            To::Team(from.team()),
            &ServerMessage::Signal { game: self.live.info().id, from, signal },
        );
        Ok(())
    }

    async fn say(&mut self, author: PersonId, text: ChatText) -> Result<()> {
        let info = self.live.info();
        if !info.is_between_people() {
            return Err(Error::NotInThisMode);
        }
        let (game, circle) = (info.id, circle_of(info.seat_of(author)));
        let line = self
            .with
            .database
            .write(move |db| chat::add(db, game, circle, author, text, time::timestamp()))
            .await?;
        self.audience.tell(To::Circle(circle), &ServerMessage::Chat { game, lines: vec![line] });
        Ok(())
    }

    async fn refresh(&mut self) -> Result<()> {
        let id = self.live.info().id;
        self.live.set_info(self.with.database.read(move |db| games::info(db, id)).await?);
        self.audience.start_over();
        Ok(())
    }

    fn presence(&self) -> Presence {
        self.attendance.presence(self.live.info(), self.live.game(), time::now())
    }

    fn tell_presence(&mut self) {
        self.recount_at = None;
        let info = self.live.info();
        if info.is_between_people() {
            self.audience.tell(
                To::Everyone,
                &ServerMessage::Presence { game: info.id, presence: self.presence() },
            );
        }
    }

    /// Makes one change, after any flag that has fallen first.
    async fn apply<T>(
        &mut self,
        change: impl FnOnce(&mut LiveGame, Moment) -> Result<T>,
    ) -> Result<T> {
        self.meet_deadline().await?;
        self.apply_at(time::now(), change).await
    }

    async fn apply_at<T>(
        &mut self,
        now: Moment,
        change: impl FnOnce(&mut LiveGame, Moment) -> Result<T>,
    ) -> Result<T> {
        let mut next = self.live.clone();
        let value = change(&mut next, now)?;
        if next != self.live {
            self.commit(next, now).await.inspect_err(|fault| self.stop_clocks(fault, now))?;
        }
        Ok(value)
    }

    /// Nobody may lose on time for a move that the disk would not take. This is the one change
    /// that is broadcast without being stored.
    fn stop_clocks(&mut self, fault: &Error, now: Moment) {
        if self.live.game().deadline().is_some() && self.live.suspend(fault.clone(), now).is_ok() {
            self.broadcast(Change { moves: None, state: self.live.state(now) });
        }
    }

    async fn meet_deadline(&mut self) -> Result<()> {
        let now = time::now();
        if self.live.deadline().is_some_and(|deadline| deadline <= now) {
            let mut next = self.live.clone();
            next.meet_deadline(now)?;
            self.commit(next, now).await?;
        }
        Ok(())
    }

    async fn commit(&mut self, mut next: LiveGame, now: Moment) -> Result<()> {
        next.spare_the_absent(|person| self.attendance.has_come(person), now);
        // Only a rematch asks, and looking for Stockfish takes system calls.
        let engines =
            next.game().ending().map(|_| self.with.opponents.engines()).unwrap_or_default();
        let starter = Starter { engines, listeners: self.with.listeners.clone() };
        let Committed { live, change, ended, rematch } =
            commit(&self.with.database, &self.live, next, now, starter).await?;
        if self.live.game().is_paused() && !live.game().is_paused() {
            self.attendance.play_resumed(now);
        }
        self.live = live;
        if let Some(moves) = &change.moves {
            self.attendance.turn_began(moves.board, now);
        }
        self.broadcast(change);
        self.with.notifier.board_changed();
        self.tell_the_absent();
        if ended {
            self.with.listeners.iter().for_each(|listener| listener.ended());
            self.with.notifier.lobby_changed();
        }
        if let Some(rematch) = rematch {
            self.registry.begun(rematch);
        }
        Ok(())
    }

    fn broadcast(&self, change: Change) {
        let message = ServerMessage::Change { game: self.live.info().id, change: Box::new(change) };
        self.audience.tell(To::Everyone, &message);
    }

    /// A player who is on another page sees there whose turn it is, and their time to come back
    /// may have started.
    fn tell_the_absent(&mut self) {
        let info = self.live.info();
        let absent: Vec<_> = info.people().filter(|&person| !self.attendance.has(person)).collect();
        if info.is_between_people() && !absent.is_empty() {
            self.with.notifier.tell(absent, News::Inbox);
            self.tell_presence();
        }
    }

    /// Records the time used since the last move, so that a planned stop gives none of it back.
    async fn save_clocks(&mut self) {
        if self.live.game().deadline().is_some() {
            // A failure is logged, and leaves the clocks as they were at the last move.
            drop(self.commit(self.live.clone(), time::now()).await);
        }
    }

    /// Starts the jobs that the game wants and stops those that it no longer does.
    fn assign_jobs(&mut self, voice: &Voice) {
        let now = time::now();
        let wanted = self.live.jobs(now);
        for (_, outdated) in self.assigned.extract_if(.., |(job, _)| !wanted.contains(job)) {
            outdated.abort();
        }
        for job in wanted {
            if self.assigned.iter().all(|(assigned, _)| *assigned != job)
                && let Ok(board) = self.live.game().board(job.seat)
            {
                let info = self.live.info();
                let turn = Turn::new(info, job, board, now)
                    .play(self.with.opponents.for_game(info), voice.clone());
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
        self.apply(|live, now| live.finish(job, outcome, now)).await
    }
}
