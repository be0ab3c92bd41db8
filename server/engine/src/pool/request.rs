//! A job in the pool, and its place in the order of service.

use std::time::Duration;

use tokio::sync::{oneshot, watch};
use tokio::time::Instant;

use crate::{Analysis, EngineError, Job, Priority};

/// A job with less time than this cannot afford to wait for another search to end.
const PRESSED: Duration = Duration::from_secs(1);

type Answer = Result<Analysis, EngineError>;

/// A job and the caller who waits for it.
pub struct Request {
    pub job: Job,
    pub reply: oneshot::Sender<Answer>,
    pub progress: Option<watch::Sender<Option<Analysis>>>,
    pub faults: u8,
    pub rank: Rank,
    /// When it got its rank. Of equals, the older goes first.
    pub ranked: Instant,
}

/// A job displaces a running one that compares greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    PressedMove(Instant),
    /// Takes its turn, so that games with time to spare never starve each other.
    Move,
    /// Live analysis before its first turn, and any job that has waited too long.
    Due,
    AwaitedReview,
    /// Live analysis that has had a turn.
    Deepening,
    /// Live analysis that runs on after its turn, for as long as no other wants one.
    Overtime,
    Background,
}

impl Request {
    pub fn new(
        job: Job,
        progress: Option<watch::Sender<Option<Analysis>>>,
    ) -> (Self, oneshot::Receiver<Answer>) {
        let ranked = Instant::now();
        let pressing = job.limits.deadline.filter(|&deadline| deadline < ranked + PRESSED);
        let rank = match job.priority {
            Priority::GameMove => pressing.map_or(Rank::Move, Rank::PressedMove),
            Priority::LiveAnalysis => Rank::Due,
            Priority::AwaitedReview => Rank::AwaitedReview,
            Priority::Background => Rank::Background,
        };
        let (reply, answer) = oneshot::channel();
        (Self { job, reply, progress, faults: 0, rank, ranked }, answer)
    }

    /// Puts it behind the others of that rank.
    pub fn rerank(&mut self, rank: Rank) {
        (self.rank, self.ranked) = (rank, Instant::now());
    }
}
