//! What is said at a game.

use app::play::{ChatLine, ChatText, Circle, Timestamp};
use app::{GameId, PersonId};
use rusqlite::{Connection, Result, Row, params};

use crate::database::column::Text;
use crate::people::persons;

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
    db.execute("DELETE FROM chat_line WHERE author_id = ?", [author.0]).map(drop)
}
