//! Who the visitor is and what this server can do, for every page.

use app::play::{Overview, Player};
use app::{Level, Person, PersonId, Result, calls};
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

    pub fn me(self) -> Option<Person> {
        self.with(|overview| overview.me.clone())
    }

    pub fn is_me(self, person: PersonId) -> bool {
        self.with(|overview| overview.me.id == person).unwrap_or(false)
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
            Player::Person(person) => match self.me().filter(|me| me.id == person.id) {
                Some(Person { name: None, .. }) => t().game.you.to_owned(),
                me => name(me.as_ref().unwrap_or(person)),
            },
        }
    }
}

/// What others call a person.
pub fn name(person: &Person) -> String {
    person.name.as_ref().map_or_else(|| t().game.guest(person.id.0), ToString::to_string)
}
