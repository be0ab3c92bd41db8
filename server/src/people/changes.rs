//! Changes of name and identity. Each runs in one transaction, so a refusal changes nothing and
//! a race has one winner.

use app::organiser::OrganiserFault;
use app::people::AccountFault;
use app::play::Timestamp;
use app::{DisplayName, PersonId};
use rusqlite::{Connection, Result};

use super::departures::{self, Handover};
use super::persons::{self, PasswordHash, TokenHash};
use super::{NameKey, accounts, names, sessions};
use crate::database::Abort;
use crate::policy;

/// The people whose names changed, or why none did.
type Renamed = Result<Vec<PersonId>, Abort>;

/// A browser that trades its session, if it has one, for a new one. No token outlives a change of
/// who it stands for, so one that was planted or overheard beforehand gains nothing.
#[derive(Clone, Copy)]
pub struct Rotation {
    pub old: Option<TokenHash>,
    pub new: TokenHash,
    pub now: Timestamp,
}

impl Rotation {
    pub fn holder(self, db: &Connection) -> Result<Option<(PersonId, bool)>> {
        self.old.map_or(Ok(None), |old| sessions::holder(db, old))
    }

    fn begin(self, db: &Connection, person: PersonId) -> Result<()> {
        self.old.map_or(Ok(()), |old| sessions::end(db, old))?;
        sessions::start(db, self.new, person, self.now)
    }
}

pub fn rename(db: &Connection, id: PersonId, name: &DisplayName) -> Renamed {
    let has_account = persons::get(db, id)?.has_account;
    check_name(db, Some(id), name, has_account)?;
    Ok(take_name(db, id, name, has_account)?)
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
        Some((_, true)) => return Err(AccountFault::AlreadySignedIn.into()),
        holder => holder.map(|(guest, _)| guest),
    };
    // Before the name, so that strangers cannot ask who is in a private club.
    if let Some(code) = invitation
        && !accounts::spend_invitation(db, code, browser.now)?
    {
        return Err(AccountFault::BadInvitation.into());
    }
    if let Some(guest) = guest
        && policy::standing(db, guest)?.is_name_locked
        && persons::get(db, guest)?.name.as_ref() != Some(name)
    {
        return Err(OrganiserFault::NameLocked.into());
    }
    check_name(db, guest, name, true)?;
    let id = guest.map_or_else(|| persons::create(db, browser.now), Ok)?;
    let renamed = take_name(db, id, name, true)?;
    accounts::set_password(db, id, password)?;
    sessions::end_all(db, id)?;
    sessions::start(db, browser.new, id, browser.now)?;
    Ok(renamed)
}

/// An account that has no password, and is signed in to by a card.
pub fn enrol(
    db: &Connection,
    name: &DisplayName,
    now: Timestamp,
) -> Result<(PersonId, Vec<PersonId>), Abort> {
    check_name(db, None, name, true)?;
    let id = persons::create(db, now)?;
    let renamed = take_name(db, id, name, true)?;
    accounts::set_password(db, id, &PasswordHash::none())?;
    Ok((id, renamed))
}

/// Makes a browser `person`. If it was another guest, that guest leaves everything to them.
pub fn switch(db: &Connection, browser: Rotation, person: PersonId) -> Result<(), Abort> {
    if let Some(guest) = outgoing_guest(db, browser, person)? {
        departures::leave(db, Handover { from: guest, heir: Some(person) }, browser.now)?;
    }
    Ok(browser.begin(db, person)?)
}

/// Tablets go from hand to hand, so a card takes nothing over from the guest before.
pub fn switch_by_card(db: &Connection, browser: Rotation, person: PersonId) -> Result<(), Abort> {
    outgoing_guest(db, browser, person)?;
    Ok(browser.begin(db, person)?)
}

/// Signing in at a guest organiser's browser would end their role, or else hand it to anyone.
fn outgoing_guest(
    db: &Connection,
    browser: Rotation,
    person: PersonId,
) -> Result<Option<PersonId>, Abort> {
    let is_organiser = |person| policy::standing(db, person).map(|it| it.is_organiser);
    match browser.holder(db)? {
        Some((guest, false)) if guest != person => {
            match is_organiser(guest)? && !is_organiser(person)? {
                true => Err(OrganiserFault::OrganisersBrowser.into()),
                false => Ok(Some(guest)),
            }
        }
        _ => Ok(None),
    }
}

/// Guests may share a name with each other, but nobody may with an account.
fn check_name(
    db: &Connection,
    claimant: Option<PersonId>,
    name: &DisplayName,
    for_account: bool,
) -> Result<(), Abort> {
    let owner = accounts::find(db, name.as_str())?.map(|(owner, _)| owner);
    if names::is_invisible(name) {
        Err(app::Error::BadName { limit: DisplayName::MAX_CHARS }.into())
    } else if names::is_reserved(name) || owner.is_some_and(|owner| Some(owner) != claimant) {
        Err(AccountFault::NameTaken.into())
    } else if for_account && NameKey::of(name.as_str()).as_str().is_empty() {
        Err(AccountFault::NameWithoutLetters.into())
    } else {
        Ok(())
    }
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
        for guest in persons::named(db, &NameKey::of(name.as_str()))? {
            if let Some(theirs) = guest.name.filter(|_| guest.id != id && !guest.has_account)
                && names::look_alike(theirs.as_str(), name.as_str())
            {
                persons::rename(db, guest.id, &names::displaced(&theirs))?;
                renamed.push(guest.id);
            }
        }
    }
    persons::rename(db, id, name)?;
    Ok(renamed)
}
