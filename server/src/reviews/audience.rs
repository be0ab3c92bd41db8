//! Who is watching which review, and what they are shown before it is stored.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use app::Error;
use rules::review::Review;
use tokio::sync::watch;
use tokio::time::Instant;

use super::key::Key;

#[derive(Debug, Clone, Default)]
pub enum Live {
    /// The database has all that there is to know.
    #[default]
    Quiet,
    Sketch(Review),
    Failed(Error),
}

struct Screen {
    since: Instant,
    live: watch::Sender<Live>,
}

#[derive(Default)]
pub struct Audience(Mutex<HashMap<Key, Screen>>);

impl Audience {
    /// The review counts as watched until the receiver is dropped.
    pub fn join(&self, key: Key) -> watch::Receiver<Live> {
        let mut screens = self.screens();
        screens.retain(|_, screen| !screen.live.is_closed());
        let blank = || Screen { since: Instant::now(), live: watch::Sender::default() };
        screens.entry(key).or_insert_with(blank).live.subscribe()
    }

    pub fn watches(&self, key: Key) -> bool {
        self.screens().get(&key).is_some_and(|screen| !screen.live.is_closed())
    }

    /// Longest watched first.
    pub fn watched(&self) -> Vec<Key> {
        let screens = self.screens();
        let mut open: Vec<_> =
            screens.iter().filter(|(_, screen)| !screen.live.is_closed()).collect();
        open.sort_by_key(|(_, screen)| screen.since);
        open.into_iter().map(|(&key, _)| key).collect()
    }

    pub fn show(&self, key: Key, live: Live) {
        if let Some(screen) = self.screens().get(&key) {
            screen.live.send_replace(live);
        }
    }

    /// Has viewers look at the queue again. A failure is forgotten, as it was an earlier request's.
    pub fn refresh(&self, keys: &[Key]) {
        let screens = self.screens();
        for screen in keys.iter().filter_map(|key| screens.get(key)) {
            screen.live.send_modify(|live| {
                if matches!(live, Live::Failed(_)) {
                    *live = Live::Quiet;
                }
            });
        }
    }

    fn screens(&self) -> MutexGuard<'_, HashMap<Key, Screen>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
