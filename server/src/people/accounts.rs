//! Passwords and invitations.

use app::play::Timestamp;
use app::{DisplayName, PersonId};
use rusqlite::{Connection, Result, params};

use super::persons::{PasswordHash, TokenHash};
use super::{NameKey, look_alike};
use crate::database::column::Text;

/// An account as the operator sees it.
pub struct Member {
    pub id: PersonId,
    pub name: DisplayName,
    pub joined_at: Timestamp,
    pub games: u32,
    pub browsers: u32,
}

/// In the order of their names.
pub fn list(db: &Connection) -> Result<Vec<Member>> {
    let mut query = db.prepare(
        "SELECT id, name, created_at,
                (SELECT count(DISTINCT game_id) FROM seat WHERE person_id = person.id),
                (SELECT count(*) FROM session WHERE person_id = person.id)
         FROM person WHERE password_hash IS NOT NULL ORDER BY name COLLATE NOCASE",
    )?;
    let members = query.query_map([], |row| {
        let (id, Text(name), joined_at, games, browsers) = row.try_into()?;
        Ok(Member { id: PersonId(id), name, joined_at: Timestamp(joined_at), games, browsers })
    })?;
    members.collect()
}

/// The account that has this name, or one that looks just like it.
pub fn find(db: &Connection, name: &str) -> Result<Option<(PersonId, PasswordHash)>> {
    let mut near = near(db, name)?.into_iter();
    Ok(near.find(|(theirs, _)| look_alike(theirs, name)).map(|(_, account)| account))
}

/// Whoever signs in may also leave out accents and spaces, as long as only one account fits.
pub fn find_for_sign_in(db: &Connection, name: &str) -> Result<Option<(PersonId, PasswordHash)>> {
    match <[_; 1]>::try_from(near(db, name)?) {
        Ok([(_, only)]) => Ok(Some(only)),
        Err(_) => find(db, name),
    }
}

/// The accounts that share a name's key, with their names, the exact one first.
fn near(db: &Connection, name: &str) -> Result<Vec<(String, (PersonId, PasswordHash))>> {
    // The exact name always works, even if a newer Unicode folds it differently from its key.
    let mut query = db.prepare_cached(
        "SELECT name, id, password_hash FROM person
         WHERE password_hash IS NOT NULL AND (name_key = ?1 OR name = ?2) ORDER BY name <> ?2",
    )?;
    let read =
        |row: &rusqlite::Row| Ok((row.get(0)?, (PersonId(row.get(1)?), PasswordHash(row.get(2)?))));
    query.query_map([NameKey::of(name).as_str(), name], read)?.collect()
}

/// `None` for a guest.
pub fn password(db: &Connection, id: PersonId) -> Result<Option<PasswordHash>> {
    let mut query = db.prepare_cached("SELECT password_hash FROM person WHERE id = ?")?;
    Ok(query.query_row([id.0], |row| row.get::<_, Option<_>>(0))?.map(PasswordHash))
}

pub fn set_password(db: &Connection, id: PersonId, password: &PasswordHash) -> Result<()> {
    let set = "UPDATE person SET password_hash = ? WHERE id = ? AND left_at IS NULL";
    db.execute(set, params![password.0, id.0]).map(drop)
}

pub fn invite(db: &Connection, code: TokenHash, uses: u16, expires: Timestamp) -> Result<()> {
    db.execute("INSERT INTO invitation VALUES (?, ?, ?)", params![code, uses, expires.0]).map(drop)
}

/// Withdraws every invitation, and says how many were still good.
pub fn withdraw_invitations(db: &Connection, now: Timestamp) -> Result<usize> {
    db.execute("DELETE FROM invitation WHERE uses_left > 0 AND expires_at > ?", [now.0])
}

/// Takes one use of an invitation, and says whether it had one to give.
pub fn spend_invitation(db: &Connection, code: TokenHash, now: Timestamp) -> Result<bool> {
    let spend = "UPDATE invitation SET uses_left = uses_left - 1
                 WHERE code_hash = ? AND uses_left > 0 AND expires_at > ?";
    Ok(db.execute(spend, params![code, now.0])? == 1)
}
