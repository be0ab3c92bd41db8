//! People: guests, accounts and their names.

mod account;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use account::{AccountFault, EXPORT_PATH, Password, SIGN_IN_PAGE, SIGN_UP_PAGE, WhoAmI};

use crate::{Error, PersonId};

/// A name that is safe to show: trimmed, short, on one line and without invisible characters.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct DisplayName(String);

impl DisplayName {
    pub const MAX_CHARS: usize = 40;

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for DisplayName {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let is_hidden = |c: char| {
            c.is_control()
                || matches!(c, '\u{200b}' | '\u{feff}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        };
        if (1..=Self::MAX_CHARS).contains(&name.chars().count()) && !name.contains(is_hidden) {
            Ok(Self(name))
        } else {
            Err(Error::BadName { limit: Self::MAX_CHARS })
        }
    }
}

impl fmt::Display for DisplayName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: PersonId,
    /// A guest has none until they choose one.
    pub name: Option<DisplayName>,
    pub has_account: bool,
    /// Whether they have deleted their account.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_left: bool,
}

impl Person {
    /// What the games that they play call them, in every language.
    pub fn name_in_pgn(&self) -> String {
        self.name.as_ref().map_or_else(|| format!("Guest {}", self.id.0), ToString::to_string)
    }

    /// Someone who has chosen no name.
    pub const fn guest(id: PersonId) -> Self {
        Self { id, name: None, has_account: false, has_left: false }
    }
}

/// A secret that makes another browser this person. It works once.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct DeviceLink {
    pub token: String,
}

impl DeviceLink {
    pub const VALID_MINUTES: u32 = 30;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_tidied_and_bounded() {
        let name = |text: &str| DisplayName::try_from(text.to_owned()).map(|name| name.0).ok();
        assert_eq!(name("  Zoë \n <b> "), Some("Zoë <b>".to_owned()));
        assert_eq!(name(&"棋".repeat(40)), Some("棋".repeat(40)));
        for bad in ["", " \t", "a\0b", "\u{202e}abc", &"x".repeat(41)] {
            assert_eq!(name(bad), None, "{bad:?}");
        }
    }
}
