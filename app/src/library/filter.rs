use rules::{Color, UciMove, Variant};
use serde::{Deserialize, Serialize};

use super::{CollectionId, LaxDate};

/// Which games a library page lists, and how. The default lists all, last added first.
///
/// In the text fields each word must begin a word of the value, in any order and ignoring case,
/// accents and punctuation. Text in double quotes must be the whole value: see [`Filter::exactly`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Filter {
    pub collection: Option<CollectionId>,
    /// Looked for in players, event, site and opening; each word may be in another of them.
    pub text: String,
    pub player: String,
    /// The side that `player` had.
    #[serde(with = "side")]
    pub color: Option<Color>,
    pub outcome: Option<Outcome>,
    pub from: Option<LaxDate>,
    pub to: Option<LaxDate>,
    /// A game's rating is the mean of its known ratings.
    pub min_rating: Option<u16>,
    pub max_rating: Option<u16>,
    pub event: String,
    /// A name or an ECO code, or the start of one.
    pub opening: String,
    pub position: Option<PositionFilter>,
    /// The men on the board at some point, White's first: `KRP v KR`, or `KRP1-3 v KRP*`.
    pub material: String,
    /// The sides of `material` may be the other way round.
    pub either_color: bool,
    /// Each side has one bishop, and they are on squares of different colours.
    pub opposite_bishops: bool,
    /// The first field of a FEN. These men stand on these squares, whatever stands elsewhere.
    pub pattern: String,
    /// The same, where its pawns are all the pawns and its pieces do not count.
    pub pawns: String,
    /// Words that one comment has.
    pub comment: String,
    pub sort: Sort,
    pub order: Order,
    /// Counted from 0 here, and from 1 in the URL.
    pub page: u32,
}

/// Games whose main line reaches a position.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PositionFilter {
    pub fen: String,
    /// The rules that the FEN is read by.
    pub variant: Variant,
    /// Only games that went on with this move.
    pub next: Option<UciMove>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    WhiteWins,
    BlackWins,
    Draw,
    Unfinished,
    /// By the filter's player.
    Won,
    Lost,
}

/// Games without the value come before all others in ascending order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    #[default]
    Added,
    Date,
    White,
    Black,
    Rating,
    Length,
    /// The order that the collection's owner has given it. Games without a place in it follow, as
    /// they were added.
    Collection,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Ascending,
    #[default]
    Descending,
}

/// An enum whose values have a spelling in URLs, and so in form controls.
pub trait Choice: Copy + PartialEq + 'static {
    const ALL: &[(Self, &str)];

    fn key(self) -> &'static str {
        Self::ALL.iter().find(|(value, _)| *value == self).map_or("", |(_, key)| key)
    }

    fn from_key(text: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, key)| *key == text).map(|(value, _)| *value)
    }
}

impl Choice for Outcome {
    const ALL: &[(Self, &str)] = &[
        (Self::WhiteWins, "white"),
        (Self::BlackWins, "black"),
        (Self::Draw, "draw"),
        (Self::Unfinished, "unfinished"),
        (Self::Won, "won"),
        (Self::Lost, "lost"),
    ];
}

impl Choice for Sort {
    const ALL: &[(Self, &str)] = &[
        (Self::Added, "added"),
        (Self::Date, "date"),
        (Self::White, "white"),
        (Self::Black, "black"),
        (Self::Rating, "rating"),
        (Self::Length, "length"),
        (Self::Collection, "collection"),
    ];
}

impl Choice for Order {
    const ALL: &[(Self, &str)] = &[(Self::Ascending, "asc"), (Self::Descending, "desc")];
}

impl Choice for Color {
    const ALL: &[(Self, &str)] = &[(Self::White, "white"), (Self::Black, "black")];
}

impl Choice for Variant {
    const ALL: &[(Self, &str)] = &[
        (Self::Standard, "standard"),
        (Self::Chess960, "chess960"),
        (Self::Crazyhouse, "crazyhouse"),
        (Self::Bughouse, "bughouse"),
    ];
}

impl Filter {
    /// The text that finds this name and no longer one.
    pub fn exactly(name: &str) -> String {
        format!("\"{name}\"")
    }

    /// A collection in its own order.
    pub fn of_collection(id: CollectionId) -> Self {
        Self {
            collection: Some(id),
            sort: Sort::Collection,
            order: Order::Ascending,
            ..Self::default()
        }
    }

    /// Whether no index can answer it, so that the games themselves are read.
    pub fn reads_games(&self) -> bool {
        [&self.pattern, &self.pawns, &self.comment].iter().any(|text| !text.is_empty())
    }

    /// Whether it leaves out any game of its collection.
    pub fn narrows(&self) -> bool {
        let &Self { collection, sort, order, page, either_color, .. } = self;
        *self != Self { collection, sort, order, page, either_color, ..Self::default() }
    }

    /// The query of the filter's URL, not yet percent-encoded. Defaults are left out.
    pub fn to_pairs(&self) -> Vec<(&'static str, String)> {
        fn shown(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        fn unless_default<T: Choice + Default>(value: T) -> String {
            shown((value != T::default()).then(|| value.key()))
        }
        let position = self.position.as_ref();
        let mut pairs = vec![
            ("collection", shown(self.collection.map(|id| id.0))),
            ("q", self.text.clone()),
            ("player", self.player.clone()),
            ("color", shown(self.color.map(Choice::key))),
            ("result", shown(self.outcome.map(Choice::key))),
            ("from", shown(self.from)),
            ("to", shown(self.to)),
            ("min_rating", shown(self.min_rating)),
            ("max_rating", shown(self.max_rating)),
            ("event", self.event.clone()),
            ("opening", self.opening.clone()),
            ("fen", shown(position.map(|position| &position.fen))),
            ("variant", shown(position.map(|position| unless_default(position.variant)))),
            ("move", shown(position.and_then(|position| position.next))),
            ("material", self.material.clone()),
            ("either_color", shown(self.either_color.then_some(1))),
            ("opposite_bishops", shown(self.opposite_bishops.then_some(1))),
            ("pattern", self.pattern.clone()),
            ("pawns", self.pawns.clone()),
            ("comment", self.comment.clone()),
            ("sort", unless_default(self.sort)),
            ("order", unless_default(self.order)),
            ("page", shown((self.page > 0).then(|| self.page.saturating_add(1)))),
        ];
        pairs.retain(|(_, value)| !value.is_empty());
        pairs
    }

    /// Reads a decoded query. People edit URLs, so what cannot be read keeps its default.
    pub fn from_pairs<K: AsRef<str>, V: AsRef<str>>(
        pairs: impl IntoIterator<Item = (K, V)>,
    ) -> Self {
        let mut filter = Self::default();
        let mut position =
            PositionFilter { fen: String::new(), variant: Variant::Standard, next: None };
        for (key, value) in pairs {
            let value = value.as_ref();
            match key.as_ref() {
                "collection" => filter.collection = value.parse().ok().map(CollectionId),
                "q" => filter.text = value.into(),
                "player" => filter.player = value.into(),
                "color" => filter.color = Choice::from_key(value),
                "result" => filter.outcome = Choice::from_key(value),
                "from" => filter.from = value.parse().ok(),
                "to" => filter.to = value.parse().ok(),
                "min_rating" => filter.min_rating = value.parse().ok(),
                "max_rating" => filter.max_rating = value.parse().ok(),
                "event" => filter.event = value.into(),
                "opening" => filter.opening = value.into(),
                "fen" => position.fen = value.into(),
                "variant" => position.variant = Choice::from_key(value).unwrap_or_default(),
                "move" => position.next = value.parse().ok(),
                "material" => filter.material = value.into(),
                "either_color" => filter.either_color = value == "1",
                "opposite_bishops" => filter.opposite_bishops = value == "1",
                "pattern" => filter.pattern = value.into(),
                "pawns" => filter.pawns = value.into(),
                "comment" => filter.comment = value.into(),
                "sort" => filter.sort = Choice::from_key(value).unwrap_or_default(),
                "order" => filter.order = Choice::from_key(value).unwrap_or_default(),
                "page" => filter.page = value.parse().map_or(0, |page: u32| page.saturating_sub(1)),
                _ => {}
            }
        }
        filter.position = (!position.fen.is_empty()).then_some(position);
        filter
    }
}

/// `"white"`, `"black"` or `null`.
pub(super) mod side {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::{Choice, Color};

    pub fn serialize<S: Serializer>(side: &Option<Color>, out: S) -> Result<S::Ok, S::Error> {
        side.map(Choice::key).serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Color>, D::Error> {
        let text = Option::<String>::deserialize(input)?;
        text.map(|text| text.parse().map_err(de::Error::custom)).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn everything() -> Filter {
        Filter {
            collection: Some(CollectionId(7)),
            text: "réti & co ".into(),
            player: Filter::exactly("Tal, Mikhail"),
            color: Some(Color::Black),
            outcome: Some(Outcome::Won),
            from: "1960".parse().ok(),
            to: "1961-05-12".parse().ok(),
            min_rating: Some(2000),
            max_rating: Some(2800),
            event: "World".into(),
            opening: "E6".into(),
            position: Some(PositionFilter {
                fen: "4k3/8/8/8/8/8/8/4K3[N] w - - 0 1".into(),
                variant: Variant::Crazyhouse,
                next: "N@f6".parse().ok(),
            }),
            material: "KRP1-3 v KR".into(),
            either_color: true,
            opposite_bishops: true,
            pattern: "8/8/8/3N4/8/8/8/8".into(),
            pawns: "8/pp6/8/8/8/8/PP6/8".into(),
            comment: "zugzwang".into(),
            sort: Sort::Rating,
            order: Order::Ascending,
            page: 2,
        }
    }

    #[test]
    fn every_field_survives_the_url_and_json() {
        let filter = everything();
        assert_eq!(Filter::from_pairs(filter.to_pairs()), filter);
        let json = serde_json::to_string(&filter).unwrap();
        assert_eq!(serde_json::from_str::<Filter>(&json).unwrap(), filter);
    }

    #[test]
    fn the_url_names_only_what_was_chosen() {
        assert_eq!(Filter::default().to_pairs(), []);
        let filter = Filter { sort: Sort::Date, page: 1, ..Filter::default() };
        assert_eq!(filter.to_pairs(), [("sort", "date".into()), ("page", "2".into())]);
    }

    #[test]
    fn a_mangled_url_keeps_what_can_be_read() {
        let pairs = [("q", "tal"), ("page", "-1"), ("sort", "luck"), ("move", "e2e4"), ("x", "")];
        assert_eq!(Filter::from_pairs(pairs), Filter { text: "tal".into(), ..Filter::default() });
    }
}
