//! What a person trains on, and when each exercise comes back: the `alias` and `card` tables.

use std::collections::HashMap;

use app::PersonId;
use app::play::Timestamp;
use chrono::{DateTime, Utc};
use rs_fsrs::{Card, FSRS, Parameters, Rating, State};
use rusqlite::{Connection, OptionalExtension, Result, params};

use crate::reviews::digest::ExerciseKey;

const STATES: [State; 4] = [State::New, State::Learning, State::Review, State::Relearning];

pub fn aliases(db: &Connection, person: PersonId) -> Result<Vec<String>> {
    let mut select =
        db.prepare_cached("SELECT name FROM alias WHERE person_id = ? ORDER BY name")?;
    select.query_map([person.0], |row| row.get(0))?.collect()
}

pub fn add_alias(db: &Connection, person: PersonId, name: &str) -> Result<()> {
    db.execute("INSERT OR IGNORE INTO alias VALUES (?, ?)", params![person.0, name]).map(drop)
}

pub fn remove_alias(db: &Connection, person: PersonId, name: &str) -> Result<()> {
    db.execute("DELETE FROM alias WHERE person_id = ? AND name = ?", params![person.0, name])
        .map(drop)
}

/// When each exercise that the person has answered comes back.
pub fn due_dates(db: &Connection, person: PersonId) -> Result<HashMap<ExerciseKey, Timestamp>> {
    let mut select = db.prepare_cached("SELECT position, due_at FROM card WHERE person_id = ?")?;
    select
        .query_map([person.0], |row| Ok((ExerciseKey(row.get(0)?), Timestamp(row.get(1)?))))?
        .collect()
}

/// Schedules an exercise by an answer, and returns when it comes back. An answer to one that is not
/// due changes nothing, so neither a repeated request nor a second guess counts.
pub fn rate(
    db: &Connection,
    person: PersonId,
    exercise: &ExerciseKey,
    rating: Rating,
    now: Timestamp,
) -> Result<Timestamp> {
    let now = instant(now.0);
    let unseen = || Card { due: now, last_review: now, ..Card::default() };
    let mut card = load(db, person, exercise)?.unwrap_or_else(unseen);
    if card.due <= now {
        // A miss comes back within minutes. An exercise just solved would only be remembered then.
        let parameters =
            Parameters { enable_short_term: rating == Rating::Again, ..Parameters::default() };
        card = FSRS::new(parameters).next(card, now, rating).card;
        db.execute(
            "REPLACE INTO card VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                person.0,
                exercise.0,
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

fn load(db: &Connection, person: PersonId, exercise: &ExerciseKey) -> Result<Option<Card>> {
    let select = "SELECT due_at, answered_at, state, stability, difficulty, answers, lapses
                  FROM card WHERE person_id = ? AND position = ?";
    let card = db.query_row(select, params![person.0, exercise.0], |row| {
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

/// Where both have a card for an exercise, the heir's own stands.
pub fn hand_over(db: &Connection, from: PersonId, heir: Option<PersonId>) -> Result<()> {
    for table in ["alias", "card"] {
        if let Some(heir) = heir {
            let update = format!("UPDATE OR IGNORE {table} SET person_id = ? WHERE person_id = ?");
            db.execute(&update, [heir.0, from.0])?;
        }
        db.execute(&format!("DELETE FROM {table} WHERE person_id = ?"), [from.0])?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reviews::testing::database;

    const ADA: PersonId = PersonId(1);
    const BO: PersonId = PersonId(2);
    const MINUTE: i64 = 60_000;
    const DAY: i64 = 24 * 60 * MINUTE;

    fn exercise() -> ExerciseKey {
        ExerciseKey::of(&rules::Position::default())
    }

    /// The waits after each answer, given just when the exercise is due.
    fn waits(ratings: &[Rating]) -> Vec<i64> {
        let (db, mut now) = (database(), Timestamp(0));
        let answer = |&rating| {
            let due = rate(&db, ADA, &exercise(), rating, now).expect("it is stored");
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
        let due = rate(&db, ADA, &exercise(), Rating::Again, Timestamp(0)).unwrap();
        assert_eq!(rate(&db, ADA, &exercise(), Rating::Good, Timestamp(1)).unwrap(), due);
    }

    #[test]
    fn an_heir_gets_the_cards_and_names() {
        let db = database();
        let due = rate(&db, ADA, &exercise(), Rating::Good, Timestamp(0)).unwrap();
        add_alias(&db, ADA, "Okafor, Ada").unwrap();
        hand_over(&db, ADA, Some(BO)).unwrap();
        assert_eq!(due_dates(&db, BO).unwrap(), HashMap::from([(exercise(), due)]));
        assert_eq!(aliases(&db, BO).unwrap(), ["Okafor, Ada"]);
        hand_over(&db, BO, None).unwrap();
        assert!(due_dates(&db, BO).unwrap().is_empty() && aliases(&db, ADA).unwrap().is_empty());
    }
}
