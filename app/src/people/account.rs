use std::fmt;

use serde::{Deserialize, Serialize};

use super::Person;

/// `GET` gives all of the caller's games as PGN.
pub const EXPORT_PATH: &str = "/api/people/export";

/// The two pages that a private club shows to strangers. `?next=` is where to go afterwards.
pub const SIGN_IN_PAGE: &str = "/sign-in";
pub const SIGN_UP_PAGE: &str = "/sign-up";

/// A password that is long enough to choose. It never shows in a log.
#[derive(Clone)]
pub struct Password(String);

impl Password {
    pub const MIN_CHARS: usize = 8;
    pub const MAX_CHARS: usize = 256;

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Password {
    type Error = AccountFault;

    fn try_from(text: String) -> Result<Self, AccountFault> {
        let fits = (Self::MIN_CHARS..=Self::MAX_CHARS).contains(&text.chars().count());
        fits.then_some(Self(text)).ok_or(AccountFault::BadPassword)
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}

/// What anyone may ask, signed in or not.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct WhoAmI {
    pub me: Option<Person>,
    /// Whether the club needs a sign-in for everything, and an invitation to sign up.
    pub private: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AccountFault {
    #[error("this club is private: sign in first")]
    SignInRequired,
    #[error("this session has ended: sign in again, or drop the cookie to be a guest")]
    SessionEnded,
    #[error("the name or the password is wrong")]
    WrongCredentials,
    #[error("the password is wrong")]
    WrongPassword,
    #[error("a password has {} to {} characters", Password::MIN_CHARS, Password::MAX_CHARS)]
    BadPassword,
    #[error("that name, or one that looks like it, is taken")]
    NameTaken,
    #[error("an account's name needs a letter or a digit")]
    NameWithoutLetters,
    #[error("the invitation is missing, mistyped, used up or expired")]
    BadInvitation,
    #[error("that needs an account")]
    NoAccount,
    #[error("you already have an account; sign out first")]
    AlreadySignedIn,
    #[error("there is no such person")]
    NoSuchPerson,
}

impl AccountFault {
    pub const fn http_status(&self) -> u16 {
        match self {
            Self::SignInRequired | Self::SessionEnded | Self::WrongCredentials => 401,
            Self::WrongPassword | Self::BadInvitation | Self::NoAccount => 403,
            Self::NoSuchPerson => 404,
            Self::NameTaken | Self::AlreadySignedIn => 409,
            Self::BadPassword | Self::NameWithoutLetters => 422,
        }
    }
}
