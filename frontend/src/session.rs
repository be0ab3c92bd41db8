//! Who the visitor is and what this server can do, for every page.

use app::play::{Overview, Player};
use app::policy::{ClubSettings, Standing};
use app::{Level, Person, calls};
use leptos::prelude::*;
use leptos::task::spawn_local;
use rules::Variant;

use crate::text::{name, t};
use crate::ui::AnswerOrder;

#[derive(Clone, Copy)]
pub struct Session {
    overview: RwSignal<Option<Overview>>,
    me: Memo<Option<Person>>,
    order: AnswerOrder,
}

impl Session {
    pub fn provide() {
        let overview = RwSignal::new(None::<Overview>);
        let me = Memo::new(move |_| overview.read().as_ref().map(|overview| overview.me.clone()));
        let session = Self { overview, me, order: AnswerOrder::default() };
        session.refresh();
        provide_context(session);
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// What was known stays good while the server is away.
    pub fn refresh(self) {
        let is_news = self.order.ask();
        spawn_local(async move {
            if let Ok(overview) = calls::play::overview().await
                && is_news()
            {
                self.overview.set(Some(overview));
            }
        });
    }

    pub fn with<T>(self, read: impl FnOnce(&Overview) -> T) -> Option<T> {
        self.overview.read().as_ref().map(read)
    }

    pub fn me(self) -> Option<Person> {
        self.me.get()
    }

    pub fn standing(self) -> Standing {
        self.with(|overview| overview.standing).unwrap_or_default()
    }

    pub fn club(self) -> ClubSettings {
        self.with(|overview| overview.club.clone()).unwrap_or_default()
    }

    pub fn has_engine_help(self) -> bool {
        self.club().engine_help || self.standing().is_organiser
    }

    pub fn lacks_stockfish(self) -> bool {
        self.with(|overview| !overview.has_stockfish).unwrap_or(false)
    }

    pub fn suggested_level(self) -> Option<Level> {
        self.with(|overview| overview.suggested_level).flatten()
    }

    /// What this visitor calls a player. With drops, the built-in engine plays every level.
    pub fn name_in(self, variant: Variant, player: &Player) -> String {
        match player {
            // Four names share a phone's screen.
            Player::Bot(level) if variant == Variant::Bughouse => t().club.bot_of_four(*level),
            Player::Bot(level) if variant.has_drops() => t().club.built_in_bot(*level),
            Player::Bot(level) => t().game.bot(*level),
            Player::Person(person) => self.name_of(person),
        }
    }

    pub fn name_of(self, person: &Person) -> String {
        match self.me().filter(|me| me.id == person.id) {
            Some(Person { name: None, .. }) => t().game.you.to_owned(),
            me => name(me.as_ref().unwrap_or(person)),
        }
    }
}
