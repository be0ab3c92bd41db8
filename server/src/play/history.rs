//! Lists of games. A person's are those they sat in, and those they set up between bots.

use app::play::{GameSummary, Timestamp};
use app::{GameId, PersonId};
use rules::game::Seat;
use rules::shakmaty::fen::Fen;
use rusqlite::types::FromSqlError;
use rusqlite::{Connection, Params, Result, Row, params};

use super::games;
use crate::database::column::Text;

const THEIRS: &str = "id IN (SELECT game_id FROM seat WHERE person_id = ?1
                             UNION SELECT id FROM game WHERE host_id = ?1)";
const BEGUN: &str = "EXISTS (SELECT 1 FROM move WHERE game_id = game.id)";
const NOT_ABORTED: &str = "result IS NOT '*'";
const LATEST: &str = "updated_at DESC, rowid DESC";

pub fn count(db: &Connection, person: PersonId) -> Result<u32> {
    let sql = format!("SELECT count(*) FROM game WHERE {THEIRS} AND {NOT_ABORTED}");
    db.prepare_cached(&sql)?.query_row([person.0], |row| row.get(0))
}

pub fn page(
    db: &Connection,
    person: PersonId,
    limit: u32,
    offset: u32,
) -> Result<Vec<GameSummary>> {
    let clauses = format!("{THEIRS} AND {NOT_ABORTED} ORDER BY {LATEST} LIMIT ?2 OFFSET ?3");
    summaries(db, &clauses, params![person.0, limit, offset])
}

pub fn running_with_people(
    db: &Connection,
    person: PersonId,
    limit: u32,
) -> Result<Vec<GameSummary>> {
    let clauses =
        format!("{THEIRS} AND result IS NULL AND between_people ORDER BY {LATEST} LIMIT ?2");
    summaries(db, &clauses, params![person.0, limit])
}

/// Every game of theirs that has not ended.
pub fn running(db: &Connection, person: PersonId) -> Result<Vec<GameId>> {
    let sql = format!("SELECT id FROM game WHERE ({THEIRS} OR host_id = ?1) AND result IS NULL");
    db.prepare_cached(&sql)?.query_map([person.0], |row| Ok(row.get::<_, Text<_>>(0)?.0))?.collect()
}

/// Games with nobody else in them that have begun and not ended.
pub fn unfinished_alone(db: &Connection, person: PersonId, limit: u32) -> Result<Vec<GameSummary>> {
    let clauses = format!(
        "{THEIRS} AND result IS NULL AND NOT between_people AND {BEGUN} ORDER BY {LATEST} LIMIT ?2"
    );
    summaries(db, &clauses, params![person.0, limit])
}

/// Others' games with a move since `since`, those between people first. The order is that of
/// their starts, so that a list does not shuffle at every move.
pub fn worth_watching(
    db: &Connection,
    viewer: PersonId,
    since: Timestamp,
    limit: u32,
) -> Result<Vec<GameSummary>> {
    let clauses = format!(
        "result IS NULL AND updated_at > ?2 AND NOT {THEIRS} AND (between_people OR {BEGUN})
         ORDER BY between_people DESC, started_at DESC LIMIT ?3"
    );
    summaries(db, &clauses, params![viewer.0, since.0, limit])
}

/// Games between people: the latest that go on, and then the latest that have ended.
pub fn between_people(db: &Connection, running: u32, ended: u32) -> Result<Vec<GameSummary>> {
    let mut all = summaries(
        db,
        "result IS NULL AND between_people ORDER BY started_at DESC, rowid LIMIT ?",
        [running],
    )?;
    all.extend(summaries(
        db,
        "result IS NOT NULL AND between_people ORDER BY rowid DESC LIMIT ?",
        [ended],
    )?);
    Ok(all)
}

/// People's timed games that go on: those that are held, or else those with a change since `since`.
pub fn timed(db: &Connection, are_held: bool, since: Timestamp) -> Result<Vec<GameId>> {
    let sql = "SELECT id FROM game WHERE result IS NULL AND (state ->> '$.held' IS TRUE) = ?1
               AND (?1 OR duty = 'play' OR updated_at > ?2)
               AND EXISTS (SELECT 1 FROM seat WHERE game_id = id AND base_seconds IS NOT NULL AND person_id IS NOT NULL)";
    games::ids(db, sql, params![are_held, since.0])
}

pub fn is_running(db: &Connection, game: GameId) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM game WHERE id = ? AND result IS NULL")?.exists([Text(game)])
}

/// Whether they have an unfinished game against people in which something has happened `since`.
pub fn is_playing(db: &Connection, person: PersonId, since: Timestamp) -> Result<bool> {
    let sql = "SELECT 1 FROM game JOIN seat ON game_id = id
               WHERE person_id = ? AND result IS NULL AND between_people AND (duty = 'play' OR updated_at > ?)";
    db.prepare_cached(sql)?.exists([person.0, since.0])
}

pub fn is_regular(db: &Connection, person: PersonId) -> Result<bool> {
    let sql = "SELECT 1 FROM person WHERE id = ?1 AND is_trainee
               UNION ALL SELECT 1 FROM seat JOIN game ON game_id = id WHERE person_id = ?1 AND result <> '*'";
    db.prepare_cached(sql)?.exists([person.0])
}

/// Whether they are in a game against people whose clock runs.
pub fn is_on_the_clock(db: &Connection, person: PersonId) -> Result<bool> {
    let sql = "SELECT 1 FROM game JOIN seat ON game_id = id
               WHERE person_id = ? AND result IS NULL AND between_people AND duty = 'play' AND base_seconds IS NOT NULL";
    db.prepare_cached(sql)?.exists([person.0])
}

pub fn is_running_between_people(db: &Connection, game: GameId) -> Result<bool> {
    let sql = "SELECT 1 FROM game WHERE id = ? AND result IS NULL AND between_people";
    db.prepare_cached(sql)?.exists([Text(game)])
}

/// For each running game between people in which `fen_start` begins a board's FEN: how many moves
/// it has had, and whether `person` plays in it.
pub fn running_at(db: &Connection, fen_start: &str, person: PersonId) -> Result<Vec<(u32, bool)>> {
    let mut query = db.prepare_cached(&format!(
        "SELECT (SELECT count(*) FROM move WHERE game_id = game.id), {THEIRS} FROM game
         WHERE result IS NULL AND instr(?3 || fen, ?3 || ?2) AND between_people"
    ))?;
    let values = params![person.0, fen_start, games::FEN_SEPARATOR];
    query.query_map(values, |row| row.try_into())?.collect()
}

/// Every game of a person's, in no order.
pub fn ids(db: &Connection, person: PersonId) -> Result<Vec<GameId>> {
    games::ids(db, &format!("SELECT id FROM game WHERE {THEIRS}"), [person.0])
}

/// A person's games with a move in them, oldest first.
pub fn begun(db: &Connection, person: PersonId) -> Result<Vec<GameId>> {
    let sql = format!("SELECT id FROM game WHERE {THEIRS} AND {BEGUN} ORDER BY started_at, rowid");
    games::ids(db, &sql, [person.0])
}

fn summaries(db: &Connection, clauses: &str, values: impl Params) -> Result<Vec<GameSummary>> {
    let mut query = db.prepare_cached(&format!(
        "SELECT id, fen, state ->> '$.status.ending' AS ending, state ->> '$.held' IS TRUE AS is_held,
                (SELECT count(*) FROM move WHERE game_id = id AND board = 0) AS plies,
                (SELECT uci FROM move WHERE game_id = id AND board = 0 ORDER BY ply DESC) AS last_move
         FROM game WHERE {clauses}"
    ))?;
    let summary = |row: &Row| {
        let ending = row.get::<_, Option<Text<_>>>("ending")?.map(|ending| ending.0);
        let fens: String = row.get("fen")?;
        let boards = fens.split(games::FEN_SEPARATOR);
        let mut to_move = Vec::new();
        for (board, fen) in (0..).zip(boards.clone()).filter(|_| ending.is_none()) {
            let fen: Fen = fen.parse().map_err(FromSqlError::other)?;
            to_move.push(Seat { board, color: fen.as_setup().turn });
        }
        Ok(GameSummary {
            info: games::info(db, row.get::<_, Text<_>>("id")?.0)?,
            to_move,
            is_held: row.get("is_held")?,
            ending,
            plies: row.get::<_, u32>("plies")? as usize,
            fen: boards.take(1).collect(),
            last_move: row.get::<_, Option<Text<_>>>("last_move")?.map(|uci| uci.0),
        })
    };
    query.query_map(values, summary)?.collect()
}
