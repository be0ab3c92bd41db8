//! The task that owns the pool's state and decides which job runs.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use tokio::sync::{mpsc, watch};
use tokio::task::{self, JoinSet};
use tokio::time::{Instant, sleep_until};

use super::PoolConfig;
use super::process::Process;
use super::request::{Rank, Request};
use super::worker::{self, Order, Returned};
use crate::{Job, Priority};

/// How many turns a job waits before it is [`Rank::Due`].
const PATIENCE: u32 = 5;

pub enum Command {
    Search(Box<Request>),
    Shutdown,
}

struct Waiting {
    request: Request,
    /// When it becomes [`Rank::Due`], if it ranks below that.
    due: Option<Instant>,
}

struct Running {
    rank: Rank,
    /// For live analysis, until it goes into [`Rank::Overtime`].
    turn_ends: Option<Instant>,
    orders: watch::Sender<Order>,
}

impl Running {
    fn is_yielding(&self) -> bool {
        *self.orders.borrow() != Order::Search
    }
}

struct Idle {
    process: Process,
    closes: Instant,
}

pub struct Scheduler {
    config: Arc<PoolConfig>,
    /// Most urgent first, then oldest first.
    waiting: VecDeque<Waiting>,
    running: HashMap<task::Id, Running>,
    workers: JoinSet<Returned>,
    /// Longest idle first. Jobs take from the back, which lets spare processes time out.
    idle: VecDeque<Idle>,
}

impl Scheduler {
    pub fn new(config: Arc<PoolConfig>) -> Self {
        Self {
            config,
            waiting: VecDeque::new(),
            running: HashMap::new(),
            workers: JoinSet::new(),
            idle: VecDeque::new(),
        }
    }

    /// `inbox` closes only after the last process has ended, which is how callers know.
    pub async fn run(mut self, mut inbox: mpsc::UnboundedReceiver<Command>) {
        loop {
            let closes = self.idle.front().map(|idle| idle.closes);
            let change = self.next_change_of_rank();
            tokio::select! {
                command = inbox.recv() => match command {
                    Some(Command::Search(request)) => self.enqueue(*request),
                    Some(Command::Shutdown) | None => break,
                },
                Some(ended) = self.workers.join_next_with_id() => self.take_back(ended),
                () = sleep_until(change.unwrap_or_else(Instant::now)), if change.is_some() => {
                    self.change_ranks();
                }
                () = sleep_until(closes.unwrap_or_else(Instant::now)), if closes.is_some() => {
                    if let Some(idle) = self.idle.pop_front() {
                        idle.process.close().await;
                    }
                }
            }
            self.dispatch();
            self.make_room();
        }
        self.close().await;
    }

    fn enqueue(&mut self, request: Request) {
        let place = |request: &Request| (request.rank, request.ranked);
        let at = self.waiting.partition_point(|ahead| place(&ahead.request) <= place(&request));
        let due = (request.rank > Rank::Due).then(|| Instant::now() + PATIENCE * self.config.turn);
        self.waiting.insert(at, Waiting { request, due });
    }

    fn next_change_of_rank(&self) -> Option<Instant> {
        let turns = self.running.values().filter_map(|running| running.turn_ends);
        turns.chain(self.waiting.iter().filter_map(|waiting| waiting.due)).min()
    }

    /// Ends the turns that are over, and moves up the jobs that have waited too long.
    fn change_ranks(&mut self) {
        let now = Instant::now();
        for running in self.running.values_mut() {
            if running.turn_ends.take_if(|ends| *ends <= now).is_some() {
                running.rank = Rank::Overtime;
            }
        }
        let is_due = |waiting: &Waiting| waiting.due.is_some_and(|due| due <= now);
        while let Some(at) = self.waiting.iter().position(is_due)
            && let Some(Waiting { mut request, .. }) = self.waiting.remove(at)
        {
            request.rerank(Rank::Due);
            self.enqueue(request);
        }
    }

    fn take_back(&mut self, ended: Result<(task::Id, Returned), task::JoinError>) {
        let (id, returned) = ended.unwrap_or_else(|panic| (panic.id(), Returned::default()));
        let rank = self.running.remove(&id).map(|running| running.rank);
        if let Some(process) = returned.process {
            let closes = Instant::now() + self.config.timeouts.idle;
            self.idle.push_back(Idle { process, closes });
        }
        if let Some(mut request) = returned.unfinished {
            if rank == Some(Rank::Overtime) {
                request.rerank(Rank::Deepening);
            }
            self.enqueue(request);
        }
    }

    fn dispatch(&mut self) {
        self.waiting.retain(|waiting| !waiting.request.reply.is_closed());
        while self.running.len() < self.config.processes.get()
            && let Some(Waiting { request, .. }) = self.waiting.pop_front()
        {
            let (orders, inbox) = watch::channel(Order::Search);
            let takes_turns =
                request.job.priority == Priority::LiveAnalysis && request.progress.is_some();
            let turn_ends = takes_turns.then(|| Instant::now() + self.config.turn);
            let running = Running { rank: request.rank, turn_ends, orders };
            let process = self.take_idle(&request.job);
            let work = worker::serve(request, process, inbox, Arc::clone(&self.config));
            self.running.insert(self.workers.spawn(work).id(), running);
        }
    }

    /// The process whose hash the job may use, or else the one of its program that was freed last.
    /// If there is none and no room for one, a process of the other program, for the worker to replace.
    fn take_idle(&mut self, job: &Job) -> Option<Process> {
        let is_full = self.running.len() + self.idle.len() >= self.config.processes.get();
        let warm = self.idle.iter().rposition(|idle| idle.process.series == Some(job.series));
        let fitting = || self.idle.iter().rposition(|idle| idle.process.program == job.program());
        self.idle.remove(warm.or_else(fitting).or(is_full.then_some(0))?).map(|idle| idle.process)
    }

    /// Tells the least urgent searches to yield, one for each more urgent job that waits.
    fn make_room(&mut self) {
        let (yielding, mut searching): (Vec<_>, Vec<_>) =
            self.running.values().partition(|running| running.is_yielding());
        searching.sort_by_key(|running| running.rank);
        for (waiting, running) in
            self.waiting.iter().skip(yielding.len()).zip(searching.iter().rev())
        {
            if waiting.request.rank < running.rank {
                running.orders.send_replace(Order::Yield);
            }
        }
    }

    async fn close(mut self) {
        for running in self.running.values() {
            running.orders.send_replace(Order::Quit);
        }
        while let Some(ended) = self.workers.join_next_with_id().await {
            self.take_back(ended);
        }
        for idle in self.idle {
            idle.process.close().await;
        }
    }
}
