//! Wins over the computer. Nothing is awarded or stored: the score is worked out from the games
//! as they now stand, so whatever disqualifies a game later takes its points away.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use app::ratings::{ComputerEntry, ComputerScore, Leaderboard};
use app::{Bot, Level, PersonId};
use rules::Position;
use rusqlite::types::FromSqlError;
use rusqlite::{Connection, Result, params};

use crate::people::persons;

/// The wins of people from `?1` to `?2` over each bot, and when the last one was.
///
/// A win counts in standard chess from the usual start (`?3`), with no takeback, hint or blunder
/// guard. The computer must have had a minute and no less time than the person, and must not have
/// lost on time: a person who can pause the game is under no such pressure.
const WINS: &str = "
    SELECT own.person_id, bot.bot_level, count(*), max(game.updated_at)
    FROM seat own
    JOIN seat bot ON (bot.game_id, bot.board) = (own.game_id, own.board) AND bot.bot_level NOT NULL
    JOIN board ON (board.game_id, board.board) = (own.game_id, own.board)
    JOIN game ON game.id = own.game_id
    WHERE own.person_id BETWEEN ?1 AND ?2 AND variant = 'standard' AND start_fen = ?3
      AND result = iif(own.color = 'white', '1-0', '0-1') AND NOT assisted AND NOT blunder_guard
      AND state ->> '$.status.ending.reason' IN ('checkmate', 'resignation')
      AND (bot.base_seconds IS NULL
           OR bot.base_seconds >= own.base_seconds AND bot.increment_seconds >= own.increment_seconds
              AND bot.base_seconds + 40 * bot.increment_seconds >= 60)
    GROUP BY own.person_id, bot.bot_level";

#[derive(Default)]
struct Wins {
    by_level: BTreeMap<Level, u32>,
    latest: i64,
}

impl Wins {
    fn score(&self) -> Option<ComputerScore> {
        ComputerScore::of(&Vec::from_iter(self.by_level.clone()))
    }
}

pub fn score(db: &Connection, person: PersonId) -> Result<Option<ComputerScore>> {
    Ok(wins(db, Some(person))?.get(&person).and_then(Wins::score))
}

/// Accounts, and guests who have a name.
pub fn ranking(db: &Connection) -> Result<Vec<ComputerEntry>> {
    let mut entries = Vec::new();
    for (id, wins) in wins(db, None)? {
        let person = persons::get(db, id)?;
        if person.name.is_some()
            && persons::joined_at(db, id)?.is_some()
            && let Some(score) = wins.score()
        {
            entries.push((wins.latest, ComputerEntry { person, score }));
        }
    }
    entries.sort_by_key(|(latest, entry)| (Reverse(entry.score.points), *latest));
    Ok(entries.into_iter().map(|(_, entry)| entry).take(Leaderboard::MAX_ENTRIES).collect())
}

/// Of one person, or of everyone.
fn wins(db: &Connection, person: Option<PersonId>) -> Result<BTreeMap<PersonId, Wins>> {
    let (first, last) = person.map_or((0, i64::MAX), |person| (person.0, person.0));
    let mut query = db.prepare_cached(WINS)?;
    let mut rows = query.query(params![first, last, Position::default().fen()])?;
    let mut all = BTreeMap::<_, Wins>::new();
    while let Some(row) = rows.next()? {
        let (person, number, count, latest): (_, u16, u32, i64) = row.try_into()?;
        let wins = all.entry(PersonId(person)).or_default();
        // A persona counts as the level that is nearest to it.
        let rating = Bot::try_from(number).map_err(FromSqlError::other)?.rating();
        let level = Level::all().min_by_key(|level| level.rating().abs_diff(rating));
        *wins.by_level.entry(level.unwrap_or(Level::WEAKEST)).or_default() += count;
        wins.latest = wins.latest.max(latest);
    }
    Ok(all)
}
