//! A person's games: those they sat in, and those they set up between bots.

use std::cmp::Ordering;

use app::play::Snapshot;
use app::{Level, PersonId};
use rules::{Color, GameResult};
use rusqlite::types::FromSqlError;
use rusqlite::{Connection, Result, params};

use super::column::Text;
use super::games;

const THEIRS: &str = "id IN (SELECT game_id FROM seat WHERE person_id = ?1
                             UNION SELECT id FROM game WHERE host_id = ?1)";

pub fn count(db: &Connection, person: PersonId) -> Result<u32> {
    let sql = format!("SELECT count(*) FROM game WHERE {THEIRS}");
    db.prepare_cached(&sql)?.query_row([person.0], |row| row.get(0))
}

pub fn page(db: &Connection, person: PersonId, limit: u32, offset: u32) -> Result<Vec<Snapshot>> {
    newest(db, "true", person, limit, offset)
}

/// Games that have begun and not ended.
pub fn unfinished(db: &Connection, person: PersonId, limit: u32) -> Result<Vec<Snapshot>> {
    let going = "result IS NULL AND EXISTS (SELECT 1 FROM move WHERE game_id = game.id)";
    newest(db, going, person, limit, 0)
}

fn newest(
    db: &Connection,
    condition: &'static str,
    person: PersonId,
    limit: u32,
    offset: u32,
) -> Result<Vec<Snapshot>> {
    let mut query = db.prepare_cached(&format!(
        "SELECT id FROM game WHERE {THEIRS} AND {condition}
         ORDER BY updated_at DESC, rowid DESC LIMIT ?2 OFFSET ?3"
    ))?;
    let ids = query.query_map(params![person.0, limit, offset], |row| row.get::<_, Text<_>>(0))?;
    ids.filter_map(|id| id.and_then(|id| games::load(db, id.0)).transpose()).collect()
}

/// The latest results against bots from `start_fen` and without help. `Greater` is a win.
pub fn results_against_bots(
    db: &Connection,
    person: PersonId,
    start_fen: &str,
) -> Result<Vec<(Level, Ordering)>> {
    let mut query = db.prepare_cached(
        "SELECT bot.bot_level, own.color = 'white', result
         FROM seat own
         JOIN seat bot USING (game_id, board) JOIN board USING (game_id, board)
         JOIN game ON game.id = own.game_id
         WHERE own.person_id = ? AND bot.bot_level IS NOT NULL AND start_fen = ?
           AND result IS NOT NULL AND NOT assisted
         ORDER BY updated_at DESC LIMIT 10",
    )?;
    let rows = query.query_map(params![person.0, start_fen], |row| {
        let level = Level::try_from(row.get::<_, u8>(0)?).map_err(FromSqlError::other)?;
        let outcome = match row.get::<_, Text<GameResult>>(2)?.0.winner() {
            None => Ordering::Equal,
            Some(winner) if winner == Color::from_white(row.get(1)?) => Ordering::Greater,
            Some(_) => Ordering::Less,
        };
        Ok((level, outcome))
    })?;
    rows.collect()
}
