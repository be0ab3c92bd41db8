//! The bots, shared fairly: however many games one person starts, their bots think one at a
//! time, and games between bots leave a core to games with people in them.

use std::sync::Arc;

use app::PersonId;
use app::play::GameInfo;
use engine::Bots;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::setup::Engines;
use crate::per_person::{PerPerson, Turn};

/// How many of a person's games between bots play on while nobody looks at them.
const UNWATCHED_GAMES: usize = 2;

#[derive(Clone)]
pub struct Opponents {
    bots: Bots,
    by_host: PerPerson,
    unwatched: PerPerson,
    exhibitions: Arc<Semaphore>,
}

/// The bots of one game, behind the queues that they wait in.
pub struct Share {
    bots: Bots,
    queues: Vec<Arc<Semaphore>>,
}

impl Opponents {
    pub fn new(bots: Bots) -> Self {
        let spare_cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1);
        Self {
            bots,
            by_host: PerPerson::new(1),
            unwatched: PerPerson::new(UNWATCHED_GAMES),
            exhibitions: Arc::new(Semaphore::new(spare_cores.max(1))),
        }
    }

    pub fn engines(&self) -> Engines {
        Engines { has_stockfish: self.bots.has_stockfish(), nets: self.bots.nets().present() }
    }

    pub fn for_person(&self, person: PersonId) -> Share {
        Share { bots: self.bots.clone(), queues: vec![self.by_host.of(person)] }
    }

    /// Leave for one of the creator's games to play on with nobody watching.
    pub fn leave_to_play_on(&self, creator: PersonId) -> Option<Turn> {
        self.unwatched.try_take(creator)
    }

    pub fn for_game(&self, info: &GameInfo) -> Share {
        let mut share = self.for_person(info.creator);
        if info.is_between_bots() {
            // First, so that it does not hold its creator's turn while it waits for other people's.
            share.queues.insert(0, Arc::clone(&self.exhibitions));
        }
        share
    }

    pub async fn shutdown(&self) {
        self.bots.shutdown().await;
    }
}

impl Share {
    /// Waits for a turn, which lasts until the second value is dropped.
    pub async fn turn(&self) -> (&Bots, Vec<SemaphorePermit<'_>>) {
        let mut permits = Vec::new();
        for queue in &self.queues {
            permits.extend(queue.acquire().await);
        }
        (&self.bots, permits)
    }
}
