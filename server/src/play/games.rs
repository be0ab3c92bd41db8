//! One game: creating it, saving each change, and loading it whole.

use app::play::{
    BoardInfo, Change, GameInfo, GameState, Player, SeatStats, ShownRating, Snapshot, Timestamp,
};
use app::{Bot, DisplayName, GameId, PersonId};
use rules::clock::{Allowance, Millis, TimeControl, Times};
use rules::game::{MoveRecord, Seat};
use rules::{ByColor, Color, GameResult};
use rusqlite::types::FromSqlError;
use rusqlite::{Connection, OptionalExtension, Params, Result, Row, params};
use serde::Serialize;

use crate::database::Database;
use crate::database::column::Text;
use crate::people::persons;

/// Stands between the FENs of a game's boards.
pub const FEN_SEPARATOR: &str = " | ";

/// What the server owes a game even if nobody opens it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Duty {
    Play,
    /// The game has ended, and what is done after that is not done yet.
    #[serde(rename = "archive")]
    FollowUp,
}

/// One step of a game, as it is stored.
pub struct Step {
    pub change: Change,
    pub fen: String,
    /// The duty from now on, if it is another than before.
    pub new_duty: Option<Option<Duty>>,
    pub at: Timestamp,
}

pub fn create(
    db: &Connection,
    info: &GameInfo,
    state: &GameState,
    fen: &str,
    duty: Option<Duty>,
) -> Result<()> {
    let id = Text(info.id);
    db.prepare_cached(
        "INSERT INTO game (id, variant, host_id, discipline, blunder_guard, rated, between_people,
                           round, started_at, updated_at, state, fen, duty, opening, fixture)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?9, ?10, ?11, ?12, ?13, ?14)",
    )?
    .execute(params![
        id,
        Text(info.variant),
        info.creator.0,
        Text(info.discipline),
        info.blunder_guard,
        info.rated,
        info.is_between_people(),
        info.game_number,
        info.started_at.0,
        Text(state),
        fen,
        duty.map(Text),
        info.opening.map(Text),
        info.fixture.as_ref().map(Text),
    ])?;
    for (number, board) in (0_u8..).zip(&info.boards) {
        db.prepare_cached("INSERT INTO board VALUES (?, ?, ?)")?.execute(params![
            id,
            number,
            board.start_fen
        ])?;
    }
    for ((seat, player), stats) in info.seats().zip(&info.seat_stats) {
        let allowance = info.time_control.map(|control| control.0[seat.color]);
        db.prepare_cached("INSERT INTO seat VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?.execute(
            params![
                id,
                seat.board,
                seat.color.to_string(),
                player.person().map(|person| person.0),
                player.bot().map(Bot::number),
                allowance.map(|time| time.base),
                allowance.map(|time| time.increment),
                stats.rating.map(|rating| rating.points),
                stats.rating.map(|rating| rating.provisional),
                stats.half_points,
                info.given_name(seat.color).map(Text),
            ],
        )?;
    }
    Ok(())
}

/// Columns that an index covers are only written when they change, which spares a move those pages.
pub fn save(db: &Connection, id: GameId, step: &Step) -> Result<()> {
    let (id, Step { change, fen, new_duty, at }) = (Text(id), step);
    // Trouble, and the pause that it caused, are not kept: a game that is loaded again tries again.
    let mut state = change.state.clone();
    state.status.paused &= state.trouble.take().is_none();
    db.prepare_cached("UPDATE game SET state = ?, fen = ?, updated_at = ? WHERE id = ?")?
        .execute(params![Text(&state), fen, state.ended_at.unwrap_or(*at).0, id])?;
    if let Some(duty) = new_duty {
        db.prepare_cached("UPDATE game SET duty = ? WHERE id = ?")?
            .execute(params![duty.map(Text), id])?;
    }
    let Some(moves) = &change.moves else { return Ok(()) };
    let kept = moves.kept as i64;
    db.prepare_cached("DELETE FROM move WHERE game_id = ? AND board = ? AND ply > ?")?
        .execute(params![id, moves.board, kept])?;
    for (ply, record) in (kept + 1..).zip(&moves.added) {
        let time = |color: Color| record.times.map(|times| times.0[color].0);
        db.prepare_cached("INSERT INTO move VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?.execute(params![
            id,
            moves.board,
            ply,
            record.order,
            Text(record.uci),
            time(Color::White),
            time(Color::Black),
            at.0,
        ])?;
    }
    Ok(())
}

/// Records the result, and says whether the game had none until now.
pub fn end(db: &Connection, id: GameId, result: GameResult) -> Result<bool> {
    let mut update =
        db.prepare_cached("UPDATE game SET result = ? WHERE id = ? AND result IS NULL")?;
    Ok(update.execute(params![result.as_str(), Text(id)])? == 1)
}

/// Changes the result of a game that has ended, and says whether there is one.
pub fn correct(db: &Connection, id: GameId, result: GameResult) -> Result<bool> {
    db.execute("REPLACE INTO stale_record (game_id) VALUES (?)", [Text(id)])?;
    Ok(db.execute("UPDATE game SET result = ? WHERE id = ?", params![result.as_str(), Text(id)])?
        == 1)
}

pub fn exists(db: &Connection, id: GameId) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM game WHERE id = ?")?.exists([Text(id)])
}

pub fn with_duty(db: &Connection, duty: Duty) -> Result<Vec<GameId>> {
    ids(db, "SELECT id FROM game WHERE duty = ? ORDER BY updated_at", [Text(duty)])
}

/// Runs a query whose one column is a game's id.
pub(super) fn ids(db: &Connection, sql: &str, values: impl Params) -> Result<Vec<GameId>> {
    db.prepare_cached(sql)?.query_map(values, |row| Ok(row.get::<_, Text<_>>(0)?.0))?.collect()
}

/// Whether a game of either person has ended and is still to be followed up.
pub fn any_to_follow_up(db: &Connection, one: PersonId, other: Option<PersonId>) -> Result<bool> {
    let mut query = db.prepare_cached(
        "SELECT 1 FROM game CROSS JOIN seat ON game_id = id
         WHERE duty = 'archive' AND (person_id IN (?1, ?2) OR host_id IN (?1, ?2))",
    )?;
    query.exists(params![one.0, other.map(|other| other.0)])
}

pub fn mark_followed_up(db: &Connection, id: GameId) -> Result<()> {
    db.execute("UPDATE game SET duty = NULL WHERE id = ?", [Text(id)]).map(drop)
}

/// A game that someone has asked for, so that its absence is their error.
pub async fn require(database: &Database, id: GameId) -> app::Result<Snapshot> {
    database.read(move |db| load(db, id)).await?.ok_or(app::Error::NoSuchGame)
}

pub fn load(db: &Connection, id: GameId) -> Result<Option<Snapshot>> {
    let mut query = db.prepare_cached("SELECT state FROM game WHERE id = ?")?;
    let Some(Text(state)) = query.query_row([Text(id)], |row| row.get(0)).optional()? else {
        return Ok(None);
    };
    let info = info(db, id)?;
    let moves =
        (0..).zip(&info.boards).map(|(board, _)| moves(db, id, board)).collect::<Result<_>>()?;
    Ok(Some(Snapshot { info, moves, state }))
}

/// The set-up of a game that exists, with its people as they are now.
pub fn info(db: &Connection, id: GameId) -> Result<GameInfo> {
    let mut query = db.prepare_cached(
        "SELECT variant, host_id, discipline, blunder_guard, rated, round, started_at, opening, fixture FROM game WHERE id = ?",
    )?;
    let mut info = query.query_row([Text(id)], |row| {
        Ok(GameInfo {
            id,
            variant: row.get::<_, Text<_>>("variant")?.0,
            creator: PersonId(row.get("host_id")?),
            boards: Vec::new(),
            time_control: None,
            discipline: row.get::<_, Text<_>>("discipline")?.0,
            blunder_guard: row.get("blunder_guard")?,
            rated: row.get("rated")?,
            game_number: row.get("round")?,
            seat_stats: Vec::new(),
            started_at: Timestamp(row.get("started_at")?),
            names: [None, None],
            opening: row.get::<_, Option<Text<_>>>("opening")?.map(|opening| opening.0),
            fixture: row.get::<_, Option<Text<_>>>("fixture")?.map(|fixture| fixture.0),
        })
    })?;
    let mut query =
        db.prepare_cached("SELECT board, start_fen FROM board WHERE game_id = ? ORDER BY board")?;
    let mut rows = query.query([Text(id)])?;
    while let Some(row) = rows.next()? {
        let board = row.get("board")?;
        let [white, black] = Color::ALL.map(|color| seat(db, id, Seat { board, color }));
        let (white, black) = (white?, black?);
        info.seat_stats.extend([white.stats, black.stats]);
        info.names = [white.name, black.name];
        info.time_control =
            white.time.zip(black.time).map(|(white, black)| TimeControl(ByColor { white, black }));
        info.boards.push(BoardInfo {
            start_fen: row.get("start_fen")?,
            white: white.player,
            black: black.player,
        });
    }
    Ok(info)
}

struct SeatRow {
    player: Player,
    time: Option<Allowance>,
    stats: SeatStats,
    name: Option<DisplayName>,
}

fn seat(db: &Connection, id: GameId, seat: Seat) -> Result<SeatRow> {
    let mut query =
        db.prepare_cached("SELECT * FROM seat WHERE game_id = ? AND board = ? AND color = ?")?;
    query.query_row(params![Text(id), seat.board, seat.color.to_string()], |row| {
        let time = Option::zip(row.get("base_seconds")?, row.get("increment_seconds")?);
        let rating = Option::zip(row.get("rating_points")?, row.get("rating_provisional")?);
        Ok(SeatRow {
            player: player(db, row)?.ok_or(FromSqlError::InvalidType)?,
            name: row.get::<_, Option<Text<_>>>("name")?.map(|name| name.0),
            time: time.map(|(base, increment)| Allowance { base, increment }),
            stats: SeatStats {
                seat,
                rating: rating.map(|(points, provisional)| ShownRating { points, provisional }),
                half_points: row.get("half_points")?,
            },
        })
    })
}

/// Whoever a row's `person_id` or `bot_level` names.
pub fn player(db: &Connection, row: &Row) -> Result<Option<Player>> {
    if let Some(number) = row.get::<_, Option<u16>>("bot_level")? {
        return Ok(Some(Player::Bot(Bot::try_from(number).map_err(FromSqlError::other)?)));
    }
    let person = row.get::<_, Option<i64>>("person_id")?;
    person.map(|id| persons::get(db, PersonId(id)).map(Player::Person)).transpose()
}

/// Gives `heir` the seats, the created games and the words of `from`.
pub fn hand_over(db: &Connection, from: PersonId, heir: PersonId) -> Result<()> {
    let both_sat = "SELECT game_id FROM seat WHERE person_id = ?1
                    INTERSECT SELECT game_id FROM seat WHERE person_id = ?2";
    let shared = ids(db, both_sat, [from.0, heir.0])?;
    for sql in [
        "UPDATE seat SET person_id = ?2 WHERE person_id = ?1",
        "UPDATE game SET host_id = ?2 WHERE host_id = ?1",
        "UPDATE chat_line SET author_id = ?2 WHERE author_id = ?1",
        "UPDATE chat_report SET author_id = ?2 WHERE author_id = ?1",
        "UPDATE chat_report SET reporter_id = ?2 WHERE reporter_id = ?1",
    ] {
        db.execute(sql, [from.0, heir.0])?;
    }
    for id in shared {
        let values = params![info(db, id)?.is_between_people(), Text(id)];
        db.execute("UPDATE game SET between_people = ? WHERE id = ?", values)?;
    }
    Ok(())
}

/// When each move of a game's first board was played.
pub fn move_instants(db: &Connection, id: GameId) -> Result<Vec<Timestamp>> {
    let mut query = db.prepare_cached(
        "SELECT played_at FROM move WHERE game_id = ? AND board = 0 ORDER BY ply",
    )?;
    query.query_map([Text(id)], |row| row.get(0).map(Timestamp))?.collect()
}

fn moves(db: &Connection, id: GameId, board: u8) -> Result<Vec<MoveRecord>> {
    let mut query = db.prepare_cached(
        "SELECT uci, game_order, white_ms, black_ms FROM move
         WHERE game_id = ? AND board = ? ORDER BY ply",
    )?;
    let read = |row: &Row| {
        let times = Option::zip(row.get("white_ms")?, row.get("black_ms")?);
        Ok(MoveRecord {
            uci: row.get::<_, Text<_>>("uci")?.0,
            order: row.get("game_order")?,
            times: times.map(|(white, black)| Times(ByColor { white, black }.map(Millis))),
        })
    };
    query.query_map(params![Text(id), board], read)?.collect()
}
