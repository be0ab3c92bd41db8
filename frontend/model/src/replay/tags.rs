//! Tags as a reader wants them.

use rules::pgn::Tags;

/// A tag's value, unless it only says that it is unknown. Some servers write a rating of 0 for that.
pub fn known_tag(tags: &Tags, name: &str) -> Option<String> {
    let value = tags.get(name)?.trim();
    let is_blank = matches!(value.trim_end_matches(['?', '.']), "" | "-");
    let is_unrated = name.ends_with("Elo") && value == "0";
    (!is_blank && !is_unrated).then(|| value.to_owned())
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
