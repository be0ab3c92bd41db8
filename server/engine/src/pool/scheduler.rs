//! The task that owns the pool's state and decides which job runs.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::{self, JoinSet};
use tokio::time::{Instant, sleep_until};

use super::PoolConfig;
use super::process::Process;
use super::worker::{self, Order, Returned};
use crate::{Analysis, EngineError, Job, Priority};

/// A job with less time than this cannot afford to wait for another search to end.
const PRESSED: Duration = Duration::from_secs(1);

pub enum Command {
    Search(Box<Request>),
    Shutdown,
}

type Answer = Result<Analysis, EngineError>;

/// A job and the caller who waits for it.
pub struct Request {
    pub job: Job,
    pub reply: oneshot::Sender<Answer>,
    pub faults: u8,
    urgency: Urgency,
    made: Instant,
}

/// A job displaces a running one that compares greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Urgency(Priority, Patience);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Patience {
    Until(Instant),
    /// Takes its turn, so that games with time to spare never starve each other.
    Plenty,
}

impl Request {
    pub fn new(job: Job) -> (Self, oneshot::Receiver<Answer>) {
        let made = Instant::now();
        let pressing = job.limits.deadline.filter(|&deadline| deadline < made + PRESSED);
        let urgency = Urgency(job.priority, pressing.map_or(Patience::Plenty, Patience::Until));
        let (reply, answer) = oneshot::channel();
        (Self { job, reply, faults: 0, urgency, made }, answer)
    }
}

struct Running {
    urgency: Urgency,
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
    waiting: VecDeque<Request>,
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
            tokio::select! {
                command = inbox.recv() => match command {
                    Some(Command::Search(request)) => self.enqueue(*request),
                    Some(Command::Shutdown) | None => break,
                },
                Some(ended) = self.workers.join_next_with_id() => self.take_back(ended),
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
        let place = |request: &Request| (request.urgency, request.made);
        let at = self.waiting.partition_point(|ahead| place(ahead) <= place(&request));
        self.waiting.insert(at, request);
    }

    fn take_back(&mut self, ended: Result<(task::Id, Returned), task::JoinError>) {
        let (id, returned) = ended.unwrap_or_else(|panic| (panic.id(), Returned::default()));
        self.running.remove(&id);
        if let Some(process) = returned.process {
            let closes = Instant::now() + self.config.timeouts.idle;
            self.idle.push_back(Idle { process, closes });
        }
        if let Some(request) = returned.unfinished {
            self.enqueue(request);
        }
    }

    fn dispatch(&mut self) {
        self.waiting.retain(|request| !request.reply.is_closed());
        while self.running.len() < self.config.processes.get()
            && let Some(request) = self.waiting.pop_front()
        {
            let (orders, inbox) = watch::channel(Order::Search);
            let running = Running { urgency: request.urgency, orders };
            let process = self.idle.pop_back().map(|idle| idle.process);
            let work = worker::serve(request, process, inbox, Arc::clone(&self.config));
            self.running.insert(self.workers.spawn(work).id(), running);
        }
    }

    /// Tells the least urgent searches to yield, one for each more urgent job that waits.
    fn make_room(&mut self) {
        let (yielding, mut searching): (Vec<_>, Vec<_>) =
            self.running.values().partition(|running| running.is_yielding());
        searching.sort_by_key(|running| running.urgency);
        for (request, running) in
            self.waiting.iter().skip(yielding.len()).zip(searching.iter().rev())
        {
            if request.urgency < running.urgency {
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
