//! What a browser can ask about itself.

use app::calls::Access;
use app::calls::people::{
    ChangePassword, CreateLink, DeleteAccount, FollowLink, GetMe, Rename, SignIn, SignOut, SignUp,
    UseCard,
};
use app::organiser::{self, OrganiserFault};
use app::people::{AccountFault, Password, WhoAmI};
use app::{DeviceLink, DisplayName, Error, PersonId, Result};
use axum::Extension;
use axum::extract::Query;
use axum::extract::rejection::QueryRejection;
use axum::response::Redirect;
use axum::routing::get;
use rusqlite::Connection;
use serde::Deserialize;

use super::changes::{self, Rotation};
use super::departures::{self, Handover};
use super::persons::{self, PasswordHash};
use super::{
    Browser, CookieChange, NameKey, People, Visitor, accounts, cards, organisers, secrets, sessions,
};
use crate::database::Abort;
use crate::limits::{Activity, Entry};
use crate::policy::Permission;
use crate::routes::Routes;
use crate::routes::error::Failure;
use crate::time;

pub fn routes() -> Routes<People> {
    Routes::new()
        .call_on(Browser::who_am_i)
        .call_on(Browser::rename)
        .call_on(Browser::create_link)
        .call_on(Browser::follow_link)
        .call_on(Browser::sign_up)
        .call_on(Browser::sign_in)
        .call_on(Browser::sign_out)
        .call_on(Browser::change_password)
        .call_on(Browser::delete_account)
        .call_on(Browser::use_card)
        // A `HEAD`, as a preview of the link might send, does not use it up.
        .stream(organiser::LINK_PATH, Access::Anyone, get(follow_organiser_link).head(async || ()))
}

#[derive(Deserialize)]
struct OrganiserLink {
    token: String,
}

async fn follow_organiser_link(
    Extension(browser): Extension<Browser>,
    link: Result<Query<OrganiserLink>, QueryRejection>,
) -> Result<Redirect, Failure> {
    browser.people.limits.check_entry(Entry::SignIn, browser.address)?;
    let link = secrets::hash(&link.map(|Query(link)| link.token).unwrap_or_default());
    match browser.rotate(move |db, browser| organisers::follow_link(db, browser, link)).await {
        Ok(()) => Ok(Redirect::to(organiser::PAGE)),
        Err(Error::BadLink) => Ok(Redirect::to(&format!("{}?link=spent", organiser::PAGE))),
        Err(fault) => Err(fault.into()),
    }
}

impl Browser {
    async fn who_am_i(self, _: GetMe) -> Result<WhoAmI> {
        let id = self.visitor().ok().map(|visitor| visitor.person);
        let me = self.people.database.read(move |db| id.map(|id| persons::get(db, id)).transpose());
        Ok(WhoAmI { me: me.await?, private: self.people.policy.is_private() })
    }

    async fn rename(self, Rename { name }: Rename) -> Result<()> {
        let name = DisplayName::try_from(name)?;
        let person = self.visitor()?.person;
        self.people.limits.check(Activity::Settings, person)?;
        self.people.policy.require(person, Permission::Name)?;
        let renamed = self.people.database.try_write(move |db| changes::rename(db, person, &name));
        self.people.announce(renamed.await?).await;
        Ok(())
    }

    async fn create_link(self, _: CreateLink) -> Result<DeviceLink> {
        let &Visitor { person, session, .. } = self.visitor()?;
        self.people.limits.check(Activity::Settings, person)?;
        let token = secrets::token();
        let link = secrets::hash(&token);
        let expires = secrets::expiry(DeviceLink::VALID_MINUTES);
        // A sign-out that got in first must leave no way back in.
        let set = self.people.database.try_write(move |db| {
            sessions::holder(db, session)?.ok_or(AccountFault::SessionEnded)?;
            Ok(sessions::set_link(db, person, link, expires)?)
        });
        set.await?;
        Ok(DeviceLink { token })
    }

    async fn follow_link(self, FollowLink { token }: FollowLink) -> Result<()> {
        self.people.limits.check_entry(Entry::SignIn, self.address)?;
        let link = secrets::hash(&token);
        self.rotate(move |db, browser| {
            let person = sessions::spend_link(db, link, browser.now)?.ok_or(Error::BadLink)?;
            changes::switch(db, browser, person)
        })
        .await
    }

    async fn use_card(self, UseCard { code }: UseCard) -> Result<()> {
        self.people.limits.check_entry(Entry::SignIn, self.address)?;
        let code = secrets::hash_code(&code);
        self.rotate(move |db, browser| {
            changes::switch_by_card(
                db,
                browser,
                cards::holder(db, code)?.ok_or(OrganiserFault::BadCard)?,
            )
        })
        .await
    }

    async fn sign_up(self, SignUp { name, password, invitation }: SignUp) -> Result<()> {
        let (name, password) = (DisplayName::try_from(name)?, Password::try_from(password)?);
        self.people.limits.check_entry(Entry::SignUp, self.address)?;
        let invitation = self.people.policy.is_private().then(|| secrets::hash_code(&invitation));
        let password = self.people.passwords.hash(password).await?;
        let renamed = self
            .rotate(move |db, browser| changes::sign_up(db, browser, &name, &password, invitation));
        self.people.announce(renamed.await?).await;
        Ok(())
    }

    async fn sign_in(self, SignIn { name, password }: SignIn) -> Result<()> {
        let name = DisplayName::try_from(name)?;
        self.people.limits.check_guess(NameKey::of(name.as_str()).as_str(), self.address)?;
        let account = self
            .people
            .database
            .read(move |db| accounts::find_for_sign_in(db, name.as_str()))
            .await?;
        let stored = account.as_ref().map(|(_, stored)| stored.clone());
        let is_right = self.people.passwords.verify(password, stored).await?;
        let (person, stored) =
            account.filter(|_| is_right).ok_or(AccountFault::WrongCredentials)?;
        // The password may have been changed while it was being checked.
        self.rotate(move |db, browser| match accounts::password(db, person)? == Some(stored) {
            true => changes::switch(db, browser, person),
            false => Err(AccountFault::WrongCredentials.into()),
        })
        .await
    }

    async fn sign_out(self, SignOut { everywhere }: SignOut) -> Result<()> {
        let &Visitor { person, session, has_account, .. } = self.visitor()?;
        // A guest would lose their games.
        if !has_account {
            return Err(AccountFault::NoAccount.into());
        }
        let end = self.people.database.write(move |db| match everywhere {
            true => sessions::end_all(db, person),
            false => sessions::end(db, session),
        });
        end.await?;
        self.change_cookie(CookieChange::Clear);
        self.people.catch_up().await;
        Ok(())
    }

    async fn change_password(self, ChangePassword { current, new }: ChangePassword) -> Result<()> {
        let new = Password::try_from(new)?;
        let (person, stored) = self.confirm(current).await?;
        let new = self.people.passwords.hash(new).await?;
        self.rotate(move |db, browser| {
            if accounts::password(db, person)? != Some(stored) {
                return Err(AccountFault::WrongPassword.into());
            }
            accounts::set_password(db, person, &new)?;
            sessions::end_all(db, person)?;
            Ok(sessions::start(db, browser.new, person, browser.now)?)
        })
        .await
    }

    async fn delete_account(self, DeleteAccount { password }: DeleteAccount) -> Result<()> {
        let handover = Handover { from: self.confirm(password).await?.0, heir: None };
        self.people
            .database
            .write(move |db| departures::leave(db, handover, time::timestamp()))
            .await?;
        self.change_cookie(CookieChange::Clear);
        self.people.catch_up().await;
        Ok(())
    }

    /// Runs a change that starts a new session, and if it is not refused gives the browser that.
    async fn rotate<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection, Rotation) -> Result<T, Abort> + Send + 'static,
    ) -> Result<T> {
        let token = secrets::token();
        let browser =
            Rotation { old: self.session(), new: secrets::hash(&token), now: time::timestamp() };
        let outcome = self.people.database.try_write(move |db| change(db, browser)).await?;
        self.change_cookie(CookieChange::Set(token));
        self.people.catch_up().await;
        Ok(outcome)
    }

    /// Checks the signed-in account's password, since anyone may sit down at an open browser.
    async fn confirm(&self, typed: String) -> Result<(PersonId, PasswordHash)> {
        let person = self.visitor()?.person;
        let stored = self.people.database.read(move |db| accounts::password(db, person)).await?;
        let stored = stored.ok_or(AccountFault::NoAccount)?;
        self.people.limits.check(Activity::Confirmation, person)?;
        match self.people.passwords.verify(typed, Some(stored.clone())).await? {
            true => Ok((person, stored)),
            false => Err(AccountFault::WrongPassword.into()),
        }
    }
}
