//! What the files themselves say after a crash.

use std::fs;
use std::path::Path;

use rusqlite::Connection;

use crate::ensure;
use crate::support::Fallible;

/// Each counts something that must not exist.
const RATING_FAULTS: [(&str, &str); 3] = [
    (
        "players whose rating has not counted exactly their finished games",
        "SELECT count(*) FROM person
         WHERE (SELECT coalesce(sum(games), 0) FROM rating WHERE person_id = person.id) <> (
             SELECT count(*) FROM seat JOIN game ON game.id = game_id
             WHERE person_id = person.id AND rated AND result <> '*')",
    ),
    (
        "rating changes that do not begin where the last one ended",
        "SELECT count(*) FROM (
             SELECT old_points - lag(new_points, 1, 1500) OVER (PARTITION BY person_id ORDER BY id)
                 AS gap FROM rating_change)
         WHERE gap <> 0",
    ),
    (
        "ratings that are not where their last change ended",
        "SELECT count(*) FROM rating WHERE 1 <= abs(value - (
             SELECT new_points FROM rating_change WHERE person_id = rating.person_id
             ORDER BY id DESC LIMIT 1))",
    ),
];

#[derive(Default)]
pub struct Audit {
    pub games_rated: u32,
    pub reviews_done: u32,
    pub reviews_waiting: u32,
}

/// Works on a copy, so that the next server meets the crash's logs itself.
pub fn audit(data: &Path) -> Fallible<Audit> {
    let copy = tempfile::tempdir()?;
    let open = |name: &str| -> Fallible<Connection> {
        let files = [name.to_owned(), format!("{name}-wal")];
        for file in files.iter().filter(|file| data.join(file).exists()) {
            fs::copy(data.join(file), copy.path().join(file))?;
        }
        let db = Connection::open(copy.path().join(name))?;
        let verdict: String = db.query_row("PRAGMA integrity_check", [], |row| row.get(0))?;
        ensure(verdict == "ok", || format!("{name}: {verdict}"))?;
        none(&db, "rows that refer to nothing", "SELECT count(*) FROM pragma_foreign_key_check")?;
        Ok(db)
    };
    let (club, reviews) = (open("rookery.sqlite")?, open("reviews.sqlite")?);
    open("library.sqlite")?;
    RATING_FAULTS.iter().try_for_each(|(what, sql)| none(&club, what, sql))?;
    Ok(Audit {
        games_rated: count(&club, "SELECT count(DISTINCT game_id) FROM rating_change")?,
        reviews_done: count(&reviews, "SELECT count(*) FROM review")?,
        reviews_waiting: count(&reviews, "SELECT count(*) FROM request")?,
    })
}

fn count(db: &Connection, sql: &str) -> Fallible<u32> {
    Ok(db.query_row(sql, [], |row| row.get(0))?)
}

fn none(db: &Connection, what: &str, sql: &str) -> Fallible<()> {
    let found = count(db, sql)?;
    ensure(found == 0, || format!("{what}: {found}"))
}
