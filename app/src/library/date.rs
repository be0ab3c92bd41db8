use std::fmt;
use std::str::FromStr;

use rules::pgn::TagDate;
use serde::{Deserialize, Serialize};

/// A date whose month and day may be unknown: `2024`, `2024-03` or `2024-03-19`.
///
/// It stands for every day that it could be, so `1972` as the end of a range includes December.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct LaxDate(u32);

#[derive(Debug, thiserror::Error)]
#[error("a date is a year, then optionally a month and a day, such as 2024-03-19")]
pub struct BadDate;

impl LaxDate {
    /// The date as the number YYYYMMDD, with zeros for what is unknown.
    pub const fn number(self) -> u32 {
        self.0
    }

    /// The inverse of [`Self::number`]; zero is no date.
    pub fn from_number(number: u32) -> Option<Self> {
        (number != 0).then_some(Self(number))
    }

    pub fn could_be_on_or_after(self, other: Self) -> bool {
        self >= other || self.latest() >= other.0
    }

    fn latest(self) -> u32 {
        match self.0 % 10_000 {
            0 => self.0 + 1231,
            rest if rest.is_multiple_of(100) => self.0 + 31,
            _ => self.0,
        }
    }
}

impl FromStr for LaxDate {
    type Err = BadDate;

    /// Reads a date as a tag may spell it, but refuses one with a part that cannot be used.
    fn from_str(text: &str) -> Result<Self, BadDate> {
        let date = TagDate::read(text.trim()).ok_or(BadDate)?;
        let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        let given: usize = numbers.map(|run| if run.len() >= 8 { 3 } else { 1 }).sum();
        let used = 1 + usize::from(date.month > 0) + usize::from(date.day > 0);
        if used == 3 || given <= used { Ok(date.into()) } else { Err(BadDate) }
    }
}

impl From<TagDate> for LaxDate {
    fn from(TagDate { year, month, day, .. }: TagDate) -> Self {
        Self(year * 10_000 + month * 100 + day)
    }
}

impl fmt::Display for LaxDate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.0 / 10_000)?;
        let known = [self.0 / 100 % 100, self.0 % 100].into_iter().filter(|&part| part != 0);
        known.into_iter().try_for_each(|part| write!(f, "-{part:02}"))
    }
}

impl TryFrom<String> for LaxDate {
    type Error = BadDate;

    fn try_from(text: String) -> Result<Self, BadDate> {
        text.parse()
    }
}

impl From<LaxDate> for String {
    fn from(date: LaxDate) -> Self {
        date.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_may_be_partial_but_not_wrong() {
        for (text, read) in [
            ("2024.03.19", Some("2024-03-19")),
            ("2024-3-9", Some("2024-03-09")),
            ("19/03/2024", Some("2024-03-19")),
            ("2024-03-19T10:00", Some("2024-03-19")),
            ("1906.??.??", Some("1906")),
            ("2019-13-45", None),
            ("2019-02-30", None),
            ("20191345", None),
            ("03/09/2024", None),
            ("1972.07.??", Some("1972-07")),
            ("????.??.??", None),
            ("19??.01.01", None),
            ("12", None),
            ("", None),
        ] {
            let date = text.parse::<LaxDate>().ok().map(String::from);
            assert_eq!(date.as_deref(), read, "{text}");
        }
    }

    #[test]
    fn a_partial_date_could_be_any_of_its_days() {
        let could = |a: &str, b: &str| {
            a.parse::<LaxDate>().unwrap().could_be_on_or_after(b.parse().unwrap())
        };
        assert!(could("1972", "1972-12-31") && could("1972-07", "1972-07-31"));
        assert!(could("1972-01-01", "1972"));
        assert!(!could("1972", "1973") && !could("1972-07", "1972-08-01"));
        assert!(!could("1972-07-10", "1972-07-11"));
    }
}
