//! The browser behind one request: who it is, whether it may come in, and its next cookie.

use std::sync::{Arc, Mutex, PoisonError};

use app::organiser::OrganiserFault;
use app::people::AccountFault;
use app::{PersonId, Result};

use super::persons::{self, TokenHash};
use super::{People, Visitor, secrets, sessions};
use crate::limits::{Address, Entry};
use crate::policy::Permission;
use crate::time;

pub enum CookieChange {
    Set(String),
    Clear,
}

#[derive(Clone)]
pub struct Browser {
    pub(super) people: Arc<People>,
    pub(super) address: Address,
    is_remote: bool,
    sent: Option<String>,
    visitor: Option<Visitor>,
    change: Arc<Mutex<Option<CookieChange>>>,
}

impl Browser {
    /// Looks up the token that a browser sent. Nothing is stored.
    pub fn identify(
        people: Arc<People>,
        address: Address,
        is_remote: bool,
        token: Option<String>,
    ) -> Result<Self> {
        // A connection may be left from when other devices were let in.
        if is_remote && !people.network.is_open() {
            return Err(app::Error::Unreachable);
        }
        let sent = token.filter(|token| secrets::is_token(token));
        let session = sent.as_deref().map(secrets::hash);
        let mut browser =
            Self { people, address, is_remote, sent, visitor: None, change: Arc::default() };
        if let Some(session) = session
            && let Some((person, has_account)) =
                browser.people.database.look_up(|db| sessions::holder(db, session))?
        {
            browser.recognise(person, has_account, session);
        }
        Ok(browser)
    }

    /// Refuses all but accounts and organisers if the club is private.
    pub fn check_admission(&self) -> Result<()> {
        if !self.visitor.as_ref().map_or(!self.people.policy.is_private(), Visitor::is_admitted) {
            return Err(AccountFault::SignInRequired.into());
        }
        Ok(())
    }

    pub fn visitor(&self) -> Result<&Visitor> {
        self.check_admission()?;
        Ok(self.visitor.as_ref().ok_or(AccountFault::SessionEnded)?)
    }

    /// Nobody is made a guest for it.
    pub fn organiser(&self) -> Result<Visitor> {
        self.check_admission()?;
        let visitor = self.visitor.clone().ok_or(OrganiserFault::NotOrganiser)?;
        self.people.policy.require(visitor.person, Permission::Organise).map(|()| visitor)
    }

    /// The visitor for a call: a new guest, if the browser has no token.
    ///
    /// A token that has ended is refused, not replaced. The request may have crossed the answer
    /// to a sign-in, whose cookie a guest's would overwrite.
    pub async fn enter(&mut self) -> Result<Visitor> {
        if self.sent.is_none() {
            self.become_guest().await?;
        }
        self.visitor().cloned()
    }

    /// Renews the browser's cookie for a page, or else makes it a new guest.
    pub async fn open_page(&mut self) -> Result<()> {
        self.check_admission()?;
        match self.visitor.as_ref().and(self.sent.clone()) {
            Some(token) => self.change_cookie(CookieChange::Set(token)),
            None => self.become_guest().await?,
        }
        Ok(())
    }

    /// The last change that this request, or any clone of it, asked for.
    pub fn take_cookie_change(&self) -> Option<CookieChange> {
        self.change.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// The browser's session, even a guest's that a private club does not admit.
    pub(super) fn session(&self) -> Option<TokenHash> {
        self.visitor.as_ref().map(|visitor| visitor.session)
    }

    pub(super) fn change_cookie(&self, change: CookieChange) {
        *self.change.lock().unwrap_or_else(PoisonError::into_inner) = Some(change);
    }

    async fn become_guest(&mut self) -> Result<()> {
        self.check_admission()?;
        self.people.limits.check_entry(Entry::Guest, self.address)?;
        let token = secrets::token();
        let (session, now) = (secrets::hash(&token), time::timestamp());
        let create = self.people.database.write(move |db| {
            let person = persons::create(db, now)?;
            sessions::start(db, session, person, now).map(|()| person)
        });
        let person = create.await?;
        self.recognise(person, false, session);
        self.change_cookie(CookieChange::Set(token));
        Ok(())
    }

    fn recognise(&mut self, person: PersonId, has_account: bool, session: TokenHash) {
        self.people.limits.saw(person, self.address);
        let people = Arc::clone(&self.people);
        self.visitor =
            Some(Visitor { person, has_account, is_remote: self.is_remote, session, people });
    }
}
