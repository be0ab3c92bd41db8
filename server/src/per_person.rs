//! A few turns for each person, so that nobody can take all of something that everyone needs.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use app::PersonId;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// It ends when it is dropped.
pub type Turn = OwnedSemaphorePermit;

/// Clones share the turns. A person who has none in use takes no memory. With another key, the
/// turns are for each of those.
#[derive(Clone)]
pub struct PerPerson<Key = PersonId> {
    each: usize,
    turns: Arc<Mutex<HashMap<Key, Weak<Semaphore>>>>,
}

impl<Key: Copy + Eq + Hash> PerPerson<Key> {
    pub fn new(each: usize) -> Self {
        Self { each, turns: Arc::default() }
    }

    /// Everyone who has a turn now.
    pub fn holders(&self) -> Vec<Key> {
        let all = self.turns.lock().unwrap_or_else(PoisonError::into_inner);
        all.iter()
            .filter(|(_, turns)| turns.strong_count() > 0)
            .map(|(&person, _)| person)
            .collect()
    }

    pub fn of(&self, person: Key) -> Arc<Semaphore> {
        let mut all = self.turns.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|_, turns| turns.strong_count() > 0);
        let known = all.get(&person).and_then(Weak::upgrade);
        let turns = known.unwrap_or_else(|| Arc::new(Semaphore::new(self.each)));
        all.insert(person, Arc::downgrade(&turns));
        turns
    }

    pub async fn wait(&self, person: Key) -> Turn {
        self.of(person).acquire_owned().await.expect("the turns are never closed")
    }

    pub fn try_take(&self, person: Key) -> Option<Turn> {
        self.of(person).try_acquire_owned().ok()
    }
}
