//! All that training keeps for a person, for when they sign in or leave.

use app::PersonId;
use rusqlite::{Connection, Result};

use super::puzzles::tries;

const TABLES: [&str; 9] = [
    "alias",
    "card",
    "course_step",
    "pupil",
    "puzzle_run",
    "puzzle_try",
    "repertoire_move",
    "repertoire_slip",
    "site_account",
];

/// Where both have a row for one thing, the heir's own stands, but for homework that is further on and a better run.
pub fn hand_over(db: &Connection, from: PersonId, heir: Option<PersonId>) -> Result<()> {
    if let Some(heir) = heir {
        for (table, key, worth) in
            [("pupil", "homework_id", "answered"), ("puzzle_run", "kind", "best")]
        {
            let give_way = format!(
                "DELETE FROM {table} AS own WHERE person_id = ? AND {worth} < (SELECT {worth} FROM {table} WHERE person_id = ? AND {key} = own.{key})"
            );
            db.execute(&give_way, [heir.0, from.0])?;
        }
        for table in TABLES {
            db.execute(
                &format!("UPDATE OR IGNORE {table} SET person_id = ? WHERE person_id = ?"),
                [heir.0, from.0],
            )?;
        }
        tries::rate_again(db, heir)?;
    }
    TABLES.iter().try_for_each(|table| {
        db.execute(&format!("DELETE FROM {table} WHERE person_id = ?"), [from.0]).map(drop)
    })
}

/// Everyone who has any.
pub fn owners(db: &Connection) -> Result<Vec<PersonId>> {
    let sql = TABLES.map(|table| format!("SELECT person_id FROM {table}")).join(" UNION ");
    db.prepare(&sql)?.query_map([], |row| row.get(0).map(PersonId))?.collect()
}
