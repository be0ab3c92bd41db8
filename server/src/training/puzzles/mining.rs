//! Finding puzzles in the games that were played here.

use std::collections::HashSet;
use std::sync::Arc;

use app::calls::puzzles::MinePuzzles;
use app::review::GameRef;
use app::training::Theme;
use app::{GameId, PersonId, Result};
use puzzles::Miner;
use rules::Variant;
use rusqlite::{Connection, params};

use crate::database::column::Text;
use crate::reviews::faults;
use crate::training::Trainer;

/// Each takes an engine some seconds, when nothing else needs it.
const GAMES_AT_ONCE: usize = 50;

fn game_ids<All: FromIterator<GameId>>(db: &Connection, sql: &str) -> rusqlite::Result<All> {
    db.prepare_cached(sql)?.query_map([], |row| row.get(0).map(|Text(id)| id))?.collect()
}

impl Trainer {
    /// Latest first.
    pub(super) async fn unmined(&self) -> Result<Vec<GameId>> {
        let finished = "SELECT id FROM game WHERE variant = 'standard' AND result <> '*' ORDER BY rowid DESC LIMIT 5000";
        let mined: HashSet<_> =
            self.database().read(|db| game_ids(db, "SELECT game_id FROM mined_game")).await?;
        let mut games: Vec<_> = self.resources.database.read(|db| game_ids(db, finished)).await?;
        games.retain(|game| !mined.contains(game));
        Ok(games)
    }

    pub(super) async fn mine(self: Arc<Self>, caller: PersonId, _: MinePuzzles) -> Result<()> {
        self.reviews.admit(caller, Variant::Standard)?;
        let games = self.unmined().await?;
        if let Ok(turn) = Arc::clone(&self.mining).try_acquire_owned() {
            tokio::spawn(async move {
                for game in games.into_iter().take(GAMES_AT_ONCE) {
                    self.mine_game(game).await.inspect_err(|cause| {
                        tracing::warn!("The search for puzzles has stopped: {cause}")
                    })?;
                }
                drop(turn);
                Result::<()>::Ok(())
            });
        }
        Ok(())
    }

    async fn mine_game(&self, game: GameId) -> Result<()> {
        let found = match self.reviews.load(GameRef::Played(game)).await {
            Ok(loaded) => Miner::new(self.resources.pool.clone())
                .mine(&loaded.line)
                .await
                .map_err(faults::of_engine)?,
            Err(app::Error::Review(_)) => Vec::new(),
            Err(other) => return Err(other),
        };
        let write = self.database().write(move |db| {
            for puzzle in found {
                let insert =
                    "INSERT OR IGNORE INTO club_puzzle (task, rating, themes) VALUES (?, ?, ?)";
                db.execute(
                    insert,
                    params![Text(puzzle.task), puzzle.rating, Theme::bits(&puzzle.themes)],
                )?;
            }
            db.execute("INSERT OR IGNORE INTO mined_game VALUES (?)", [Text(game)]).map(drop)
        });
        write.await
    }
}
