//! One game: creating it, saving each change, and loading it whole.

use app::play::{BoardInfo, Change, GameInfo, GameState, Player, Snapshot, Timestamp};
use app::{GameId, Level, PersonId};
use rules::clock::{Allowance, Millis, TimeControl, Times};
use rules::game::MoveRecord;
use rules::{ByColor, Color};
use rusqlite::types::FromSqlError;
use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use serde::Serialize;

use super::column::Text;
use super::people;

/// What the server owes a game even if nobody opens it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Duty {
    Play,
    Archive,
}

pub fn create(
    db: &Connection,
    info: &GameInfo,
    state: &GameState,
    duty: Option<Duty>,
) -> Result<()> {
    let id = Text(info.id);
    db.prepare_cached(
        "INSERT INTO game
         (id, variant, host_id, discipline, blunder_guard, started_at, updated_at, state, duty)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6, ?7, ?8)",
    )?
    .execute(params![
        id,
        Text(info.variant),
        info.host.0,
        Text(info.discipline),
        info.blunder_guard,
        info.started_at.0,
        Text(state),
        duty.map(Text),
    ])?;
    for (number, board) in (0_u8..).zip(&info.boards) {
        db.prepare_cached("INSERT INTO board VALUES (?, ?, ?)")?.execute(params![
            id,
            number,
            board.start_fen
        ])?;
    }
    for (seat, player) in info.seats() {
        let allowance = info.time_control.map(|control| control.0[seat.color]);
        db.prepare_cached("INSERT INTO seat VALUES (?, ?, ?, ?, ?, ?, ?)")?.execute(params![
            id,
            seat.board,
            seat.color.to_string(),
            player.person().map(|person| person.0),
            player.level().map(Level::number),
            allowance.map(|time| time.base),
            allowance.map(|time| time.increment),
        ])?;
    }
    Ok(())
}

pub fn save(
    db: &Connection,
    id: GameId,
    change: &Change,
    duty: Option<Duty>,
    at: Timestamp,
) -> Result<()> {
    let id = Text(id);
    // Trouble, and the pause that it caused, are not kept: a game that is loaded again tries again.
    let mut state = change.state.clone();
    state.status.paused &= state.trouble.take().is_none();
    db.prepare_cached("UPDATE game SET state = ?, duty = ?, updated_at = ? WHERE id = ?")?
        .execute(params![Text(state), duty.map(Text), at.0, id])?;
    let Some(moves) = &change.moves else { return Ok(()) };
    let kept = moves.kept as i64;
    db.prepare_cached("DELETE FROM move WHERE game_id = ? AND board = ? AND ply > ?")?
        .execute(params![id, moves.board, kept])?;
    for (ply, record) in (kept + 1..).zip(&moves.added) {
        let time = |color: Color| record.times.map(|times| times.0[color].0);
        db.prepare_cached("INSERT INTO move VALUES (?, ?, ?, ?, ?, ?, ?)")?.execute(params![
            id,
            moves.board,
            ply,
            Text(record.uci),
            time(Color::White),
            time(Color::Black),
            at.0,
        ])?;
    }
    Ok(())
}

pub fn with_duty(db: &Connection, duty: Duty) -> Result<Vec<GameId>> {
    let mut query = db.prepare_cached("SELECT id FROM game WHERE duty = ? ORDER BY updated_at")?;
    query.query_map([Text(duty)], |row| Ok(row.get::<_, Text<_>>(0)?.0))?.collect()
}

pub fn mark_archived(db: &Connection, id: GameId) -> Result<()> {
    db.execute("UPDATE game SET duty = NULL WHERE id = ?", [Text(id)]).map(drop)
}

pub fn load(db: &Connection, id: GameId) -> Result<Option<Snapshot>> {
    let mut query = db.prepare_cached(
        "SELECT variant, host_id, discipline, blunder_guard, started_at, state FROM game WHERE id = ?",
    )?;
    let read = |row: &Row| {
        let (boards, time_control) = boards(db, id)?;
        let moves =
            (0..).zip(&boards).map(|(board, _)| moves(db, id, board)).collect::<Result<_>>()?;
        let info = GameInfo {
            id,
            variant: row.get::<_, Text<_>>("variant")?.0,
            host: PersonId(row.get("host_id")?),
            boards,
            time_control,
            discipline: row.get::<_, Text<_>>("discipline")?.0,
            blunder_guard: row.get("blunder_guard")?,
            started_at: Timestamp(row.get("started_at")?),
        };
        Ok(Snapshot { info, moves, state: row.get::<_, Text<_>>("state")?.0 })
    };
    query.query_row([Text(id)], read).optional()
}

fn boards(db: &Connection, id: GameId) -> Result<(Vec<BoardInfo>, Option<TimeControl>)> {
    let mut query =
        db.prepare_cached("SELECT board, start_fen FROM board WHERE game_id = ? ORDER BY board")?;
    let mut rows = query.query([Text(id)])?;
    let (mut boards, mut control) = (Vec::new(), None);
    while let Some(row) = rows.next()? {
        let (white, white_time) = seat(db, id, row.get("board")?, Color::White)?;
        let (black, black_time) = seat(db, id, row.get("board")?, Color::Black)?;
        boards.push(BoardInfo { start_fen: row.get("start_fen")?, white, black });
        control =
            white_time.zip(black_time).map(|(white, black)| TimeControl(ByColor { white, black }));
    }
    Ok((boards, control))
}

fn seat(
    db: &Connection,
    id: GameId,
    board: u8,
    color: Color,
) -> Result<(Player, Option<Allowance>)> {
    let mut query = db.prepare_cached(
        "SELECT person_id, bot_level, base_seconds, increment_seconds
         FROM seat
         WHERE game_id = ? AND board = ? AND color = ?",
    )?;
    query.query_row(params![Text(id), board, color.to_string()], |row| {
        let player = match row.get::<_, Option<u8>>("bot_level")? {
            Some(level) => Player::Bot(Level::try_from(level).map_err(FromSqlError::other)?),
            None => Player::Person(people::get(db, PersonId(row.get("person_id")?))?),
        };
        let time = Option::zip(row.get("base_seconds")?, row.get("increment_seconds")?);
        Ok((player, time.map(|(base, increment)| Allowance { base, increment })))
    })
}

fn moves(db: &Connection, id: GameId, board: u8) -> Result<Vec<MoveRecord>> {
    let mut query = db.prepare_cached(
        "SELECT uci, white_ms, black_ms FROM move WHERE game_id = ? AND board = ? ORDER BY ply",
    )?;
    let read = |row: &Row| {
        let times = Option::zip(row.get("white_ms")?, row.get("black_ms")?);
        Ok(MoveRecord {
            uci: row.get::<_, Text<_>>("uci")?.0,
            times: times.map(|(white, black)| Times(ByColor { white, black }.map(Millis))),
        })
    };
    query.query_map(params![Text(id), board], read)?.collect()
}
