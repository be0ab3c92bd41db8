//! What the server tells a page about the people around a game.

use app::GameId;
use app::socket::ServerMessage;
use leptos::prelude::*;
use model::live::{Attendance, ChatLog, ChatMemory};
use rules::game::{Seat, Signal as Message};

use crate::browser;

const KEY: &str = "rookery.chat";

#[derive(Clone, Copy)]
pub struct Company {
    pub game: GameId,
    pub attendance: RwSignal<Attendance>,
    pub log: RwSignal<ChatLog>,
    /// Where the chat has no column of its own, whether it is drawn over the page.
    pub chat_open: RwSignal<bool>,
    pub memory: RwSignal<ChatMemory>,
    /// The last message within the viewer's team in a match, with its sender.
    pub teamwork: RwSignal<Option<(Seat, Message)>>,
}

impl Company {
    pub fn new(game: GameId) -> Self {
        Self {
            game,
            attendance: RwSignal::default(),
            log: RwSignal::default(),
            chat_open: RwSignal::new(false),
            memory: RwSignal::new(browser::load(KEY)),
            teamwork: RwSignal::new(None),
        }
    }

    pub fn receive(self, message: ServerMessage) {
        match message {
            ServerMessage::Presence { presence, .. } => {
                self.attendance.set(Attendance { presence, heard_at: browser::now() });
            }
            ServerMessage::Chat { lines, .. } => self.log.write().hear(lines),
            ServerMessage::Signal { from, signal, .. } => self.teamwork.set(Some((from, signal))),
            _ => {}
        }
    }

    /// Another viewer may be in another circle.
    pub fn forget(self) {
        self.log.set(ChatLog::default());
    }

    /// Changes what is remembered, on top of what other tabs have stored.
    pub fn remember(self, change: impl FnOnce(&mut ChatMemory)) {
        let mut memory = browser::load(KEY);
        change(&mut memory);
        browser::save(KEY, &memory);
        self.memory.set(memory);
    }
}
