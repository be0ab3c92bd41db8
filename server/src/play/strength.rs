//! A person's rating against the computer. Nothing is stored: it is worked out from the games as
//! they now stand, so a corrected result or a merged person counts rightly.

use app::play::Timestamp;
use app::ratings::{RatingHistory, RatingPoint, Strength};
use app::{Bot, PersonId};
use rules::{Color, GameResult, Position};
use rusqlite::types::FromSqlError;
use rusqlite::{Connection, Result, params};
use skillratings::Outcomes;

use crate::database::column::Text;
use crate::glicko::Glicko;

/// Standard chess from the usual start (`?2`), without help or time odds, in which both sides moved.
/// A tournament's director may be the player, so their word on a result does not count.
const RESULTS: &str = "
    SELECT * FROM (
        SELECT bot.bot_level, own.color = 'white', result, updated_at
        FROM seat own
        JOIN seat bot USING (game_id, board) JOIN board USING (game_id, board)
        JOIN game ON game.id = own.game_id
        WHERE own.person_id = ?1 AND bot.bot_level NOT NULL AND variant = 'standard' AND start_fen = ?2
          AND result <> '*' AND NOT assisted AND NOT blunder_guard
          AND (fixture IS NULL OR state ->> '$.status.ending.reason' <> 'adjudication')
          AND bot.base_seconds IS own.base_seconds AND bot.increment_seconds IS own.increment_seconds
          AND EXISTS (SELECT 1 FROM move WHERE game_id = game.id AND move.board = 0 AND ply = 2)
        ORDER BY updated_at DESC LIMIT ?3
    ) ORDER BY updated_at";

/// It starts at the first opponent's rating, but no higher than this: a loss to a strong bot says
/// little, and a win says enough.
const HIGHEST_START: u16 = 1000;
const FIRST_DEVIATION: f64 = 350.0;
/// How well a bot's own rating is known.
const BOT_DEVIATION: f64 = 80.0;

pub fn of(db: &Connection, person: PersonId, now: Timestamp) -> Result<Option<Strength>> {
    let mut query = db.prepare_cached(RESULTS)?;
    let mut rows =
        query.query(params![person.0, Position::default().fen(), RatingHistory::MAX_GAMES])?;
    let (mut history, mut latest) = (Vec::new(), None::<(Glicko, Timestamp)>);
    while let Some(row) = rows.next()? {
        let (number, is_white, Text(result), at): (u16, _, Text<GameResult>, _) = row.try_into()?;
        let (bot, at) = (Bot::try_from(number).map_err(FromSqlError::other)?, Timestamp(at));
        let rated =
            |value: u16, deviation| Glicko { value: value.into(), deviation, ..Glicko::NEWCOMER };
        let start = rated(bot.rating().min(HIGHEST_START), FIRST_DEVIATION);
        let before = latest.map_or(start, |(rating, since)| rating.rested(since, at));
        let outcome = match result.winner() {
            None => Outcomes::DRAW,
            Some(winner) if winner == Color::from_white(is_white) => Outcomes::WIN,
            Some(_) => Outcomes::LOSS,
        };
        let after = before.after(outcome, &[], &[rated(bot.rating(), BOT_DEVIATION)]);
        let ratings = latest.is_none().then_some(before).into_iter().chain([after]);
        history.extend(ratings.map(|rating| RatingPoint { at, points: rating.shown().points }));
        latest = Some((after, at));
    }
    Ok(latest
        .map(|(rating, since)| Strength { rating: rating.rested(since, now).shown(), history }))
}
