//! All that training keeps for a person, for when they sign in or leave.

use app::PersonId;
use app::review::MAX_ALIASES;
use app::training::MAX_REPERTOIRE_MOVES;
use rusqlite::{Connection, Result};

use super::homework;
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

/// An heir may end up past these limits, so that nothing is lost, but takes no more from then on.
const LIMITED: [(&str, usize); 2] =
    [("alias", MAX_ALIASES), ("repertoire_move", 2 * MAX_REPERTOIRE_MOVES)];

/// Where both have a row for one thing, the heir's own stands, but for a better run.
pub fn hand_over(db: &Connection, from: PersonId, heir: Option<PersonId>) -> Result<()> {
    if let Some(heir) = heir {
        let give_way = "DELETE FROM puzzle_run AS own WHERE person_id = ?
                        AND best < (SELECT best FROM puzzle_run WHERE person_id = ? AND kind = own.kind)";
        db.execute(give_way, [heir.0, from.0])?;
        homework::store::merge(db, from, heir)?;
        for table in TABLES {
            let count = format!("SELECT count(*) FROM {table} WHERE person_id = ?");
            let rows: u32 = db.query_row(&count, [heir.0], |row| row.get(0))?;
            if LIMITED.iter().all(|&(limited, most)| limited != table || rows as usize <= most) {
                let update =
                    format!("UPDATE OR IGNORE {table} SET person_id = ? WHERE person_id = ?");
                db.execute(&update, [heir.0, from.0])?;
            }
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
