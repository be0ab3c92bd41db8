//! The value of a date tag, as programs and people spell it.

/// The beginnings of each month's name, in the languages whose piece letters are read.
const MONTHS: [&str; 12] = [
    "jan jän ene gen янв",
    "feb fév fev фев",
    "mar mär maer mrt mrz мар",
    "apr avr abr апр",
    "may mai mei mag maj мая май",
    "jun juin giu июн",
    "jul juil lug июл",
    "aug aoû aou ago авг",
    "sep set сен",
    "oct okt ott out окт",
    "nov ноя",
    "dec dez déc dic дек",
];

/// As much of a day as a tag tells for certain.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TagDate {
    pub year: u32,
    /// Zero if it is unknown, and then so is the day.
    pub month: u32,
    pub day: u32,
    /// Set for `03/09/2024`, whose day and month could be either way round. Both are left unknown.
    pub is_ambiguous: bool,
    /// Whether a time of day is given too.
    pub has_time: bool,
}

impl TagDate {
    /// `None` without a year. A month or day that does not exist is unknown.
    pub fn read(text: &str) -> Option<Self> {
        if let [_, _, _, _, b'.', _, _, b'.', _, _] = text.as_bytes()
            && let Some(year) = year(&text[..4])
        {
            return Some(Self::new(year, &text[5..7], &text[8..]));
        }
        let text = text.to_lowercase();
        let numbers = numbers(&text);
        let (mut date, has_time) = match numbers[..] {
            [packed, ..] if packed.len() >= 8 => {
                (Self::new(year(&packed[..4])?, &packed[4..6], &packed[6..8]), packed.len() > 8)
            }
            _ => (Self::of_parts(&text, &numbers)?, false),
        };
        date.has_time = has_time || text.contains(':');
        Some(date)
    }

    fn of_parts(text: &str, numbers: &[&str]) -> Option<Self> {
        let place = numbers.iter().position(|number| year(number).is_some())?;
        let year = year(numbers[place])?;
        let part = |index: usize| numbers.get(index).copied().unwrap_or_default();
        if let Some(month) = named_month(text) {
            return Some(Self::new(year, &month.to_string(), part(usize::from(place == 0))));
        }
        let (first, second) = (part(0), part(1));
        let is_month = |number: &str| matches!(number.parse(), Ok(1..=12));
        Some(match place {
            0 => Self::new(year, second, part(2)),
            1 => Self::new(year, first, ""),
            _ if !is_month(second) && second != "??" => Self::new(year, first, second),
            // Only where the month comes first is a date written with slashes.
            _ if !text.contains('/') || !is_month(first) || first == second => {
                Self::new(year, second, first)
            }
            // An American browser's `toLocaleString`.
            _ if text.ends_with("am") || text.ends_with("pm") => Self::new(year, first, second),
            _ => Self { is_ambiguous: true, ..Self::new(year, "", "") },
        })
    }

    fn new(year: u32, month: &str, day: &str) -> Self {
        let up_to = |text: &str, most| text.parse().ok().filter(|n| (1..=most).contains(n));
        let month = up_to(month, 12);
        let day = month.and_then(|month| up_to(day, days_in(year, month)));
        let (month, day) = (month.unwrap_or(0), day.unwrap_or(0));
        Self { year, month, day, is_ambiguous: false, has_time: false }
    }
}

const fn days_in(year: u32, month: u32) -> u32 {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 => 28 + is_leap as u32,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

fn year(text: &str) -> Option<u32> {
    text.parse().ok().filter(|&year| year > 0 && text.len() == 4)
}

/// The runs of digits and question marks, without those of a time of day.
fn numbers(text: &str) -> Vec<&str> {
    let runs = text.split(|c: char| !c.is_ascii_digit() && !matches!(c, '?' | ':'));
    runs.filter(|run| !run.is_empty() && !run.contains(':')).collect()
}

/// The last one, since a weekday such as `mardi` comes before it. A time zone's name is in brackets.
fn named_month(text: &str) -> Option<u32> {
    let words = text.split('(').next()?.split(|c: char| !c.is_alphabetic());
    let month = |word: &str| {
        let names = |stems: &&str| stems.split(' ').any(|stem| word.starts_with(stem));
        MONTHS.iter().position(names)
    };
    words.rev().find_map(month).map(|index| index as u32 + 1)
}
