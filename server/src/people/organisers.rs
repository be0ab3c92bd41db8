//! Who is an organiser, and the link that makes the first.

use app::organiser::{Deed, LINK_MINUTES, LINK_PATH, OrganiserFault};
use app::{Error, PersonId};
use rusqlite::{Connection, Result, params};

use super::changes::Rotation;
use super::log::{self, Actor};
use super::persons::{self, PasswordHash, TokenHash};
use super::{accounts, cards, secrets, sessions};
use crate::database::Abort;
use crate::time;

/// Whether there is one who can still come in: by a password, or by a browser that is theirs.
pub fn exist(db: &Connection) -> Result<bool> {
    let sql = "SELECT 1 FROM person WHERE is_organiser
               AND (password_hash <> '!' OR EXISTS (SELECT 1 FROM session WHERE person_id = id))";
    db.prepare_cached(sql)?.exists([])
}

/// Whether one of them has a password, and so does not depend on a browser's cookie.
pub fn have_a_password(db: &Connection) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM person WHERE is_organiser AND password_hash <> '!'")?
        .exists([])
}

/// A card lies around, and so never stands for an organiser. Nor does a browser that it signed in.
pub fn set(
    db: &Connection,
    actor: Actor,
    person: PersonId,
    is_organiser: bool,
) -> Result<(), Abort> {
    if is_organiser && accounts::password(db, person)? == Some(PasswordHash::none()) {
        return Err(OrganiserFault::NeedsPassword.into());
    } else if is_organiser && cards::is_held_by(db, person)? {
        sessions::end_all(db, person)?;
    }
    log::note(db, actor, Some(person), &Deed::SetOrganiser(is_organiser))?;
    Ok(set_role(db, person, is_organiser)?)
}

fn set_role(db: &Connection, person: PersonId, is_organiser: bool) -> Result<()> {
    if is_organiser {
        cards::withdraw(db, person)?;
    }
    db.execute("UPDATE person SET is_organiser = ? WHERE id = ?", params![is_organiser, person.0])
        .map(drop)
}

/// Returns its path.
pub fn make_link(db: &Connection) -> Result<String> {
    let token = secrets::token();
    db.execute("DELETE FROM organiser_link WHERE expires_at <= ?", [time::timestamp().0])?;
    db.execute(
        "INSERT INTO organiser_link VALUES (?, ?)",
        params![secrets::hash(&token), secrets::expiry(LINK_MINUTES).0],
    )?;
    Ok(format!("{LINK_PATH}?token={token}"))
}

/// Uses a link up, for the browser's person or else a new guest.
pub fn follow_link(db: &Connection, browser: Rotation, link: TokenHash) -> Result<(), Abort> {
    let spend = "DELETE FROM organiser_link WHERE token_hash = ? AND expires_at > ?";
    if db.execute(spend, params![link, browser.now.0])? == 0 {
        return Err(Error::BadLink.into());
    }
    let person = browser
        .holder(db)?
        .map_or_else(|| persons::create(db, browser.now), |(person, _)| Ok(person))?;
    log::note(db, Some(person), None, &Deed::FollowedLink)?;
    set_role(db, person, true)?;
    // It makes one browser an organiser, so the person's others must sign in again.
    sessions::end_all(db, person)?;
    Ok(sessions::start(db, browser.new, person, browser.now)?)
}
