//! The library's blocking calls, off the async threads and a few at a time.

use std::sync::Arc;

use app::Result;
use rookery_library::Library;
use tokio::sync::Semaphore;

use super::fault;
use crate::database::blocking;

/// Serves so many calls at once. More wait their turn, so that the library cannot take the threads
/// and the cores that moves need. Clones share the turns.
#[derive(Clone)]
pub struct LibraryTurns {
    library: Library,
    turns: Arc<Semaphore>,
}

impl LibraryTurns {
    pub fn new(library: &Library, at_once: usize) -> Self {
        Self { library: library.clone(), turns: Arc::new(Semaphore::new(at_once)) }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Library) -> rookery_library::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.try_run(move |library| work(library).map_err(fault)).await
    }

    /// Like [`Self::run`], for work that can also fail outside the library.
    pub async fn try_run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Library) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (turn, library) = (Arc::clone(&self.turns).acquire_owned().await, self.library.clone());
        blocking(move || {
            // The work goes on if its caller hangs up, and so must its turn.
            let _turn = turn;
            work(&library)
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use tokio::sync::oneshot;

    use super::*;

    #[tokio::test]
    async fn a_turn_lasts_as_long_as_its_work_though_the_caller_has_gone() {
        let folder = tempfile::tempdir().unwrap();
        let turns = LibraryTurns::new(&Library::open(folder.path()).unwrap(), 1);
        let (begin, begun) = oneshot::channel::<()>();
        let (finish, finished) = mpsc::channel::<()>();
        let call = turns.run(move |_| {
            drop(begin);
            Ok(finished.recv().is_ok())
        });
        tokio::select! {
            _ = call => panic!("the work waits to be finished"),
            _ = begun => {}
        }
        assert_eq!(turns.turns.available_permits(), 0);
        drop(finish);
        assert_eq!(turns.run(|_| Ok("served")).await, Ok("served"));
    }
}
