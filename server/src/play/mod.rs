//! Games played here: one task for each live game, and the service in front of them.

mod attendance;
mod audience;
mod bot;
pub mod chat;
mod commit;
pub mod engine_ban;
mod events;
pub mod games;
pub mod history;
mod live;
mod opponents;
pub mod pgn;
pub mod records;
mod registry;
mod request;
mod routes;
pub mod setup;
mod socket;
pub mod strength;
mod task;
#[cfg(test)]
pub mod testing;

use std::sync::Arc;

use app::play::ChatLine;
use app::{GameId, PersonId, Result};
use engine::Bots;

pub use events::{Ended, GameListener, GameListeners};
pub use live::Ruling;
pub use pgn::PgnFile;
pub use routes::routes;

use crate::database::Database;
use crate::limits::Limits;
use crate::notifier::Notifier;
use crate::policy::Policy;
use crate::resources::Resources;
use audience::Admitted;
use games::Duty;
use opponents::Opponents;
use registry::Registry;
use request::Request;
use setup::{Begun, Starter};
use task::Facilities;

pub struct Play {
    database: Database,
    limits: Arc<Limits>,
    notifier: Notifier,
    opponents: Opponents,
    listeners: GameListeners,
    registry: Registry,
    policy: Policy,
}

impl Play {
    /// Picks up what the last run left: games to adjourn and bots to move.
    pub async fn start(resources: &Resources, listeners: GameListeners) -> Result<Self> {
        let with = Facilities {
            database: resources.database.clone(),
            opponents: Opponents::new(Bots::new(resources.pool.clone(), resources.nets.clone())),
            listeners,
            notifier: resources.notifier.clone(),
        };
        let registry = Registry::new(with.clone());
        let Facilities { database, opponents, listeners, notifier } = with;
        for id in database.read(|db| games::with_duty(db, Duty::Play)).await? {
            registry.pick_up(id);
        }
        let limits = Arc::clone(&resources.limits);
        Ok(Self {
            database,
            limits,
            notifier,
            opponents,
            listeners,
            registry,
            policy: resources.policy.clone(),
        })
    }

    pub fn starter(&self) -> Starter {
        Starter { engines: self.opponents.engines(), listeners: self.listeners.clone() }
    }

    /// Sets a game going that [`setup::Draft::start`] has stored.
    pub fn begun(&self, game: Begun) {
        self.registry.begun(game);
    }

    /// The game, what this viewer has heard said at it, and all that follows.
    async fn watch(&self, viewer: PersonId, id: GameId) -> Result<(Admitted, Vec<ChatLine>)> {
        let admitted = self.registry.ask(id, |reply| Request::Watch { viewer, reply }).await?;
        let circle = admitted.feed.circle();
        let lines = match admitted.snapshot.info.is_between_people() {
            true => self.database.read(move |db| chat::lines(db, id, circle)).await?,
            false => Vec::new(),
        };
        Ok((admitted, lines))
    }

    /// Makes the live games of a person follow what the database now says of their people.
    pub async fn refresh(&self, person: PersonId) -> Result<()> {
        for id in self.database.read(move |db| history::ids(db, person)).await? {
            self.refresh_game(id).await?;
        }
        Ok(())
    }

    /// Starts a game's viewers again from what is stored.
    pub async fn refresh_game(&self, id: GameId) -> Result<()> {
        if self.registry.is_live(id) {
            self.registry.ask(id, Request::Refresh).await
        } else {
            Ok(())
        }
    }

    /// Says whether it changed anything.
    pub async fn rule(&self, id: GameId, ruling: Ruling) -> Result<bool> {
        self.registry.ask(id, |reply| Request::Rule(ruling, reply)).await
    }

    /// Ends every game of someone who has left the club.
    pub async fn withdraw(&self, person: PersonId) -> Result<()> {
        for id in self.database.read(move |db| history::running(db, person)).await? {
            self.registry.ask(id, |reply| Request::Withdraw { person, reply }).await?;
        }
        Ok(())
    }

    pub async fn shutdown(&self) {
        self.registry.shutdown().await;
        self.opponents.shutdown().await;
    }
}
