//! Open tables.

use app::club::{Chair, OpenTable};
use app::play::{Player, Terms, Timestamp};
use app::{Bot, GameId, PersonId};
use rusqlite::{Connection, Params, Result, Row, params};

use crate::database::column::Text;
use crate::people::persons;
use crate::play::games;

/// Stores a new table, or a changed one, which keeps its place in the queue.
pub fn save(db: &Connection, table: &OpenTable, now: Timestamp) -> Result<()> {
    let id = Text(table.id);
    db.prepare_cached(
        "INSERT INTO open_table VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
         ON CONFLICT DO UPDATE SET revision = ?2, host_id = ?3, terms = ?4, random_colors = ?5, listed = ?6",
    )?
    .execute(params![
        id,
        table.revision,
        table.host.id.0,
        Text(&table.terms),
        table.random_colors,
        table.listed,
        now.0
    ])?;
    db.prepare_cached("DELETE FROM chair WHERE table_id = ?")?.execute([&id])?;
    for (place, chair) in (0_u8..).zip(&table.chairs) {
        let bot = if let Chair::Taken(player) = chair { player.bot() } else { None };
        db.prepare_cached("INSERT INTO chair VALUES (?, ?, ?, ?, ?)")?.execute(params![
            id,
            place,
            chair.person().map(|person| person.id.0),
            matches!(chair, Chair::Reserved(_)),
            bot.map(Bot::number),
        ])?;
    }
    Ok(())
}

pub fn remove(db: &Connection, id: GameId) -> Result<()> {
    db.prepare_cached("DELETE FROM open_table WHERE id = ?")?.execute([Text(id)]).map(drop)
}

/// Frees a person's chair, and withdraws the table if it is no longer wanted.
pub fn leave(
    db: &Connection,
    mut table: OpenTable,
    person: PersonId,
    now: Timestamp,
) -> Result<()> {
    if table.stand_up(person) { save(db, &table, now) } else { remove(db, table.id) }
}

/// Takes a person away from the listed tables where they sit, and returns all who were at them.
pub fn withdraw_offers(db: &Connection, person: PersonId, now: Timestamp) -> Result<Vec<PersonId>> {
    let mut concerned = Vec::new();
    for table in of(db, person)?.into_iter().filter(|table| table.listed && table.seats(person)) {
        concerned.extend(table.people());
        leave(db, table, person, now)?;
    }
    Ok(concerned)
}

pub fn remove_expired(db: &Connection) -> Result<()> {
    db.prepare_cached(&format!("DELETE FROM open_table WHERE {}", expired()))?.execute([]).map(drop)
}

/// Gives `heir` the chairs and the tables of `from`, except where they would sit twice.
pub fn hand_over(db: &Connection, from: PersonId, heir: PersonId) -> Result<()> {
    let theirs = "SELECT table_id FROM chair WHERE person_id = ?2";
    for sql in [
        format!("UPDATE open_table SET host_id = ?2 WHERE host_id = ?1 AND id NOT IN ({theirs})"),
        format!(
            "UPDATE chair SET person_id = ?2 WHERE person_id = ?1 AND table_id NOT IN ({theirs})"
        ),
    ] {
        db.execute(&sql, [from.0, heir.0])?;
    }
    Ok(())
}

fn expired() -> String {
    format!("opened_at < unixepoch('now', '-{} days') * 1000", OpenTable::KEPT_DAYS)
}

pub fn get(db: &Connection, id: GameId) -> Result<Option<OpenTable>> {
    Ok(select(db, "id = ?", [Text(id)])?.pop())
}

/// Where a person sits or is challenged to.
pub fn of(db: &Connection, person: PersonId) -> Result<Vec<OpenTable>> {
    select(db, "id IN (SELECT table_id FROM chair WHERE person_id = ?)", [person.0])
}

pub fn listed(db: &Connection) -> Result<Vec<OpenTable>> {
    select(db, "listed", [])
}

/// Where quick pairing on these terms could seat someone.
pub fn for_pairing(db: &Connection, terms: &Terms) -> Result<Vec<OpenTable>> {
    // Not compared as text: another release may spell the same terms with more fields.
    let mut tables = select(db, "listed AND random_colors", [])?;
    tables.retain(|table| table.terms == *terms);
    Ok(tables)
}

/// Oldest first.
fn select(db: &Connection, condition: &'static str, values: impl Params) -> Result<Vec<OpenTable>> {
    let mut query = db.prepare_cached(&format!(
        "SELECT * FROM open_table WHERE {condition} AND NOT {} ORDER BY rowid",
        expired()
    ))?;
    let table = |row: &Row| {
        let id = row.get::<_, Text<_>>("id")?.0;
        Ok(OpenTable {
            id,
            revision: row.get("revision")?,
            host: persons::get(db, PersonId(row.get("host_id")?))?,
            terms: row.get::<_, Text<_>>("terms")?.0,
            chairs: chairs(db, id)?,
            random_colors: row.get("random_colors")?,
            listed: row.get("listed")?,
            away: Vec::new(),
        })
    };
    query.query_map(values, table)?.collect()
}

fn chairs(db: &Connection, id: GameId) -> Result<Vec<Chair>> {
    let mut query = db.prepare_cached("SELECT * FROM chair WHERE table_id = ? ORDER BY place")?;
    let chair = |row: &Row| {
        Ok(match games::player(db, row)? {
            None => Chair::Empty,
            Some(Player::Person(person)) if row.get("reserved")? => Chair::Reserved(person),
            Some(player) => Chair::Taken(player),
        })
    };
    query.query_map([Text(id)], chair)?.collect()
}
