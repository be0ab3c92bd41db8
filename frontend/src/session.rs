//! Who the visitor is and what this server can do, for every page.

use app::play::{Overview, Player};
use app::{Level, Result, calls};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::text::t;

#[derive(Clone, Copy)]
pub struct Session(RwSignal<Option<Result<Overview>>>);

impl Session {
    pub fn provide() {
        let session = Self(RwSignal::new(None));
        session.refresh();
        provide_context(session);
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn refresh(self) {
        spawn_local(async move {
            let overview = calls::play::overview().await;
            // What was known stays good while the server is away.
            if overview.is_ok() || self.0.with_untracked(|known| !matches!(known, Some(Ok(_)))) {
                self.0.set(Some(overview));
            }
        });
    }

    pub fn with<T>(self, read: impl FnOnce(&Overview) -> T) -> Option<T> {
        self.0.with(|overview| overview.as_ref()?.as_ref().ok().map(read))
    }

    pub fn lacks_stockfish(self) -> bool {
        self.with(|overview| !overview.has_stockfish).unwrap_or(false)
    }

    pub fn suggested_level(self) -> Option<Level> {
        self.with(|overview| overview.suggested_level).flatten()
    }

    /// What this visitor calls a player.
    pub fn name_of(self, player: &Player) -> String {
        match player {
            Player::Bot(level) => t().game.bot(*level),
            Player::Person(person) => {
                match self.with(|overview| overview.me.clone()).filter(|me| me.id == person.id) {
                    Some(me) => {
                        me.name.map_or_else(|| t().game.you.to_owned(), |name| name.to_string())
                    }
                    None => person
                        .name
                        .as_ref()
                        .map_or_else(|| t().game.guest(person.id.0), ToString::to_string),
                }
            }
        }
    }
}
