//! Friends, and requests to be one.

use std::collections::HashMap;

use app::PersonId;
use app::club::Friendship;
use rusqlite::{Connection, Result, Row};

/// Everyone whom `person` has asked or been asked by.
pub fn of(db: &Connection, person: PersonId) -> Result<HashMap<PersonId, Friendship>> {
    let mut query = db.prepare_cached(
        "SELECT other, max(asked), max(NOT asked) FROM (
             SELECT friend_id AS other, true AS asked FROM friend WHERE person_id = ?1
             UNION ALL SELECT person_id, false FROM friend WHERE friend_id = ?1)
         GROUP BY other",
    )?;
    let entry = |row: &Row| {
        let friendship = match (row.get(1)?, row.get(2)?) {
            (true, true) => Friendship::Friends,
            (true, false) => Friendship::Asked,
            (false, _) => Friendship::Asking,
        };
        Ok((PersonId(row.get(0)?), friendship))
    };
    query.query_map([person.0], entry)?.collect()
}

pub fn ask(db: &Connection, person: PersonId, other: PersonId) -> Result<()> {
    db.prepare_cached("INSERT OR IGNORE INTO friend VALUES (?, ?)")?
        .execute([person.0, other.0])
        .map(drop)
}

pub fn part(db: &Connection, person: PersonId, other: PersonId) -> Result<()> {
    let sql = "DELETE FROM friend WHERE (person_id, friend_id) IN (VALUES (?1, ?2), (?2, ?1))";
    db.prepare_cached(sql)?.execute([person.0, other.0]).map(drop)
}

/// Gives an heir the friends of `from`, who then has none.
pub fn hand_over(db: &Connection, from: PersonId, heir: Option<PersonId>) -> Result<()> {
    if let Some(heir) = heir {
        db.execute(
            "INSERT OR IGNORE INTO friend
             SELECT ?2, friend_id FROM friend WHERE person_id = ?1 AND friend_id <> ?2
             UNION SELECT person_id, ?2 FROM friend WHERE friend_id = ?1 AND person_id <> ?2",
            [from.0, heir.0],
        )?;
    }
    db.execute("DELETE FROM friend WHERE ?1 IN (person_id, friend_id)", [from.0]).map(drop)
}
