//! Finds the task of a game, starting it from the database if it is not in memory.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use app::club::News;
use app::{Error, GameId, Result};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;

use super::request::{Reply, Request};
use super::setup::Begun;
use super::task::{Facilities, GameTask};

struct Entry {
    requests: mpsc::UnboundedSender<Request>,
    task: JoinHandle<()>,
}

/// Requests are queued and tasks retire under one lock, so a game never has two tasks and a
/// request is never left with one that has gone.
#[derive(Clone)]
pub struct Registry {
    /// `None` once the server is stopping.
    live: Arc<Mutex<Option<HashMap<GameId, Entry>>>>,
    with: Facilities,
}

impl Registry {
    pub fn new(with: Facilities) -> Self {
        Self { live: Arc::new(Mutex::new(Some(HashMap::new()))), with }
    }

    pub async fn ask<T>(&self, id: GameId, request: impl FnOnce(Reply<T>) -> Request) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.deliver(id, Some(request(reply)));
        answer.await.unwrap_or(Err(Error::Unreachable))
    }

    /// Picks up a game that was in play when the server last stopped.
    pub fn pick_up(&self, id: GameId) {
        self.deliver(id, Some(Request::Adjourn));
    }

    /// Sets a game going that has just been stored, and calls its people to it.
    pub fn begun(&self, Begun { info, left_behind }: Begun) {
        let notifier = &self.with.notifier;
        self.deliver(info.id, None);
        if info.is_between_people() {
            notifier.tell(info.people(), News::Started(info.id));
        }
        if info.is_between_people() || !left_behind.is_empty() {
            notifier.tell(left_behind, News::Inbox);
            notifier.lobby_changed();
        }
    }

    pub fn is_live(&self, id: GameId) -> bool {
        self.lock().as_ref().is_some_and(|live| live.contains_key(&id))
    }

    /// Ends every task, and waits for their last writes.
    pub async fn shutdown(&self) {
        let entries = self.lock().take().unwrap_or_default();
        let tasks: Vec<_> = entries.into_values().map(|entry| entry.task).collect();
        for task in tasks {
            drop(task.await);
        }
    }

    fn deliver(&self, id: GameId, request: Option<Request>) {
        let mut live = self.lock();
        let Some(live) = live.as_mut() else { return };
        // A task only ends without retiring if it panicked; the database has all that was acknowledged.
        if live.get(&id).is_none_or(|entry| entry.task.is_finished()) {
            live.insert(id, self.start(id));
        }
        if let Some(request) = request {
            drop(live[&id].requests.send(request));
        }
    }

    fn start(&self, id: GameId) -> Entry {
        let (requests, mut queue) = mpsc::unbounded_channel();
        let registry = self.clone();
        let task = tokio::spawn(async move {
            match GameTask::load(id, registry.with.clone(), registry.clone()).await {
                Ok(game) => game.run(&mut queue, |queue| registry.retire(id, queue)).await,
                Err(error) => {
                    while !registry.retire(id, &queue)
                        && let Some(request) = queue.recv().await
                    {
                        request.refuse(error.clone());
                    }
                }
            }
        });
        Entry { requests, task }
    }

    fn retire(&self, id: GameId, queue: &mpsc::UnboundedReceiver<Request>) -> bool {
        let mut live = self.lock();
        let idle = queue.is_empty();
        if let Some(live) = live.as_mut().filter(|_| idle) {
            live.remove(&id);
        }
        idle
    }

    fn lock(&self) -> MutexGuard<'_, Option<HashMap<GameId, Entry>>> {
        self.live.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
