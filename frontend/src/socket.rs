//! The page's one WebSocket. It reconnects by itself, and asks for a fresh snapshot each time.

use std::pin::pin;
use std::time::Duration;

use app::GameId;
use app::socket::{ClientMessage, HEARTBEAT, PATH, ServerMessage};
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures::future::{Either, select};
use futures::{SinkExt, StreamExt};
use gloo_net::websocket::Message;
use gloo_net::websocket::futures::WebSocket;
use gloo_timers::future::sleep;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::browser;

const FIRST_RETRY: Duration = Duration::from_millis(200);
const LONGEST_RETRY: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub struct Socket {
    /// False from a lost connection until the server is heard again.
    pub online: RwSignal<bool>,
    watcher: StoredValue<Option<(GameId, Callback<ServerMessage>)>>,
    /// Asks the connection to tell the server again what is watched.
    nudge: StoredValue<UnboundedSender<()>>,
}

impl Socket {
    pub fn provide() {
        let (nudge, nudges) = unbounded();
        let socket = Self {
            online: RwSignal::new(true),
            watcher: StoredValue::new(None),
            nudge: StoredValue::new(nudge),
        };
        spawn_local(socket.keep_connected(nudges));
        // The page's own clock stops while a device sleeps.
        browser::listen(ev::visibilitychange, move |_| socket.resync());
        provide_context(socket);
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Follows a game for as long as the calling component lives.
    pub fn watch(self, game: GameId, receive: Callback<ServerMessage>) {
        self.watcher.set_value(Some((game, receive)));
        self.resync();
        on_cleanup(move || {
            self.watcher
                .update_value(|watcher| _ = watcher.take_if(|(watched, _)| *watched == game));
            self.resync();
        });
    }

    pub fn resync(self) {
        self.nudge.with_value(|nudge| nudge.unbounded_send(()).ok());
    }

    async fn keep_connected(self, mut nudges: UnboundedReceiver<()>) {
        let mut retry = FIRST_RETRY;
        loop {
            self.converse(&mut nudges).await;
            retry = if self.online.get_untracked() {
                FIRST_RETRY
            } else {
                (retry * 2).min(LONGEST_RETRY)
            };
            self.online.set(false);
            sleep(retry).await;
            self.resync();
        }
    }

    /// Returns when the connection fails or falls silent.
    async fn converse(self, nudges: &mut UnboundedReceiver<()>) -> Option<()> {
        let origin = location().origin().ok()?;
        let mut wire =
            WebSocket::open(&format!("{}{PATH}", origin.replacen("http", "ws", 1))).ok()?;
        loop {
            let silence = pin!(sleep(HEARTBEAT * 5 / 2));
            let heard = match select(select(wire.next(), nudges.next()), silence).await {
                Either::Left((Either::Left((incoming, _)), _)) => Some(incoming?.ok()?),
                Either::Left((Either::Right(_), _)) => None,
                Either::Right(_) => return None,
            };
            match heard {
                Some(Message::Text(json)) => self.deliver(serde_json::from_str(&json).ok()?),
                Some(Message::Bytes(_)) => {}
                None => {
                    while nudges.try_recv().is_ok() {}
                    let watched = self.watcher.get_value().map(|(game, _)| game);
                    let request = watched.map_or(ClientMessage::Unwatch, ClientMessage::Watch);
                    wire.send(Message::Text(serde_json::to_string(&request).ok()?)).await.ok()?;
                }
            }
        }
    }

    fn deliver(self, message: ServerMessage) {
        if !self.online.get_untracked() {
            self.online.set(true);
        }
        let about = match &message {
            ServerMessage::Snapshot { snapshot, .. } => Some(snapshot.info.id),
            ServerMessage::Change { game, .. } => Some(*game),
            ServerMessage::Failed { game, .. } => *game,
            ServerMessage::Heartbeat => None,
        };
        if let Some((_, receive)) =
            self.watcher.get_value().filter(|(game, _)| Some(*game) == about)
        {
            receive.try_run(message);
        }
    }
}
