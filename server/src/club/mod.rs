//! Meeting people: open tables, the lobby and friends.

mod friends;
mod lobby;
mod routes;
mod seating;
mod table_changes;
mod tables;

use std::sync::Arc;

use app::club::News;
use app::{PersonId, Result};
use rusqlite::Connection;

pub use routes::routes;

use crate::database::{Abort, Database};
use crate::limits::Limits;
use crate::network::Network;
use crate::notifier::Notifier;
use crate::play::setup::Begun;
use crate::play::{GameListener, Play, chat, games};
use crate::policy::Policy;
use crate::resources::Resources;
use table_changes::{Aftermath, Change};

/// Withdraws the offers of a new game's players, so that none of them is paired into a second.
pub struct OfferWithdrawal;

impl GameListener for OfferWithdrawal {
    fn starting(&self, db: &Connection, game: &mut Begun) -> Result<(), Abort> {
        for person in game.info.people() {
            game.left_behind.extend(tables::withdraw_offers(db, person, game.info.started_at)?);
        }
        Ok(())
    }
}

pub struct Club {
    database: Database,
    limits: Arc<Limits>,
    notifier: Notifier,
    play: Arc<Play>,
    network: Network,
    policy: Policy,
}

impl Club {
    pub fn new(resources: &Resources, play: Arc<Play>) -> Self {
        Self {
            database: resources.database.clone(),
            limits: Arc::clone(&resources.limits),
            notifier: resources.notifier.clone(),
            play,
            network: resources.network.clone(),
            policy: resources.policy.clone(),
        }
    }

    /// Makes live games and lists follow a person's new name or account.
    pub async fn person_changed(&self, person: PersonId) -> Result<()> {
        self.tell([person]);
        self.play.refresh(person).await
    }

    /// Gives an heir the games, live ones too, and the friends of `from`. With no heir, their games
    /// against people are given up and their friends and chat removed. Repeating it does no harm.
    pub async fn hand_over(&self, from: PersonId, heir: Option<PersonId>) -> Result<()> {
        self.at_tables(move |tables| tables.hand_over(from, heir)).await?;
        if heir.is_none() {
            self.play.withdraw(from).await?;
        }
        let write = self.database.write(move |db| {
            friends::hand_over(db, from, heir)?;
            heir.map_or_else(|| chat::erase(db, from), |heir| games::hand_over(db, from, heir))
        });
        write.await?;
        self.person_changed(heir.unwrap_or(from)).await
    }

    async fn at_tables<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Change) -> Result<T, Abort> + Send + 'static,
    ) -> Result<T> {
        let (database, play) = (self.database.clone(), Arc::clone(&self.play));
        let notifier = self.notifier.clone();
        // In a task of its own, so that the others are told even if the caller hangs up.
        let change = tokio::spawn(async move {
            let starter = play.starter();
            let write = database.try_write(move |db| {
                let mut change = Change::begin(db, starter)?;
                Ok((work(&mut change)?, change.aftermath))
            });
            let (value, Aftermath { news, begun }) = write.await?;
            news.into_iter().for_each(|(person, news)| notifier.tell([person], news));
            if let Some(game) = begun {
                play.begun(game);
            }
            notifier.lobby_changed();
            Ok(value)
        });
        change.await.unwrap_or(Err(app::Error::Unreachable))
    }

    fn tell(&self, people: impl IntoIterator<Item = PersonId>) {
        self.notifier.tell(people, News::Inbox);
        self.notifier.lobby_changed();
    }
}
