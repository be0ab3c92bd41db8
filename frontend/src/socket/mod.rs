//! The WebSocket that every page keeps open. It asks for a fresh snapshot each time it connects.

pub mod feed;
mod wire;

use std::cell::Cell;

use app::GameId;
use app::club::News;
use app::socket::{ClientMessage, PATH, ServerMessage};
use leptos::ev;
use leptos::prelude::*;

use crate::browser;
use wire::{Party, Wire};

#[derive(Clone, Copy)]
pub struct Socket {
    /// False from a lost connection until the server is heard again.
    pub online: RwSignal<bool>,
    pub news: Bulletin,
    watcher: Watcher,
    wire: Wire,
}

/// What the server says unasked. Both triggers also fire on each new connection.
#[derive(Clone, Copy)]
pub struct Bulletin {
    pub lobby: Trigger,
    pub inbox: Trigger,
    /// The last game that began, or challenge that was turned down.
    pub event: RwSignal<Option<News>>,
}

type Watcher = StoredValue<Option<(GameId, Callback<ServerMessage>)>>;

impl Socket {
    pub fn provide() {
        let (online, watcher) = (RwSignal::new(true), StoredValue::new(None));
        let news =
            Bulletin { lobby: Trigger::new(), inbox: Trigger::new(), event: RwSignal::new(None) };
        let wire =
            Wire::open(PATH, Box::new(Page { connected: Cell::new(false), online, news, watcher }));
        // The page's own clock stops while a device sleeps.
        browser::listen(ev::visibilitychange, move |_| wire.nudge());
        provide_context(Self { online, news, watcher, wire });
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
        self.wire.nudge();
    }
}

struct Page {
    connected: Cell<bool>,
    online: RwSignal<bool>,
    news: Bulletin,
    watcher: Watcher,
}

impl Party for Page {
    fn wish(&self) -> Option<String> {
        let watched = self.watcher.get_value().map(|(game, _)| game);
        serde_json::to_string(&watched.map_or(ClientMessage::Unwatch, ClientMessage::Watch)).ok()
    }

    fn hear(&self, json: &str) {
        let Some(message) = app::json::from_str::<ServerMessage>(json) else { return };
        // Whatever happened before this connection has to be asked for.
        if !self.connected.replace(true) {
            self.online.set(true);
            self.news.lobby.notify();
            self.news.inbox.notify();
        }
        match message {
            ServerMessage::News(News::Lobby) => self.news.lobby.notify(),
            ServerMessage::News(News::Inbox) => self.news.inbox.notify(),
            ServerMessage::News(event) => {
                self.news.event.set(Some(event));
                self.news.inbox.notify();
            }
            _ => {}
        }
        let about = message.game();
        if let Some((_, receive)) =
            self.watcher.get_value().filter(|(game, _)| Some(*game) == about)
        {
            receive.try_run(message);
        }
    }

    fn lost(&self) {
        self.connected.set(false);
        self.online.set(false);
    }
}
