//! Tags as a reader wants them.

use rules::Color;
use rules::pgn::Tags;

/// A tag's value, unless it only says that it is unknown. Some servers write a rating of 0 for that.
pub fn known_tag(tags: &Tags, name: &str) -> Option<String> {
    let value = tags.get(name)?.trim();
    let is_blank = matches!(value.trim_end_matches(['?', '.']), "" | "-");
    let is_unrated = name.ends_with("Elo") && value == "0";
    (!is_blank && !is_unrated).then(|| value.to_owned())
}

/// The name of a study's chapter, or else the event.
pub fn title(tags: &Tags) -> Option<String> {
    known_tag(tags, "ChapterName").or_else(|| known_tag(tags, "Event"))
}

/// The side that a study is to be seen from.
pub fn named_side(tags: &Tags) -> Option<Color> {
    tags.get("Orientation")?.trim().to_ascii_lowercase().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn known(name: &str, value: &str) -> Option<String> {
        let mut tags = Tags::new();
        tags.set(name, value);
        known_tag(&tags, name)
    }

    #[test]
    fn placeholders_are_not_values() {
        let unknown = [("White", "?"), ("Date", "????.??.??"), ("Round", "-"), ("WhiteAElo", "0")];
        for (name, value) in unknown {
            assert_eq!(known(name, value), None, "{name}");
        }
        for (name, value) in [("White", "Tal, M."), ("Date", "1960.??.??"), ("Round", "0")] {
            assert_eq!(known(name, value).as_deref(), Some(value));
        }
    }
}
