//! Which games are on the wall, and how they stand.

use std::collections::HashSet;

use app::GameId;
use app::play::{GameState, Timestamp};
use app::wall::{MAX_GAMES, WallBoard, WallGame};
use rules::UciMove;
use rules::clock::Millis;
use rules::game::BoardStatus;
use rusqlite::{Connection, OptionalExtension, Result, params};

use crate::database::column::Text;
use crate::play::games;
use crate::time;

/// A game between people whose players have both gone stays this long after its last move.
const QUIET_MILLIS: i64 = 15 * 60_000;
const RESULT_SHOWN_MILLIS: i64 = 20_000;
/// So many of the latest games are looked at for a result that is still shown.
const RECENT: u32 = 500;

/// Each with the time at which its clocks were stored.
pub struct Games(Vec<(WallGame, Timestamp)>);

impl Games {
    /// In the order of their starts. `watched` are the games that a player has open.
    pub fn read(db: &Connection, watched: &HashSet<GameId>) -> Result<Self> {
        let now = time::timestamp().0;
        let mut query = db.prepare_cached(
            "SELECT id, fen, state, updated_at FROM (
                 SELECT rowid AS place, * FROM game WHERE result IS NULL
                     AND (between_people AND (updated_at > ?1 OR duty = 'play') OR id IN (SELECT value FROM json_each(?2)))
                 UNION ALL
                 SELECT rowid, * FROM game WHERE rowid > (SELECT max(rowid) FROM game) - ?3
                     AND result <> '*' AND between_people AND updated_at > ?4)
             ORDER BY between_people DESC, place LIMIT ?5",
        )?;
        let values = params![
            now - QUIET_MILLIS,
            Text(watched),
            RECENT,
            now - RESULT_SHOWN_MILLIS,
            MAX_GAMES
        ];
        let games = query.query_map(values, |row| {
            let (Text(id), fens, Text(state), stored_at): (_, String, Text<GameState>, _) =
                row.try_into()?;
            let board = |(board, (fen, status)): (u8, (&str, &BoardStatus))| {
                let last_move = last_move(db, id, board)?;
                Ok(WallBoard {
                    fen: fen.into(),
                    last_move,
                    times: status.times,
                    clock_running: status.clock_running,
                })
            };
            let boards = (0..)
                .zip(fens.split(games::FEN_SEPARATOR).zip(&state.status.boards))
                .map(board)
                .collect::<Result<_>>()?;
            let game = WallGame {
                info: games::info(db, id)?,
                boards,
                ending: state.status.ending,
                is_paused: state.status.paused,
            };
            Ok((game, Timestamp(stored_at)))
        })?;
        games.collect::<Result<_>>().map(Self)
    }

    pub fn at_present(&self) -> Vec<WallGame> {
        let now = time::timestamp().0;
        let at_present = |(game, stored_at): &(WallGame, Timestamp)| {
            let (mut game, passed) =
                (game.clone(), Millis((now - stored_at.0).try_into().unwrap_or(0)));
            for board in game.boards.iter_mut().filter(|board| board.clock_running) {
                let turn = board.turn();
                board.times.iter_mut().for_each(|times| times.0[turn] = times.0[turn] - passed);
            }
            game
        };
        self.0.iter().map(at_present).collect()
    }
}

fn last_move(db: &Connection, game: GameId, board: u8) -> Result<Option<UciMove>> {
    let mut query = db.prepare_cached(
        "SELECT uci FROM move WHERE game_id = ? AND board = ? ORDER BY ply DESC LIMIT 1",
    )?;
    query.query_row(params![Text(game), board], |row| Ok(row.get::<_, Text<_>>(0)?.0)).optional()
}
