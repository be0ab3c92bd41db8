//! What is said at a game.

use app::organiser::{ChatReport, OrganiserFault};
use app::play::{ChatLine, ChatText, Circle, Timestamp};
use app::{GameId, PersonId};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::audience::circle_of;
use super::games;
use crate::database::Abort;
use crate::database::column::Text;
use crate::people::persons;
use crate::time;

/// Of one person's reports, so many wait at once. An older one makes way.
const REPORTS_EACH: u32 = 20;
const REPORTS_LISTED: u32 = 200;

pub fn add(
    db: &Connection,
    game: GameId,
    circle: Circle,
    author: PersonId,
    text: ChatText,
    at: Timestamp,
) -> Result<ChatLine> {
    let (game, circle) = (Text(game), Text(circle));
    db.prepare_cached("INSERT INTO chat_line VALUES (NULL, ?, ?, ?, ?, ?)")?.execute(params![
        game,
        circle,
        author.0,
        text.as_str(),
        at.0
    ])?;
    let id = db.last_insert_rowid();
    db.prepare_cached(
        "DELETE FROM chat_line WHERE id IN (
             SELECT id FROM chat_line WHERE game_id = ? AND circle = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
    )?
    .execute(params![game, circle, ChatLine::KEPT])?;
    Ok(ChatLine { id, author: persons::get(db, author)?, text, said_at: at })
}

pub fn lines(db: &Connection, game: GameId, circle: Circle) -> Result<Vec<ChatLine>> {
    let mut query =
        db.prepare_cached("SELECT * FROM chat_line WHERE game_id = ? AND circle = ? ORDER BY id")?;
    let line = |row: &Row| {
        Ok(ChatLine {
            id: row.get("id")?,
            author: persons::get(db, PersonId(row.get("author_id")?))?,
            text: row.get::<_, Text<_>>("text")?.0,
            said_at: Timestamp(row.get("said_at")?),
        })
    };
    query.query_map(params![Text(game), Text(circle)], line)?.collect()
}

pub fn erase(db: &Connection, author: PersonId) -> Result<()> {
    db.execute("DELETE FROM chat_report WHERE author_id = ?", [author.0])?;
    db.execute("DELETE FROM chat_line WHERE author_id = ?", [author.0]).map(drop)
}

/// Only someone who could hear a line reports it.
pub fn report(db: &Connection, line: i64, reporter: PersonId) -> Result<(), Abort> {
    let said = db.query_row("SELECT game_id, circle FROM chat_line WHERE id = ?", [line], |row| {
        row.try_into()
    });
    let (Text(game), Text(circle)): (_, Text<Circle>) =
        said.optional()?.ok_or(OrganiserFault::Gone)?;
    if circle != circle_of(games::info(db, game)?.seat_of(reporter)) {
        return Err(OrganiserFault::Gone.into());
    }
    db.execute(
        "INSERT OR IGNORE INTO chat_report SELECT id, game_id, author_id, ?, text, ? FROM chat_line WHERE id = ?",
        params![reporter.0, time::timestamp().0, line],
    )?;
    db.execute(
        "DELETE FROM chat_report WHERE line_id IN (
             SELECT line_id FROM chat_report WHERE reporter_id = ? ORDER BY reported_at DESC LIMIT -1 OFFSET ?)",
        params![reporter.0, REPORTS_EACH],
    )?;
    Ok(())
}

pub fn reports(db: &Connection) -> Result<Vec<ChatReport>> {
    let mut query =
        db.prepare_cached("SELECT * FROM chat_report ORDER BY reported_at DESC LIMIT ?")?;
    let reports = query.query_map([REPORTS_LISTED], |row| {
        let (line, Text(game), author, reporter, text, at) = row.try_into()?;
        let [author, reporter] = [author, reporter].map(|id| persons::get(db, PersonId(id)));
        Ok(ChatReport { line, game, author: author?, reporter: reporter?, text, at: Timestamp(at) })
    })?;
    reports.collect()
}

/// Returns the line's game and its author.
pub fn close_report(db: &Connection, line: i64, erases: bool) -> Result<(GameId, PersonId), Abort> {
    let close = "DELETE FROM chat_report WHERE line_id = ? RETURNING game_id, author_id";
    let (Text(game), author) = db
        .query_row(close, [line], |row| row.try_into())
        .optional()?
        .ok_or(OrganiserFault::Gone)?;
    db.execute("DELETE FROM chat_line WHERE id = ? AND ?", params![line, erases])?;
    Ok((game, PersonId(author)))
}
