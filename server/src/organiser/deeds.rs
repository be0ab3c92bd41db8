//! What is done to a person, from the page or the command line. Each is one transaction with its
//! entry in the log.

use app::organiser::{Deed, OrganiserFault};
use app::people::{AccountFault, Password};
use app::play::Timestamp;
use app::{DisplayName, Person, PersonId};
use rusqlite::{Connection, params};

use crate::database::Abort;
use crate::people::departures::{self, Handover};
use crate::people::log::{self, Actor};
use crate::people::persons::{self, PasswordHash};
use crate::people::{Passwords, accounts, changes, organisers, secrets, sessions};
use crate::play::records;
use crate::{policy, time};

type Done<T = ()> = Result<T, Abort>;

const MINUTES_PER_DAY: u32 = 24 * 60;

/// Someone who has not left.
pub fn find(db: &Connection, person: PersonId) -> Done<Person> {
    persons::joined_at(db, person)?.ok_or(AccountFault::NoSuchPerson)?;
    Ok(persons::get(db, person)?)
}

/// Logs a deed, if its subject exists.
pub fn begin(db: &Connection, actor: Actor, person: PersonId, deed: &Deed) -> Done<Person> {
    let found = find(db, person)?;
    log::note(db, actor, Some(person), deed)?;
    Ok(found)
}

/// No organiser is removed, or has their way in handed to another, by a slip. The operator may.
pub fn spare_organisers(db: &Connection, actor: Actor, person: PersonId) -> Done {
    find(db, person)?;
    if actor.is_some() && policy::standing(db, person)?.is_organiser {
        Err(OrganiserFault::IsOrganiser.into())
    } else {
        Ok(())
    }
}

/// Returns everyone whose name has changed.
pub fn rename(
    db: &Connection,
    actor: Actor,
    person: PersonId,
    name: &DisplayName,
) -> Done<Vec<PersonId>> {
    begin(db, actor, person, &Deed::Renamed(name.to_string()))?;
    records::forget_name(db, person)?;
    changes::rename(db, person, name)
}

pub fn note_real_name(
    db: &Connection,
    actor: Actor,
    person: PersonId,
    name: Option<&DisplayName>,
) -> Done {
    begin(db, actor, person, &Deed::NotedRealName)?;
    db.execute(
        "UPDATE person SET real_name = ? WHERE id = ?",
        params![name.map(DisplayName::as_str), person.0],
    )?;
    Ok(())
}

pub fn lock_name(db: &Connection, actor: Actor, person: PersonId, is_locked: bool) -> Done {
    begin(db, actor, person, &Deed::SetNameLocked(is_locked))?;
    db.execute("UPDATE person SET is_name_locked = ? WHERE id = ?", params![is_locked, person.0])?;
    Ok(())
}

pub fn mute(db: &Connection, actor: Actor, person: PersonId, is_muted: bool) -> Done {
    begin(db, actor, person, &Deed::SetMuted(is_muted))?;
    db.execute("UPDATE person SET is_muted = ? WHERE id = ?", params![is_muted, person.0])?;
    Ok(())
}

pub fn appoint(db: &Connection, actor: Actor, person: PersonId, is_organiser: bool) -> Done {
    find(db, person)?;
    organisers::set(db, actor, person, is_organiser)?;
    if organisers::exist(db)? { Ok(()) } else { Err(OrganiserFault::LastOrganiser.into()) }
}

/// Their opponents keep their games, without the name.
pub fn remove(db: &Connection, actor: Actor, person: PersonId) -> Done {
    spare_organisers(db, actor, person)?;
    begin(db, actor, person, &Deed::Removed)?;
    Ok(departures::leave(db, Handover { from: person, heir: None }, time::timestamp())?)
}

pub fn merge(db: &Connection, actor: Actor, person: PersonId, heir: PersonId) -> Done {
    spare_organisers(db, actor, person)?;
    if person == heir {
        return Err(OrganiserFault::SamePerson.into());
    } else if find(db, person)?.has_account && !find(db, heir)?.has_account {
        return Err(OrganiserFault::GuestHeir.into());
    }
    begin(db, actor, person, &Deed::MergedInto(log::label(db, heir)?))?;
    records::forget_name(db, person)?;
    Ok(departures::leave(db, Handover { from: person, heir: Some(heir) }, time::timestamp())?)
}

/// One that can be read out, and its hash.
pub async fn new_password(passwords: &Passwords) -> app::Result<(String, PasswordHash)> {
    let password = secrets::code();
    Ok((password.clone(), passwords.hash(Password::try_from(password)?).await?))
}

/// Also signs them out everywhere.
pub fn reset_password(
    db: &Connection,
    actor: Actor,
    person: PersonId,
    hash: &PasswordHash,
) -> Done {
    spare_organisers(db, actor, person)?;
    if !begin(db, actor, person, &Deed::ResetPassword)?.has_account {
        return Err(AccountFault::NoAccount.into());
    }
    accounts::set_password(db, person, hash)?;
    Ok(sessions::end_all(db, person)?)
}

/// Returns the code, and when it expires.
pub fn invite(db: &Connection, actor: Actor, uses: u16, days: u16) -> Done<(String, Timestamp)> {
    let (code, expires) = (secrets::code(), secrets::expiry(u32::from(days) * MINUTES_PER_DAY));
    log::note(db, actor, None, &Deed::Invited)?;
    accounts::invite(db, secrets::hash_code(&code), uses, expires)?;
    Ok((code, expires))
}
