//! Sends a game's commands one at a time, in order, until the server has answered each.

use std::pin::pin;
use std::time::Duration;

use app::play::Command;
use app::{Error, GameId, calls};
use futures::channel::mpsc::{UnboundedSender, unbounded};
use futures::channel::oneshot;
use futures::future::{Either, select};
use futures::{FutureExt, StreamExt};
use gloo_timers::future::sleep;
use leptos::prelude::*;
use leptos::task::spawn_local;
use model::live::is_foreseen;
use rules::game::{Action, Refusal};

use crate::browser::Unfinished;

const RETRY: Duration = Duration::from_millis(500);
/// A request on a connection that has silently died would otherwise hang for minutes.
const PATIENCE: Duration = Duration::from_secs(4);
/// An answer that takes longer than this is late, and the player is told.
const PROMPT: Duration = Duration::from_millis(1200);

/// A command, and what is dropped once the server has answered it or it has become void.
type Letter = (Command, oneshot::Sender<()>);

#[derive(Clone, Copy)]
pub struct Outbox(StoredValue<UnboundedSender<Letter>>);

impl Outbox {
    /// What is queued is still sent after the visitor has gone on to another page. `on_late` hears
    /// when an answer becomes late, and when it has come after all.
    pub fn open(
        game: GameId,
        on_late: Callback<bool>,
        on_refusal: Callback<(Command, Error)>,
    ) -> Self {
        let (sender, mut queue) = unbounded::<Letter>();
        spawn_local(async move {
            while let Some(first) = queue.next().await {
                let (_busy, mut next) = (Unfinished::begin(), Some(first));
                while let Some((command, _answered)) = next {
                    let answer =
                        match select(pin!(deliver(game, command)), pin!(sleep(PROMPT))).await {
                            Either::Left((answer, _)) => answer,
                            Either::Right(((), delivery)) => {
                                on_late.try_run(true);
                                delivery.inspect(|_| _ = on_late.try_run(false)).await
                            }
                        };
                    // After a refused move, what was done on the strength of it is void.
                    let is_undone = answer.is_err() && is_foreseen(&command);
                    let mut waiting = std::iter::from_fn(|| queue.try_recv().ok());
                    next = waiting.find(|(later, _)| !is_undone || stands_alone(later));
                    if let Err(error) = answer {
                        on_refusal.try_run((command, error));
                    }
                }
            }
        });
        Self(StoredValue::new(sender))
    }

    /// It is sent whether or not the result is awaited, which ends when the command is settled.
    pub fn send(self, command: Command) -> oneshot::Receiver<()> {
        let (answered, answer) = oneshot::channel();
        self.0.read_value().unbounded_send((command, answered)).ok();
        answer
    }
}

const fn stands_alone(command: &Command) -> bool {
    match command {
        Command::Act { action, .. } => matches!(action, Action::Resign | Action::Abort),
        _ => true,
    }
}

/// Repeating is safe: a command names the revision that it is for, or has no effect twice.
async fn deliver(game: GameId, command: Command) -> app::Result<()> {
    let mut is_repeat = false;
    loop {
        match select(pin!(calls::play::command(game, command)), pin!(sleep(PATIENCE))).await {
            // An earlier copy got through, and only its answer was lost.
            Either::Left((Err(Error::Refused(Refusal::Stale)), _)) if is_repeat => return Ok(()),
            Either::Left((Err(Error::Unreachable), _)) | Either::Right(_) => sleep(RETRY).await,
            Either::Left((answer, _)) => return answer,
        }
        is_repeat = true;
    }
}
