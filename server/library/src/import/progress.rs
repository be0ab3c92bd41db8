use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use app::library::ImportProgress;

/// Lets another thread watch an import and cancel it.
#[derive(Debug, Default)]
pub struct Progress {
    state: Mutex<ImportProgress>,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn get(&self) -> ImportProgress {
        *self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes the import store the games it has read, and return.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub(super) fn update(&self, change: impl FnOnce(&mut ImportProgress)) {
        change(&mut self.state.lock().unwrap_or_else(PoisonError::into_inner));
    }
}
