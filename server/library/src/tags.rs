//! A game's tags in stored form, and the few that lists and filters use.

use std::borrow::Cow;

use app::library::LaxDate;
use rules::ByColor;
use rules::pgn::{TagDate, Tags};

/// Ends each name and each value. UTF-8 never contains it, so nothing needs escaping.
const END: u8 = 0xff;
/// The index keeps a rating in 14 bits.
const MAX_RATING: u16 = 9999;

/// Every tag of a game, in its order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredTags(pub Vec<u8>);

impl StoredTags {
    pub fn new(tags: &Tags) -> Self {
        let mut bytes = Vec::with_capacity(192);
        for (name, value) in tags.iter() {
            for field in [name, value] {
                bytes.extend_from_slice(field.as_bytes());
                bytes.push(END);
            }
        }
        Self(bytes)
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        let text = |bytes| str::from_utf8(bytes).unwrap_or("?");
        self.raw_pairs().map(move |(name, value)| (text(name), text(value)))
    }

    fn raw_pairs(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let mut start = 0;
        let mut fields = memchr::memchr_iter(END, &self.0)
            .map(move |end| &self.0[std::mem::replace(&mut start, end + 1)..end]);
        std::iter::from_fn(move || fields.next().zip(fields.next()))
    }

    pub fn header(&self) -> Header<'_> {
        let mut header = Header::default();
        for (name, value) in self.raw_pairs() {
            let field = match name {
                b"White" => &mut header.players.white,
                b"Black" => &mut header.players.black,
                b"WhiteElo" => &mut header.ratings.white,
                b"BlackElo" => &mut header.ratings.black,
                b"Event" => &mut header.event,
                b"Site" => &mut header.site,
                b"Round" => &mut header.round,
                b"ChapterName" => &mut header.chapter,
                b"StudyName" => &mut header.study,
                b"Orientation" => &mut header.orientation,
                b"Date" => &mut header.date,
                b"UTCDate" => &mut header.utc_date,
                b"EventDate" => &mut header.event_date,
                _ => continue,
            };
            *field = known(value);
        }
        header
    }

    /// White, Black and the date, as in the [`Header`]. They are usually among the first.
    pub fn identity(&self) -> [&str; 3] {
        let (mut values, mut missing) = ([""; 3], 3);
        for (name, value) in self.raw_pairs() {
            let place = match name {
                b"White" => 0,
                b"Black" => 1,
                b"Date" => 2,
                _ => continue,
            };
            values[place] = known(value);
            missing -= 1;
            if missing == 0 {
                break;
            }
        }
        values
    }
}

/// A date in PGN's own spelling, so that it equals any other spelling of it.
pub fn usual_date(text: &str) -> Cow<'_, str> {
    let is_usual = matches!(text.as_bytes(), [_, _, _, _, b'.', _, _, b'.', _, _]);
    let read = (!is_usual).then(|| TagDate::read(text)).flatten();
    let Some(date) = read.filter(|date| !date.is_ambiguous) else { return text.into() };
    let part = |number| if number == 0 { "??".to_owned() } else { format!("{number:02}") };
    format!("{:04}.{}.{}", date.year, part(date.month), part(date.day)).into()
}

fn known(value: &[u8]) -> &str {
    let value = str::from_utf8(value).unwrap_or("").trim();
    if value.bytes().all(|byte| matches!(byte, b'?' | b'.' | b'-')) { "" } else { value }
}

/// Tag values, empty where the tag is missing or says that nothing is known.
#[derive(Debug, Default)]
pub struct Header<'a> {
    pub players: ByColor<&'a str>,
    pub event: &'a str,
    pub site: &'a str,
    pub round: &'a str,
    pub chapter: &'a str,
    pub study: &'a str,
    pub orientation: &'a str,
    date: &'a str,
    utc_date: &'a str,
    event_date: &'a str,
    ratings: ByColor<&'a str>,
}

impl Header<'_> {
    /// The best date that any tag gives.
    pub fn day(&self) -> Option<LaxDate> {
        [self.date, self.utc_date, self.event_date]
            .iter()
            .find_map(|text| TagDate::read(text))
            .map(LaxDate::from)
    }

    /// A provisional rating's question mark is ignored.
    pub fn ratings(&self) -> ByColor<Option<u16>> {
        self.ratings.map(|text| {
            let rating = text.trim_end_matches('?').parse().ok();
            rating.filter(|rating| (1..=MAX_RATING).contains(rating))
        })
    }

    /// The mean of the known ratings.
    pub fn rating(&self) -> Option<u16> {
        match self.ratings() {
            ByColor { white: Some(white), black: Some(black) } => Some(white.midpoint(black)),
            ByColor { white, black } => white.or(black),
        }
    }
}
