//! Passwords and invitations.

use app::play::Timestamp;
use app::{DisplayName, PersonId};
use rusqlite::{Connection, OptionalExtension, Result, params};

use super::{PasswordHash, TokenHash};
use crate::people::NameKey;
use crate::store::column::Text;

/// An account as the host sees it.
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

/// The account that a name stands for, however it is spelt.
pub fn find(db: &Connection, name: &str) -> Result<Option<(PersonId, PasswordHash)>> {
    // The exact name always works, even if a newer Unicode folds it differently from its key.
    let mut query = db.prepare_cached(
        "SELECT id, password_hash FROM person
         WHERE password_hash IS NOT NULL AND (name_key = ?1 OR name = ?2)",
    )?;
    let read = |row: &rusqlite::Row| Ok((PersonId(row.get(0)?), PasswordHash(row.get(1)?)));
    query.query_row([NameKey::of(name).as_str(), name], read).optional()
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
