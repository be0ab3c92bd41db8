//! Who the visitor is and what this server can do, for every page.

use app::play::{Overview, Player};
use app::policy::{ClubSettings, Standing};
use app::{Bot, Person, Persona, calls};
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

    pub fn is_regular(self) -> bool {
        self.with(|overview| overview.is_regular).unwrap_or(false)
    }

    pub fn has_engine_help(self) -> bool {
        self.club().engine_help || self.standing().is_organiser
    }

    pub fn lacks_stockfish(self) -> bool {
        self.with(|overview| !overview.has_stockfish).unwrap_or(false)
    }

    pub fn has_nets(self) -> bool {
        self.with(|overview| !overview.nets.is_empty()).unwrap_or(false)
    }

    pub fn personas(self) -> Vec<Persona> {
        let playable =
            |it: &Overview| Persona::all().filter(|one| it.nets.contains(&one.net())).collect();
        self.with(playable).unwrap_or_default()
    }

    /// The persona nearest to the visitor's strength, unless that is well beyond them all.
    pub fn suggested_bot(self, variant: Variant) -> Option<Bot> {
        const REACH: u16 = 150;
        let (strength, level) = self.with(|it| it.strength.zip(it.suggested_level))??;
        let persona = Bot::nearest(strength.points, self.personas().into_iter().map(Bot::Persona))
            .filter(|bot| {
                variant == Variant::Standard && bot.rating().abs_diff(strength.points) <= REACH
            });
        persona.or(Some(level.into())).filter(|_| !variant.has_drops())
    }

    /// What this visitor calls a player. With drops, the built-in engine plays every level.
    pub fn name_in(self, variant: Variant, player: &Player) -> String {
        match player {
            // Four names share a phone's screen.
            Player::Bot(Bot::Level(level)) if variant == Variant::Bughouse => {
                t().club.bot_of_four(*level)
            }
            Player::Bot(Bot::Level(level)) if variant.has_drops() => t().club.built_in_bot(*level),
            Player::Bot(bot) => t().game.bot(*bot),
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
