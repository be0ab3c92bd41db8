//! A game's tags as someone types them.

use app::library::LaxDate;
use rules::GameResult;
use rules::pgn::{MAX_TAG_CHARS, TagDate, Tags};
use serde::{Deserialize, Serialize};

use crate::replay::known_tag;

/// The moves and the result decide these.
const DERIVED: [&str; 4] = ["FEN", "SetUp", "Variant", "Result"];
const USUAL: [&str; 8] =
    ["White", "Black", "WhiteElo", "BlackElo", "Event", "Site", "Round", "Date"];

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TagForm {
    pub white: String,
    pub black: String,
    pub white_rating: String,
    pub black_rating: String,
    pub event: String,
    pub site: String,
    pub round: String,
    pub date: String,
    pub result: GameResult,
    /// Names and values. One without a value is left out.
    pub others: Vec<(String, String)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TagFault {
    BadDate,
    /// Its day and month could be either way round.
    AmbiguousDate,
    BadRating,
    BadName(String),
    /// It has a field already, or follows from the moves.
    Taken(String),
    TooLong,
}

impl TagForm {
    pub fn of(tags: &Tags, result: GameResult) -> Self {
        let [white, black, white_rating, black_rating, event, site, round, date] =
            USUAL.map(|name| shown(tags, name));
        let others =
            tags.iter().filter(|(name, _)| !USUAL.contains(name) && !DERIVED.contains(name));
        let others = others.map(|(name, value)| (name.into(), value.into())).collect();
        Self { white, black, white_rating, black_rating, event, site, round, date, result, others }
    }

    /// The tags that `before` becomes. What was not touched keeps its spelling.
    pub fn tags(&self, before: &Tags) -> Result<Tags, TagFault> {
        let mut tags: Tags = before.iter().filter(|(name, _)| DERIVED.contains(name)).collect();
        let Self { white, black, white_rating, black_rating, event, site, round, date, .. } = self;
        let typed = [white, black, white_rating, black_rating, event, site, round, date];
        for (name, typed) in USUAL.into_iter().zip(typed.map(|typed| typed.trim())) {
            let value = match name {
                _ if typed == shown(before, name) => before.get(name).map(str::to_owned),
                _ if typed.is_empty() => None,
                "Date" => Some(date_tag(typed)?),
                "WhiteElo" | "BlackElo" => {
                    Some(typed.parse::<u16>().or(Err(TagFault::BadRating))?.to_string())
                }
                _ => Some(typed.to_owned()),
            };
            value.inspect(|value| tags.set(name, value));
        }
        for (name, value) in &self.others {
            let (name, is_untouched) = (name.trim(), before.get(name) == Some(value));
            let mut reserved = USUAL.iter().chain(&DERIVED);
            if is_untouched {
                tags.set(name, value);
            } else if value.trim().is_empty() {
                continue;
            } else if !is_tag_name(name) {
                return Err(TagFault::BadName(name.into()));
            } else if tags.get(name).is_some()
                || reserved.any(|known| known.eq_ignore_ascii_case(name))
            {
                return Err(TagFault::Taken(name.into()));
            } else {
                tags.set(name, value.trim());
            }
        }
        let is_long = |text: &str| text.chars().count() > MAX_TAG_CHARS;
        let has_long = tags.iter().any(|(name, value)| is_long(name) || is_long(value));
        if has_long { Err(TagFault::TooLong) } else { Ok(tags) }
    }
}

fn shown(tags: &Tags, name: &str) -> String {
    let value = known_tag(tags, name).unwrap_or_default();
    let is_exact = name == "Date" && TagDate::read(&value).is_some_and(|date| !date.is_ambiguous);
    value.parse::<LaxDate>().ok().filter(|_| is_exact).map_or(value, String::from)
}

fn is_tag_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn date_tag(typed: &str) -> Result<String, TagFault> {
    if TagDate::read(typed).is_some_and(|date| date.is_ambiguous) {
        return Err(TagFault::AmbiguousDate);
    }
    let date = typed.parse::<LaxDate>().or(Err(TagFault::BadDate))?.number();
    let part = |part: u32| if part == 0 { "??".into() } else { format!("{part:02}") };
    Ok(format!("{:04}.{}.{}", date / 10_000, part(date / 100 % 100), part(date % 100)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn before() -> Tags {
        Tags::from_iter([
            ("White", "Tal"),
            ("Round", "-"),
            ("Date", "1960.??.??"),
            ("Note", ""),
            ("ECO", "C18"),
        ])
    }

    fn edited(edit: impl FnOnce(&mut TagForm)) -> Result<Tags, TagFault> {
        let mut form = TagForm::of(&before(), GameResult::Draw);
        edit(&mut form);
        form.tags(&before())
    }

    #[test]
    fn only_what_was_touched_changes() {
        assert_eq!(edited(|_| ()), Ok(before()));
        let tags = edited(|form| {
            (form.white, form.black, form.date) =
                (String::new(), " Botvinnik ".into(), "1960-3".into());
            form.others = vec![("ECO".into(), String::new()), ("Board".into(), "1".into())];
        });
        let wanted =
            [("Black", "Botvinnik"), ("Round", "-"), ("Date", "1960.03.??"), ("Board", "1")];
        assert_eq!(tags, Ok(Tags::from_iter(wanted)));
    }

    #[test]
    fn what_cannot_be_written_as_typed_is_refused() {
        let dated =
            |date: &str| edited(|form| form.date = date.into()).map(|tags| shown(&tags, "Date"));
        assert_eq!(dated("19.3.2024"), Ok("2024-03-19".into()));
        assert_eq!(dated("03/04/2024"), Err(TagFault::AmbiguousDate));
        assert_eq!(dated("2024-13-01"), Err(TagFault::BadDate));
        assert_eq!(edited(|form| form.white_rating = "strong".into()), Err(TagFault::BadRating));
        let added = |name: &str| edited(|form| form.others.push((name.into(), "x".into())));
        assert_eq!(added("My tag"), Err(TagFault::BadName("My tag".into())));
        assert_eq!(added("fen"), Err(TagFault::Taken("fen".into())));
        assert_eq!(added("ECO"), Err(TagFault::Taken("ECO".into())));
    }
}
