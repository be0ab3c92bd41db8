//! When each exercise, missed puzzle and position of a repertoire comes back: the `card` table.

use std::collections::HashMap;

use app::PersonId;
use app::play::Timestamp;
use chrono::{DateTime, Utc};
use rs_fsrs::{Card, FSRS, Parameters, Rating, State};
use rusqlite::{Connection, OptionalExtension, Result, params};

/// A miss comes back within this time, and nothing else does.
pub const REST_MILLIS: i64 = 15 * 60_000;
const STATES: [State; 4] = [State::New, State::Learning, State::Review, State::Relearning];

/// When each of a person's cards comes back, of those whose keys begin so.
pub fn due_dates(
    db: &Connection,
    person: PersonId,
    start: &str,
) -> Result<HashMap<String, Timestamp>> {
    let mut select = db.prepare_cached("SELECT position, due_at FROM card WHERE person_id = ?1 AND position BETWEEN ?2 AND ?2 || '~'")?;
    select
        .query_map(params![person.0, start], |row| Ok((row.get(0)?, Timestamp(row.get(1)?))))?
        .collect()
}

/// How often each has been forgotten, and once more if it is being learned again.
pub fn troubles(db: &Connection, person: PersonId, start: &str) -> Result<HashMap<String, i32>> {
    let mut select = db.prepare_cached("SELECT position, lapses + (state <> 'review') FROM card WHERE person_id = ?1 AND position BETWEEN ?2 AND ?2 || '~'")?;
    select.query_map(params![person.0, start], |row| row.try_into())?.collect()
}

pub fn exists(db: &Connection, person: PersonId, key: &str) -> Result<bool> {
    load(db, person, key).map(|card| card.is_some())
}

/// One that has just been missed is left to its rest, so a repeated request counts once.
pub fn make_due(db: &Connection, person: PersonId, key: &str, now: Timestamp) -> Result<()> {
    let update =
        "UPDATE card SET due_at = ?1 WHERE person_id = ?2 AND position = ?3 AND due_at > ?1 + ?4";
    db.prepare_cached(update)?.execute(params![now.0, person.0, key, REST_MILLIS]).map(drop)
}

pub const fn grade(is_right: bool, hinted: bool) -> Rating {
    match (is_right, hinted) {
        (true, false) => Rating::Good,
        (true, true) => Rating::Hard,
        (false, _) => Rating::Again,
    }
}

/// Schedules an exercise by an answer, and returns when it comes back. An answer to one that is not
/// due changes nothing, so neither a repeated request nor a second guess counts.
pub fn rate(
    db: &Connection,
    person: PersonId,
    key: &str,
    rating: Rating,
    now: Timestamp,
) -> Result<Timestamp> {
    let now = instant(now.0);
    let unseen = || Card { due: now, last_review: now, ..Card::default() };
    let mut card = load(db, person, key)?.unwrap_or_else(unseen);
    if card.due <= now {
        // A miss comes back within minutes. An exercise just solved would only be remembered then.
        let parameters =
            Parameters { enable_short_term: rating == Rating::Again, ..Parameters::default() };
        card = FSRS::new(parameters).next(card, now, rating).card;
        db.execute(
            "REPLACE INTO card VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                person.0,
                key,
                card.due.timestamp_millis(),
                now.timestamp_millis(),
                name_of(card.state),
                card.stability,
                card.difficulty,
                card.reps,
                card.lapses,
            ],
        )?;
    }
    Ok(Timestamp(card.due.timestamp_millis()))
}

fn load(db: &Connection, person: PersonId, key: &str) -> Result<Option<Card>> {
    let select = "SELECT due_at, answered_at, state, stability, difficulty, answers, lapses
                  FROM card WHERE person_id = ? AND position = ?";
    let card = db.query_row(select, params![person.0, key], |row| {
        let name: String = row.get(2)?;
        Ok(Card {
            due: instant(row.get(0)?),
            last_review: instant(row.get(1)?),
            state: STATES.into_iter().find(|&state| name_of(state) == name).unwrap_or_default(),
            stability: row.get(3)?,
            difficulty: row.get(4)?,
            reps: row.get(5)?,
            lapses: row.get(6)?,
            ..Card::default()
        })
    });
    card.optional()
}

const fn name_of(state: State) -> &'static str {
    match state {
        State::New => "new",
        State::Learning => "learning",
        State::Review => "review",
        State::Relearning => "relearning",
    }
}

fn instant(millis: i64) -> DateTime<Utc> {
    DateTime::from_timestamp_millis(millis).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::insights::names;
    use crate::reviews::testing::database;
    use crate::training::belongings::hand_over;

    const ADA: PersonId = PersonId(1);
    const BO: PersonId = PersonId(2);
    const MINUTE: i64 = 60_000;
    const DAY: i64 = 24 * 60 * MINUTE;

    const CARD: &str = "puzzle r1";

    /// The waits after each answer, given just when the exercise is due.
    fn waits(ratings: &[Rating]) -> Vec<i64> {
        let (db, mut now) = (database(), Timestamp(0));
        let answer = |&rating| {
            let due = rate(&db, ADA, CARD, rating, now).expect("it is stored");
            due.0 - std::mem::replace(&mut now, due).0
        };
        ratings.iter().map(answer).collect()
    }

    #[test]
    fn a_solved_exercise_waits_ever_longer_and_a_missed_one_returns_in_minutes() {
        use Rating::{Again, Good, Hard};
        let [first, second, missed, relearned] = waits(&[Good, Good, Again, Good])[..] else {
            panic!("one wait for each answer")
        };
        assert!(DAY <= first && first < second);
        assert!(missed <= 10 * MINUTE);
        assert!(DAY <= relearned && relearned < second);
        assert!(waits(&[Hard])[0] < first);
        assert!(waits(&[Again, Good])[1] >= DAY);
    }

    #[test]
    fn an_answer_before_the_exercise_is_due_changes_nothing() {
        let db = database();
        let due = rate(&db, ADA, CARD, Rating::Again, Timestamp(0)).unwrap();
        assert_eq!(rate(&db, ADA, CARD, Rating::Good, Timestamp(1)).unwrap(), due);
    }

    #[test]
    fn an_heir_gets_the_cards_and_names() {
        let db = database();
        let due = rate(&db, ADA, CARD, Rating::Good, Timestamp(0)).unwrap();
        names::add(&db, ADA, "Okafor, Ada").unwrap();
        hand_over(&db, ADA, Some(BO)).unwrap();
        assert_eq!(due_dates(&db, BO, "").unwrap(), HashMap::from([(CARD.to_owned(), due)]));
        assert_eq!(names::of(&db, BO).unwrap(), ["Okafor, Ada"]);
        hand_over(&db, BO, None).unwrap();
        assert!(
            due_dates(&db, BO, "").unwrap().is_empty() && names::of(&db, ADA).unwrap().is_empty()
        );
    }
}
