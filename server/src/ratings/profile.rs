//! One person's results, from the games that were played here.

use app::PersonId;
use app::play::Timestamp;
use app::ratings::{PastGame, Profile, Record};
use rules::Color;
use rusqlite::{Connection, Result, params};

use super::{computer, ledger};
use crate::database::column::Text;
use crate::people::persons;
use crate::play::{games, strength};

const RECENT_GAMES: usize = 12;

/// The games of `?1` that have a result, each with the person's side and whether people, or `?2`,
/// opposed them. Those in which they sat on both sides are nobody's win.
const RESULTS: &str = "
    WITH side AS NOT MATERIALIZED (
        SELECT game_id, person_id, (color = 'white') = (board = 0) AS is_white FROM seat
    ),
    played AS (
        SELECT own.game_id, own.is_white,
               max(other.person_id NOT NULL) AS against_people,
               max(other.person_id IS ?2) AS against_caller
        FROM side own JOIN side other ON other.game_id = own.game_id AND other.is_white != own.is_white
        WHERE own.person_id = ?1
        GROUP BY own.game_id HAVING NOT max(other.person_id IS ?1)
    )
    SELECT game_id, is_white, against_people, against_caller, result
    FROM played JOIN game ON id = game_id WHERE result != '*' ORDER BY updated_at DESC";

/// `None` if there is no such person, or they have left.
pub fn load(
    db: &Connection,
    caller: PersonId,
    person: PersonId,
    now: Timestamp,
) -> Result<Option<Profile>> {
    let Some(joined_at) = persons::joined_at(db, person)? else { return Ok(None) };
    let mut profile = Profile {
        person: persons::get(db, person)?,
        joined_at,
        ratings: ledger::histories(db, person, now)?,
        strength: strength::of(db, person, now)?,
        against_people: Record::default(),
        against_computer: Record::default(),
        against_caller: (caller != person).then(Record::default),
        computer_score: computer::score(db, person)?,
        recent: Vec::new(),
    };
    let mut query = db.prepare_cached(RESULTS)?;
    let mut rows = query.query(params![person.0, caller.0])?;
    while let Some(row) = rows.next()? {
        let (Text(id), is_white, against_people, against_caller, Text(result)) = row.try_into()?;
        let side = Color::from_white(is_white);
        match against_people {
            true => profile.against_people.count(result, side),
            false => profile.against_computer.count(result, side),
        }
        if against_caller && let Some(record) = &mut profile.against_caller {
            record.count(result, side);
        }
        if profile.recent.len() < RECENT_GAMES
            && let Some(game) = games::load(db, id)?
            && let Some(ending) = game.state.status.ending
            && let Some(seat) = game.info.seat_of(person)
        {
            let rating_change = ledger::change(db, id, person)?;
            profile.recent.push(PastGame { info: game.info, ending, seat, rating_change });
        }
    }
    Ok(Some(profile))
}
