//! When two names count as the same.

use app::DisplayName;
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use crate::store::people::departures::FORMER_MEMBER;

/// What the app itself calls guests, bots and the reader, with or without a number after it.
const RESERVED: [&str; 5] = ["Guest", "You", FORMER_MEMBER, "Rookery level", "Stockfish level"];

/// What is left of a name without its case, accents, spacing and punctuation, and with
/// look-alike letters made one. Names with equal keys could be taken for each other.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct NameKey(String);

impl NameKey {
    pub fn of(name: &str) -> Self {
        // Some letters look alike only as capitals (Cyrillic В), and some only as small ones (rn).
        let capitals = name.nfkc().collect::<String>().to_uppercase();
        let small = skeleton(&capitals).collect::<String>().to_lowercase();
        Self(skeleton(&small).filter(|c| c.is_alphanumeric()).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

pub fn is_reserved(name: &DisplayName) -> bool {
    let key = NameKey::of(name.as_str().trim_end_matches(|c: char| c.is_numeric()));
    RESERVED.into_iter().any(|reserved| NameKey::of(reserved) == key)
}

/// The name for a guest whose own has just been taken by an account.
pub fn displaced(name: &DisplayName) -> DisplayName {
    const MARK: &str = " (guest)";
    let kept: String = name.as_str().chars().take(DisplayName::MAX_CHARS - MARK.len()).collect();
    DisplayName::try_from(kept + MARK).expect("a valid name was cut to leave room for the mark")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> DisplayName {
        text.to_owned().try_into().expect("a valid name")
    }

    #[test]
    fn names_that_could_be_taken_for_each_other_share_a_key() {
        for family in [
            &["Anna Lee", "ANNA LEE", "annalee", "Anna_Lee.", "Anna\u{3164}Lee", "Ａｎｎａ Lee"][..],
            &["Anna", "\u{410}nn\u{430}", "An\u{200d}na", "𝐀𝐧𝐧𝐚"],
            &["Bill", "BiII", "B1ll", "\u{412}ill"],
            &["Zoë", "ZOË", "Zoe\u{308}", "Z0e"],
            &["Вера", "вера", "ВЕРА"],
            &["Strauß", "STRAUSS"],
        ] {
            for other in family {
                assert_eq!(NameKey::of(other), NameKey::of(family[0]), "{other}");
            }
        }
    }

    #[test]
    fn different_names_keep_different_keys() {
        let names = ["Anna", "Anne", "Anna 2", "Anna B", "Hanna", "王伟", "王芳", "Вера", "Vera"];
        let keys: std::collections::HashSet<_> = names.into_iter().map(NameKey::of).collect();
        assert_eq!(keys.len(), names.len());
    }

    #[test]
    fn the_names_that_the_app_gives_are_reserved() {
        for taken in ["guest", "Guest 12", "GUEST#7", "Stockfish level 10", "you"] {
            assert!(is_reserved(&name(taken)), "{taken}");
        }
        for free in ["Guesthouse", "Youssef", "Stockfish fan", "2024"] {
            assert!(!is_reserved(&name(free)), "{free}");
        }
    }

    #[test]
    fn a_displaced_name_is_marked_and_still_fits() {
        assert_eq!(displaced(&name("Anna")).as_str(), "Anna (guest)");
        assert!(displaced(&name(&"棋".repeat(40))).as_str().ends_with("棋 (guest)"));
    }
}
