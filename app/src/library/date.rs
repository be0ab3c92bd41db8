use std::fmt;
use std::str::FromStr;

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

    /// Reads PGN's `1906.??.??`, ISO dates and the day-first `19.03.2024`. A month or day that
    /// cannot be read is unknown.
    fn from_str(text: &str) -> Result<Self, BadDate> {
        let mut fields = text.trim().split(['.', '-', '/', ' ', 'T']);
        let [mut year, month, mut day] = [(); 3].map(|()| fields.next().unwrap_or(""));
        if day.len() == 4 {
            (year, day) = (day, year);
        }
        let up_to = |field: &str, most| field.parse().ok().filter(|n| (1..=most).contains(n));
        let year: u32 = up_to(year, 9999).filter(|_| year.len() == 4).ok_or(BadDate)?;
        let rest = up_to(month, 12).map_or(0, |month| month * 100 + up_to(day, 31).unwrap_or(0));
        Ok(Self(year * 10_000 + rest))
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
    fn keeps_as_much_of_a_date_as_is_known() {
        for (text, read) in [
            ("2024.03.19", Some("2024-03-19")),
            ("2024-3-9", Some("2024-03-09")),
            ("19/03/2024", Some("2024-03-19")),
            ("2024-03-19T10:00", Some("2024-03-19")),
            ("1906.??.??", Some("1906")),
            ("1906.??.12", Some("1906")),
            ("1906.13.01", Some("1906")),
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
