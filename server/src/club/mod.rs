//! Meeting people: open tables, the lobby and friends.

mod lobby;
mod seating;
mod share;
mod tables;

use std::net::SocketAddr;
use std::sync::Arc;

use app::club::{ClubFault, Friendship, Inbox, Invitee, Lobby, NewTable, News, Share, TableState};
use app::play::Terms;
use app::services::ClubService;
use app::{GameId, PersonId, Result};
use async_trait::async_trait;

use crate::limits::{Activity, Limits};
use crate::play::Play;
use crate::services::Parts;
use crate::store::{Abort, Store, chat, friends, games};
use crate::switchboard::Switchboard;
use tables::{Aftermath, Change};

const MAX_FRIENDS: u32 = 500;

pub struct Club {
    store: Store,
    limits: Arc<Limits>,
    switchboard: Switchboard,
    play: Arc<Play>,
    listening_on: SocketAddr,
}

impl Club {
    pub fn new(parts: &Parts, play: Arc<Play>) -> Self {
        Self {
            store: parts.store.clone(),
            limits: Arc::clone(&parts.limits),
            switchboard: parts.switchboard.clone(),
            play,
            listening_on: parts.listening_on,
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
        let write = self.store.write(move |db| {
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
        let (store, play) = (self.store.clone(), Arc::clone(&self.play));
        let switchboard = self.switchboard.clone();
        // In a task of its own, so that the others are told even if the caller hangs up.
        let change = tokio::spawn(async move {
            let has_stockfish = play.has_stockfish();
            let write = store.try_write(move |db| {
                let mut change = Change::begin(db, has_stockfish)?;
                Ok((work(&mut change)?, change.aftermath))
            });
            let (value, Aftermath { news, begun }) = write.await?;
            news.into_iter().for_each(|(person, news)| switchboard.tell([person], news));
            if let Some(game) = begun {
                play.begun(game);
            }
            switchboard.lobby_changed();
            Ok(value)
        });
        change.await.unwrap_or(Err(app::Error::Unreachable))
    }

    fn tell(&self, people: impl IntoIterator<Item = PersonId>) {
        self.switchboard.tell(people, News::Inbox);
        self.switchboard.lobby_changed();
    }
}

#[async_trait]
impl ClubService for Club {
    async fn lobby(&self, caller: PersonId) -> Result<Lobby> {
        let present = self.switchboard.present();
        self.store.read(move |db| lobby::lobby(db, caller, &present)).await
    }

    async fn inbox(&self, caller: PersonId) -> Result<Inbox> {
        self.store.read(move |db| lobby::inbox(db, caller)).await
    }

    async fn table(&self, id: GameId) -> Result<TableState> {
        let mut state = self.store.try_read(move |db| tables::state(db, id)).await?;
        if let TableState::Open(table) = &mut state
            && table.is_match()
        {
            let is_away =
                |&person: &PersonId| table.seats(person) && !self.switchboard.is_here(person);
            table.away = table.people().filter(is_away).collect();
        }
        Ok(state)
    }

    async fn open_table(&self, caller: PersonId, table: NewTable) -> Result<GameId> {
        self.limits.check(Activity::Challenge, caller)?;
        self.at_tables(move |tables| tables.open(caller, table)).await
    }

    async fn change_table(&self, caller: PersonId, id: GameId, table: NewTable) -> Result<()> {
        self.limits.check(Activity::Challenge, caller)?;
        self.at_tables(move |tables| tables.change(caller, id, table)).await
    }

    async fn join(
        &self,
        caller: PersonId,
        id: GameId,
        place: Option<usize>,
        revision: Option<u32>,
    ) -> Result<TableState> {
        self.limits.check(Activity::GameCreation, caller)?;
        self.at_tables(move |tables| tables.join(caller, id, place, revision)).await
    }

    async fn assign_seat(
        &self,
        caller: PersonId,
        id: GameId,
        place: usize,
        to: Invitee,
    ) -> Result<()> {
        self.limits.check(Activity::Challenge, caller)?;
        self.at_tables(move |tables| tables.assign(caller, id, place, to)).await
    }

    async fn start(&self, caller: PersonId, id: GameId) -> Result<()> {
        self.at_tables(move |tables| tables.start(caller, id)).await
    }

    async fn leave(&self, caller: PersonId, id: GameId) -> Result<()> {
        self.at_tables(move |tables| tables.leave(caller, id)).await
    }

    async fn pair(&self, caller: PersonId, terms: Terms) -> Result<GameId> {
        self.limits.check(Activity::GameCreation, caller)?;
        let switchboard = self.switchboard.clone();
        self.at_tables(move |tables| tables.pair(caller, terms, &switchboard)).await
    }

    async fn friendship(&self, caller: PersonId, other: PersonId) -> Result<Option<Friendship>> {
        Ok(self.store.read(move |db| friends::of(db, caller)).await?.remove(&other))
    }

    async fn befriend(&self, caller: PersonId, other: PersonId) -> Result<()> {
        self.limits.check(Activity::Challenge, caller)?;
        let write = self.store.try_write(move |db| {
            if seating::person(db, other)?.id == caller {
                return Err(ClubFault::NoSuchPerson.into());
            }
            let asked =
                friends::of(db, caller)?.into_values().filter(|&how| how != Friendship::Asking);
            if asked.count() >= MAX_FRIENDS as usize {
                return Err(ClubFault::TooManyFriends { limit: MAX_FRIENDS }.into());
            }
            Ok(friends::ask(db, caller, other)?)
        });
        write.await.map(|()| self.tell([caller, other]))
    }

    async fn unfriend(&self, caller: PersonId, other: PersonId) -> Result<()> {
        self.store
            .write(move |db| friends::part(db, caller, other))
            .await
            .map(|()| self.tell([caller, other]))
    }

    fn share(&self, origin: &str, path: &str) -> Result<Option<Share>> {
        share::share(self.listening_on, origin, path)
    }
}
