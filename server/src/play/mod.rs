//! Games played here: one task for each live game, and the service in front of them.

mod archive;
mod bot;
pub mod courtesy;
mod pgn;
mod registry;
mod setup;
mod table;
mod task;

use std::sync::Arc;

use app::play::{Command, GameList, GameSummary, NewGame, Overview, Snapshot, suggest_level};
use app::services::PlayService;
use app::{Error, GameId, Level, PersonId, Result};
use async_trait::async_trait;
use engine::Bots;
use rules::game::{Revision, Seat};
use rules::{Position, UciMove};

pub use pgn::PgnFile;
pub use task::Feed;

use crate::reviews::Reviews;
use crate::services::Parts;
use crate::store::games::{self, Duty};
use crate::store::{Store, history, people};
use crate::time;
use archive::Archive;
use registry::Registry;
use table::Table;
use task::{Facilities, Request};

/// How many unfinished games the home page offers.
const UNFINISHED_SHOWN: u32 = 4;

pub struct Play {
    store: Store,
    bots: Bots,
    archive: Archive,
    live: Registry,
}

impl Play {
    /// Picks up what the last run left: running clocks, bots to move and games to archive.
    pub async fn start(parts: &Parts, reviews: Arc<Reviews>) -> Result<Self> {
        let (store, bots) = (parts.store.clone(), Bots::with_pool(parts.pool.clone()));
        let archive = Archive::start(parts, reviews);
        let with =
            Facilities { store: store.clone(), bots: bots.clone(), archive: archive.clone() };
        let live = Registry::new(with);
        for id in store.read(|db| games::with_duty(db, Duty::Play)).await? {
            live.wake(id);
        }
        Ok(Self { store, bots, archive, live })
    }

    pub async fn watch(&self, id: GameId) -> Result<(Snapshot, Feed)> {
        self.live.ask(id, Request::Watch).await
    }

    pub async fn pgn(&self, id: GameId) -> Result<PgnFile> {
        let stored = self.store.read(move |db| games::load(db, id)).await?;
        PgnFile::of(stored.ok_or(Error::NoSuchGame)?)
    }

    pub async fn shutdown(&self) {
        self.live.shutdown().await;
        tokio::join!(self.archive.finish(), self.bots.shutdown());
    }
}

#[async_trait]
impl PlayService for Play {
    async fn overview(&self, caller: PersonId) -> Result<Overview> {
        let read = self.store.read(move |db| {
            let results = history::results_against_bots(db, caller, &Position::default().fen())?;
            Ok((
                people::get(db, caller)?,
                results,
                history::unfinished(db, caller, UNFINISHED_SHOWN)?,
            ))
        });
        let (me, results, unfinished) = read.await?;
        let has_stockfish = self.bots.has_stockfish();
        let strongest = if has_stockfish { Level::STRONGEST } else { Level::STRONGEST_BUILT_IN };
        let suggested_level = suggest_level(&results).map(|level| level.min(strongest));
        Ok(Overview { me, has_stockfish, suggested_level, unfinished: summaries(unfinished)? })
    }

    async fn history(&self, caller: PersonId, page: u32) -> Result<GameList> {
        let (limit, offset) = (GameList::PAGE_SIZE, page.saturating_mul(GameList::PAGE_SIZE));
        let read = self.store.read(move |db| {
            Ok((history::page(db, caller, limit, offset)?, history::count(db, caller)?))
        });
        let (games, total) = read.await?;
        Ok(GameList { games: summaries(games)?, total })
    }

    async fn create(&self, caller: PersonId, setup: NewGame) -> Result<GameId> {
        let host = self.store.read(move |db| people::get(db, caller)).await?;
        let (table, now) = (setup::table(&host, setup, self.bots.has_stockfish())?, time::now());
        let (id, duty) = (table.info().id, table.duty(now));
        self.store
            .write(move |db| games::create(db, table.info(), &table.state(now), duty))
            .await?;
        self.live.wake(id);
        Ok(id)
    }

    async fn snapshot(&self, game: GameId) -> Result<Snapshot> {
        Ok(self.watch(game).await?.0)
    }

    async fn command(&self, caller: PersonId, game: GameId, command: Command) -> Result<()> {
        self.live.ask(game, |reply| Request::Command { caller, command, reply }).await
    }

    async fn hint(
        &self,
        caller: PersonId,
        game: GameId,
        seat: Seat,
        revision: Revision,
    ) -> Result<UciMove> {
        let line =
            self.live.ask(game, |reply| Request::Hint { caller, seat, revision, reply }).await?;
        let best = self.bots.hint(&line).await.map_err(|cause| Error::Engine(cause.to_string()))?;
        Ok(line.position().uci(best))
    }
}

fn summaries(games: Vec<Snapshot>) -> Result<Vec<GameSummary>> {
    let summary = |stored| {
        let table = Table::restore(stored, time::now())?;
        let board = table.game().board(Seat::first_board(rules::Color::White))?;
        Ok(GameSummary {
            info: table.info().clone(),
            ending: table.game().ending(),
            plies: board.records().len(),
            fen: board.line().position().fen(),
            last_move: board.records().last().map(|record| record.uci),
        })
    };
    games.into_iter().map(summary).collect()
}
