//! Games played here: one task for each live game, and the service in front of them.

mod archive;
mod attendance;
mod audience;
mod bot;
mod commit;
pub mod courtesy;
mod opponents;
mod pgn;
mod registry;
mod request;
pub mod setup;
mod table;
mod task;
#[cfg(test)]
pub mod testing;

use std::sync::Arc;

use app::play::{
    ChatLine, ChatText, Command, GameList, NewGame, Overview, Snapshot, suggest_level,
};
use app::services::PlayService;
use app::{Error, GameId, Level, PersonId, Result};
use async_trait::async_trait;
use engine::Bots;
use rules::game::{Revision, Seat};
use rules::{Position, UciMove};

pub use audience::{Admitted, Feed};
pub use pgn::PgnFile;

use crate::limits::{Activity, Limits};
use crate::reviews::Reviews;
use crate::services::Parts;
use crate::store::games::{self, Duty};
use crate::store::{Store, chat, history, people};
use archive::Archive;
use opponents::Opponents;
use registry::Registry;
use request::Request;
use setup::{Begun, Draft};
use task::Facilities;

/// How many unfinished games the home page offers: against people, and others.
const SHOWN_WITH_PEOPLE: u32 = 60;
const SHOWN_ALONE: u32 = 4;

pub struct Play {
    store: Store,
    limits: Arc<Limits>,
    opponents: Opponents,
    archive: Archive,
    live: Registry,
}

impl Play {
    /// Picks up what the last run left: games to adjourn, bots to move and games to archive.
    pub async fn start(parts: &Parts, reviews: Arc<Reviews>) -> Result<Self> {
        let with = Facilities {
            store: parts.store.clone(),
            opponents: Opponents::new(Bots::with_pool(parts.pool.clone())),
            archive: Archive::start(parts, reviews),
            switchboard: parts.switchboard.clone(),
        };
        let live = Registry::new(with.clone());
        let Facilities { store, opponents, archive, .. } = with;
        for id in store.read(|db| games::with_duty(db, Duty::Play)).await? {
            live.pick_up(id);
        }
        Ok(Self { store, limits: Arc::clone(&parts.limits), opponents, archive, live })
    }

    pub fn has_stockfish(&self) -> bool {
        self.opponents.has_stockfish()
    }

    /// Sets a game going that [`Draft::start`] has stored.
    pub fn begun(&self, game: Begun) {
        self.live.begun(game);
    }

    /// The game, what this viewer has heard said at it, and all that follows.
    pub async fn watch(&self, viewer: PersonId, id: GameId) -> Result<(Admitted, Vec<ChatLine>)> {
        let admitted = self.live.ask(id, |reply| Request::Watch { viewer, reply }).await?;
        let circle = admitted.feed.circle();
        let lines = match admitted.snapshot.info.is_between_people() {
            true => self.store.read(move |db| chat::lines(db, id, circle)).await?,
            false => Vec::new(),
        };
        Ok((admitted, lines))
    }

    pub async fn pgn(&self, id: GameId) -> Result<PgnFile> {
        let stored = self.store.read(move |db| games::load(db, id)).await?;
        PgnFile::of(stored.ok_or(Error::NoSuchGame)?)
    }

    /// Makes the live games of a person follow what the store now says of their people.
    pub async fn refresh(&self, person: PersonId) -> Result<()> {
        for id in self.store.read(move |db| history::ids(db, person)).await? {
            if self.live.is_live(id) {
                self.live.ask(id, Request::Refresh).await?;
            }
        }
        Ok(())
    }

    /// Ends every game of someone who has left the club.
    pub async fn withdraw(&self, person: PersonId) -> Result<()> {
        for id in self.store.read(move |db| history::running(db, person)).await? {
            self.live.ask(id, |reply| Request::Withdraw { person, reply }).await?;
        }
        Ok(())
    }

    pub async fn shutdown(&self) {
        self.live.shutdown().await;
        tokio::join!(self.archive.finish(), self.opponents.shutdown());
    }
}

#[async_trait]
impl PlayService for Play {
    async fn overview(&self, caller: PersonId) -> Result<Overview> {
        let read = self.store.read(move |db| {
            let results = history::results_against_bots(db, caller, &Position::default().fen())?;
            let mut unfinished = history::running_with_people(db, caller, SHOWN_WITH_PEOPLE)?;
            unfinished.extend(history::unfinished_alone(db, caller, SHOWN_ALONE)?);
            Ok((people::get(db, caller)?, results, unfinished))
        });
        let (me, results, unfinished) = read.await?;
        let has_stockfish = self.has_stockfish();
        let strongest = if has_stockfish { Level::STRONGEST } else { Level::STRONGEST_BUILT_IN };
        let suggested_level = suggest_level(&results).map(|level| level.min(strongest));
        Ok(Overview { me, has_stockfish, suggested_level, unfinished })
    }

    async fn history(&self, caller: PersonId, page: u32) -> Result<GameList> {
        let (limit, offset) = (GameList::PAGE_SIZE, page.saturating_mul(GameList::PAGE_SIZE));
        let read = self.store.read(move |db| {
            Ok(GameList {
                games: history::page(db, caller, limit, offset)?,
                total: history::count(db, caller)?,
            })
        });
        read.await
    }

    async fn create(&self, caller: PersonId, setup: NewGame) -> Result<GameId> {
        self.limits.check(Activity::GameCreation, caller)?;
        let has_stockfish = self.has_stockfish();
        let start = self.store.try_write(move |db| {
            Draft::requested(&people::get(db, caller)?, setup).start(db, has_stockfish)
        });
        let game = start.await?;
        let id = game.info.id;
        self.begun(game);
        Ok(id)
    }

    async fn snapshot(&self, game: GameId) -> Result<Snapshot> {
        self.live.ask(game, Request::Snapshot).await
    }

    async fn command(&self, caller: PersonId, game: GameId, command: Command) -> Result<()> {
        match command {
            Command::OfferRematch(_) => self.limits.check(Activity::GameCreation, caller)?,
            Command::Signal(_) => self.limits.check(Activity::Chat, caller)?,
            _ => {}
        }
        self.live.ask(game, |reply| Request::Command { caller, command, reply }).await
    }

    async fn say(&self, caller: PersonId, game: GameId, text: ChatText) -> Result<()> {
        self.limits.check(Activity::Chat, caller)?;
        self.live.ask(game, |reply| Request::Say { caller, text, reply }).await
    }

    async fn hint(
        &self,
        caller: PersonId,
        game: GameId,
        seat: Seat,
        revision: Revision,
    ) -> Result<UciMove> {
        self.limits.check(Activity::EngineWork, caller)?;
        let line =
            self.live.ask(game, |reply| Request::Hint { caller, seat, revision, reply }).await?;
        let share = self.opponents.for_person(caller);
        let (bots, _turn) = share.turn().await;
        let best = bots.hint(&line).await.map_err(|cause| Error::Engine(cause.to_string()))?;
        Ok(line.position().uci(best))
    }
}
