//! Sends a game's commands one at a time, in order, until the server has answered each.

use std::time::Duration;

use app::play::Command;
use app::{Error, GameId, calls};
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedSender, unbounded};
use gloo_timers::future::sleep;
use leptos::prelude::*;
use leptos::task::spawn_local;

const RETRY: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub struct Outbox(StoredValue<UnboundedSender<Command>>);

impl Outbox {
    /// What is queued is still sent after the visitor has gone on to another page.
    pub fn open(game: GameId, on_refusal: Callback<Error>) -> Self {
        let (sender, mut queue) = unbounded();
        spawn_local(async move {
            while let Some(command) = queue.next().await {
                if let Err(error) = deliver(game, command).await {
                    // The commands behind it were made on the strength of this one.
                    while queue.try_recv().is_ok() {}
                    on_refusal.try_run(error);
                }
            }
        });
        Self(StoredValue::new(sender))
    }

    pub fn send(self, command: Command) {
        self.0.read_value().unbounded_send(command).ok();
    }
}

/// Repeating is safe: a command names the revision that it is for, or has no effect twice.
async fn deliver(game: GameId, command: Command) -> app::Result<()> {
    loop {
        match calls::play::command(game, command).await {
            Err(Error::Unreachable) => sleep(RETRY).await,
            answer => return answer,
        }
    }
}
