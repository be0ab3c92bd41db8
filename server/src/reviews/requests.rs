//! The queue on disk: who has asked for which reviews, and whose turn it is.

use app::PersonId;
use app::review::{MAX_WAITING, QueueProgress};
use rules::Line;
use rusqlite::{Connection, OptionalExtension, Result, params};

use super::key::{Key, WrittenLine};
use super::reports;
use crate::database::column::Text;

/// The requests that the whole server keeps before it takes no more in bulk. Twice as many end
/// single ones too, so that a few large collections do not stop the review of a game just played.
const MAX_IN_ALL: u32 = 50_000;
/// What a person with a full queue may still add one by one.
const SINGLES_BEYOND: u32 = 100;
/// An engine starved of the processor looks hung, so one failure is not the end of a request.
const MAX_FAILURES: u32 = 3;

/// Who asks for old reviews to be redone. Its turn comes only when no person is waiting.
pub const CLUB: PersonId = PersonId(0);

const BACK_OF_THE_LINE: &str = "(SELECT ifnull(max(turn), 0) + 1 FROM asker)";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    Single,
    Bulk,
}

pub struct Request {
    pub key: Key,
    pub game: WrittenLine,
}

impl Request {
    pub fn of(line: &Line) -> Self {
        Self { key: Key::of(line), game: WrittenLine::of(line) }
    }
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Added {
    pub keys: Vec<Key>,
    pub is_full: bool,
}

/// Passes over games that have a review or that the person has asked for, and stops when full.
pub fn add(db: &Connection, person: PersonId, lane: Lane, games: &[Request]) -> Result<Added> {
    let (own_limit, limit) = match lane {
        Lane::Single => (MAX_WAITING + SINGLES_BEYOND, 2 * MAX_IN_ALL),
        Lane::Bulk => (MAX_WAITING, MAX_IN_ALL),
    };
    let in_all: u32 = db.query_row("SELECT count(*) FROM request", [], |row| row.get(0))?;
    let own = progress(db, person)?.waiting;
    let room = own_limit.saturating_sub(own).min(limit.saturating_sub(in_all)) as usize;
    let mut insert = db.prepare_cached("INSERT INTO request VALUES (NULL, ?, ?, ?, 0, ?)")?;
    let mut added = Added::default();
    for Request { key, game } in games {
        if reports::exists(db, *key)? || askers(db, *key)?.contains(&person) {
            continue;
        }
        if added.keys.len() == room {
            added.is_full = true;
            break;
        }
        insert.execute(params![key, person.0, lane == Lane::Bulk, Text(game)])?;
        added.keys.push(*key);
    }
    if !added.keys.is_empty() {
        join_line(db, person)?;
    }
    Ok(added)
}

/// Asks for a game that has a review to be reviewed again. Repeating it does no harm.
pub fn add_redo(db: &Connection, Request { key, game }: &Request) -> Result<()> {
    if reports::is_outdated(db, *key)? {
        let insert = "INSERT OR IGNORE INTO request VALUES (NULL, ?, ?, TRUE, 0, ?)";
        db.execute(insert, params![key, CLUB.0, Text(game)])?;
        join_line(db, CLUB)?;
    }
    Ok(())
}

pub fn askers(db: &Connection, key: Key) -> Result<Vec<PersonId>> {
    let mut select = db.prepare_cached("SELECT person_id FROM request WHERE key = ?")?;
    select.query_map([key], |row| row.get(0).map(PersonId))?.collect()
}

/// The game, if anyone is asking for it.
pub fn find(db: &Connection, key: Key) -> Result<Option<Request>> {
    let mut select = db.prepare_cached("SELECT key, game FROM request WHERE key = ? LIMIT 1")?;
    select.query_row([key], read).optional()
}

/// The first request of the person whose turn it is.
pub fn next(db: &Connection) -> Result<Option<Request>> {
    let mut select = db.prepare_cached(
        "SELECT key, game FROM request
         WHERE person_id = (SELECT person_id FROM asker ORDER BY person_id = ?, turn LIMIT 1)
         ORDER BY bulk, failures, id LIMIT 1",
    )?;
    select.query_row([CLUB.0], read).optional()
}

fn read(row: &rusqlite::Row) -> Result<Request> {
    Ok(Request { key: row.get(0)?, game: row.get::<_, Text<_>>(1)?.0 })
}

/// Ends every request for a game, and sends those who made them to the back of the line.
pub fn settle(db: &Connection, key: Key) -> Result<()> {
    let askers = askers(db, key)?;
    db.execute("DELETE FROM request WHERE key = ?", [key])?;
    let serve =
        format!("UPDATE asker SET done = done + 1, turn = {BACK_OF_THE_LINE} WHERE person_id = ?");
    for person in askers {
        db.execute(&serve, [person.0])?;
        leave_line_if_served(db, person)?;
    }
    Ok(())
}

/// Counts a failure of a game's review, and ends its requests if there have been too many.
pub fn postpone(db: &Connection, key: Key) -> Result<()> {
    let update = "UPDATE request SET failures = failures + 1 WHERE key = ?";
    db.execute(update, [key])?;
    let mut spent = db.prepare_cached("SELECT 1 FROM request WHERE key = ? AND failures >= ?")?;
    if spent.exists(params![key, MAX_FAILURES])? { settle(db, key) } else { Ok(()) }
}

/// Removes the person's request for one game or for all, and returns those removed.
pub fn withdraw(db: &Connection, person: PersonId, key: Option<Key>) -> Result<Vec<Key>> {
    let mut delete = db.prepare_cached(
        "DELETE FROM request WHERE person_id = ?1 AND (?2 IS NULL OR key = ?2) RETURNING key",
    )?;
    let keys =
        delete.query_map(params![person.0, key], |row| row.get(0))?.collect::<Result<_>>()?;
    leave_line_if_served(db, person).map(|()| keys)
}

/// Gives an heir the requests that they have not made themselves.
pub fn hand_over(db: &Connection, from: PersonId, heir: PersonId) -> Result<()> {
    let update = "UPDATE OR IGNORE request SET person_id = ? WHERE person_id = ?";
    if db.execute(update, [heir.0, from.0])? > 0 {
        join_line(db, heir)?;
    }
    Ok(())
}

pub fn progress(db: &Connection, person: PersonId) -> Result<QueueProgress> {
    let mut select = db.prepare_cached(
        "SELECT ifnull((SELECT done FROM asker WHERE person_id = ?1), 0),
                (SELECT count(*) FROM request WHERE person_id = ?1)",
    )?;
    select
        .query_row([person.0], |row| Ok(QueueProgress { done: row.get(0)?, waiting: row.get(1)? }))
}

fn join_line(db: &Connection, person: PersonId) -> Result<()> {
    let insert =
        format!("INSERT OR IGNORE INTO asker (person_id, turn) VALUES (?, {BACK_OF_THE_LINE})");
    db.execute(&insert, [person.0]).map(drop)
}

fn leave_line_if_served(db: &Connection, person: PersonId) -> Result<()> {
    let delete = "DELETE FROM asker
                  WHERE person_id = ?1 AND NOT EXISTS (SELECT 1 FROM request WHERE person_id = ?1)";
    db.execute(delete, [person.0]).map(drop)
}

#[cfg(test)]
mod tests {
    use std::iter;
    use std::ops::Range;

    use rules::{Position, Variant};

    use super::super::testing::database;
    use super::*;

    const ADA: PersonId = PersonId(1);
    const BO: PersonId = PersonId(2);

    /// Games that differ in their move number.
    fn games(numbers: Range<u32>) -> Vec<Request> {
        let start = |number| format!("4k3/8/8/8/8/8/4P3/4K3 w - - 0 {number}");
        let position = |fen: String| Position::from_fen(&fen, Variant::Standard).expect("legal");
        numbers.map(|number| Request::of(&Line::new(position(start(number))))).collect()
    }

    fn keys(numbers: &[u32]) -> Vec<Key> {
        numbers.iter().map(|&number| games(number..number + 1)[0].key).collect()
    }

    fn serve_all(db: &Connection) -> Vec<Key> {
        let serve = || next(db).expect("it reads").map(|request| request.key);
        iter::from_fn(serve).inspect(|&key| settle(db, key).expect("it writes")).collect()
    }

    #[test]
    fn people_take_turns_and_a_single_game_goes_before_a_collection() {
        let db = database();
        add(&db, ADA, Lane::Bulk, &games(1..5)).unwrap();
        add(&db, BO, Lane::Bulk, &games(11..13)).unwrap();
        add(&db, ADA, Lane::Single, &games(9..10)).unwrap();
        assert_eq!(serve_all(&db), keys(&[9, 11, 1, 12, 2, 3, 4]));
    }

    #[test]
    fn progress_counts_from_when_nothing_was_waiting() {
        let db = database();
        add(&db, ADA, Lane::Bulk, &games(1..4)).unwrap();
        settle(&db, keys(&[1])[0]).unwrap();
        assert_eq!(add(&db, ADA, Lane::Bulk, &games(2..5)).unwrap().keys, keys(&[4]));
        assert_eq!(progress(&db, ADA).unwrap(), QueueProgress { done: 1, waiting: 3 });
        serve_all(&db);
        add(&db, ADA, Lane::Bulk, &games(7..8)).unwrap();
        assert_eq!(progress(&db, ADA).unwrap(), QueueProgress { done: 0, waiting: 1 });
    }

    #[test]
    fn a_failed_review_goes_behind_the_others_and_is_given_up_in_the_end() {
        let db = database();
        add(&db, ADA, Lane::Single, &games(1..4)).unwrap();
        postpone(&db, keys(&[1])[0]).unwrap();
        (0..MAX_FAILURES).for_each(|_| postpone(&db, keys(&[2])[0]).unwrap());
        assert_eq!(serve_all(&db), keys(&[3, 1]));
    }

    #[test]
    fn withdrawing_leaves_what_others_have_asked_for() {
        let db = database();
        add(&db, ADA, Lane::Bulk, &games(1..4)).unwrap();
        add(&db, BO, Lane::Single, &games(2..3)).unwrap();
        assert_eq!(withdraw(&db, BO, Some(keys(&[1])[0])).unwrap(), []);
        assert_eq!(withdraw(&db, ADA, None).unwrap().len(), 3);
        assert_eq!(serve_all(&db), keys(&[2]));
    }

    #[test]
    fn a_full_queue_still_takes_a_single_game_and_other_people() {
        let db = database();
        let added = add(&db, ADA, Lane::Bulk, &games(1..MAX_WAITING + 2)).unwrap();
        assert_eq!((added.keys.len() as u32, added.is_full), (MAX_WAITING, true));
        assert!(!add(&db, ADA, Lane::Single, &games(9_000..9_001)).unwrap().is_full);
        assert!(!add(&db, BO, Lane::Bulk, &games(1..3)).unwrap().is_full);
    }
}
