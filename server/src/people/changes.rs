//! Changes of name and identity. Each runs in one transaction and checks before it writes, so a
//! refusal changes nothing and a race has one winner.

use app::people::AccountFault;
use app::play::Timestamp;
use app::{DisplayName, PersonId};
use rusqlite::{Connection, Result};

use super::{NameKey, names};
use crate::store::people::departures::{self, Handover};
use crate::store::people::{self, PasswordHash, TokenHash, accounts, sessions};

/// The people whose names changed, or why nothing did.
pub type Renamed = Result<Result<Vec<PersonId>, AccountFault>>;

/// A browser that trades its session, if it has one, for a new one. No token outlives a change of
/// who it stands for, so one that was planted or overheard beforehand gains nothing.
#[derive(Clone, Copy)]
pub struct Rotation {
    pub old: Option<TokenHash>,
    pub new: TokenHash,
    pub now: Timestamp,
}

impl Rotation {
    fn holder(self, db: &Connection) -> Result<Option<(PersonId, bool)>> {
        self.old.map_or(Ok(None), |old| sessions::holder(db, old))
    }
}

pub fn rename(db: &Connection, id: PersonId, name: &DisplayName) -> Renamed {
    let has_account = people::get(db, id)?.has_account;
    if let Some(fault) = objection(db, Some(id), name, has_account)? {
        return Ok(Err(fault));
    }
    take_name(db, id, name, has_account).map(Ok)
}

/// `invitation` is given if the club demands one.
pub fn sign_up(
    db: &Connection,
    browser: Rotation,
    name: &DisplayName,
    password: &PasswordHash,
    invitation: Option<TokenHash>,
) -> Renamed {
    let guest = match browser.holder(db)? {
        Some((_, true)) => return Ok(Err(AccountFault::AlreadySignedIn)),
        holder => holder.map(|(guest, _)| guest),
    };
    // Before the name, so that strangers cannot ask who is in a private club.
    if let Some(code) = invitation
        && !accounts::is_invited(db, code, browser.now)?
    {
        return Ok(Err(AccountFault::BadInvitation));
    }
    if let Some(fault) = objection(db, guest, name, true)? {
        return Ok(Err(fault));
    }
    if let Some(code) = invitation {
        accounts::spend_invitation(db, code)?;
    }
    let id = guest.map_or_else(|| people::create(db, browser.now), Ok)?;
    let renamed = take_name(db, id, name, true)?;
    accounts::set_password(db, id, password)?;
    sessions::end_all(db, id)?;
    sessions::start(db, browser.new, id, browser.now)?;
    Ok(Ok(renamed))
}

/// Makes a browser `person`. If it was another guest, that guest leaves everything to them.
pub fn switch(db: &Connection, browser: Rotation, person: PersonId) -> Result<()> {
    if let Some((guest, false)) = browser.holder(db)?
        && guest != person
    {
        departures::leave(db, Handover { from: guest, heir: Some(person) }, browser.now)?;
    }
    if let Some(old) = browser.old {
        sessions::end(db, old)?;
    }
    sessions::start(db, browser.new, person, browser.now)
}

/// Guests may share a name with each other, but nobody may with an account.
fn objection(
    db: &Connection,
    claimant: Option<PersonId>,
    name: &DisplayName,
    for_account: bool,
) -> Result<Option<AccountFault>> {
    let owner = accounts::find(db, name.as_str())?.map(|(owner, _)| owner);
    Ok(if names::is_reserved(name) || owner.is_some_and(|owner| Some(owner) != claimant) {
        Some(AccountFault::NameTaken)
    } else if for_account && NameKey::of(name.as_str()).as_str().is_empty() {
        Some(AccountFault::NameWithoutLetters)
    } else {
        None
    })
}

/// An account's name is its own, so the guests who had it are marked as guests.
fn take_name(
    db: &Connection,
    id: PersonId,
    name: &DisplayName,
    for_account: bool,
) -> Result<Vec<PersonId>> {
    let mut renamed = vec![id];
    if for_account {
        for guest in people::named(db, &NameKey::of(name.as_str()))? {
            if let Some(theirs) = guest.name.filter(|_| guest.id != id) {
                people::rename(db, guest.id, &names::displaced(&theirs))?;
                renamed.push(guest.id);
            }
        }
    }
    people::rename(db, id, name)?;
    Ok(renamed)
}
