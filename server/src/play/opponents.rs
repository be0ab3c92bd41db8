//! The bots, shared fairly: however many games one person starts, their bots think one at a
//! time, and games between bots leave a core to games with people in them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use app::PersonId;
use app::play::GameInfo;
use engine::Bots;
use tokio::sync::{Semaphore, SemaphorePermit};

#[derive(Clone)]
pub struct Opponents {
    bots: Bots,
    by_host: Arc<Mutex<HashMap<PersonId, Weak<Semaphore>>>>,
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
            by_host: Arc::default(),
            exhibitions: Arc::new(Semaphore::new(spare_cores.max(1))),
        }
    }

    pub fn has_stockfish(&self) -> bool {
        self.bots.has_stockfish()
    }

    pub fn for_person(&self, person: PersonId) -> Share {
        let mut by_host = self.by_host.lock().unwrap_or_else(PoisonError::into_inner);
        by_host.retain(|_, queue| queue.strong_count() > 0);
        let queue = by_host
            .get(&person)
            .and_then(Weak::upgrade)
            .unwrap_or_else(|| Arc::new(Semaphore::new(1)));
        by_host.insert(person, Arc::downgrade(&queue));
        Share { bots: self.bots.clone(), queues: vec![queue] }
    }

    pub fn for_game(&self, info: &GameInfo) -> Share {
        let mut share = self.for_person(info.host);
        if info.is_between_bots() {
            // First, so that it does not hold its host's turn while it waits for other people's.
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
