//! When two names count as the same.

use app::DisplayName;
use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use super::departures::FORMER_MEMBER;

/// What the app itself calls guests, bots and the reader in each language, but for their numbers.
const RESERVED: [&str; 18] = [
    "Guest",
    "You",
    FORMER_MEMBER,
    "Rookery level",
    "Stockfish level",
    "Level",
    "Pip (bot)",
    "Wren (bot)",
    "Robin (bot)",
    "Jay (bot)",
    "Magpie (bot)",
    "Kestrel (bot)",
    "Raven (bot)",
    "访客",
    "你",
    "Rookery 级",
    "Stockfish 级",
    "级电脑",
];

/// Hangul fillers, the empty Braille cell and the empty note head, which take room and show nothing.
const BLANKS: [char; 6] = ['\u{115f}', '\u{1160}', '\u{3164}', '\u{ffa0}', '\u{2800}', '\u{1d159}'];

/// What is left of a name without its case, accents, spacing and punctuation, and with
/// look-alike letters made one. It finds the few names that [`look_alike`] has to compare.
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

/// Whether a reader could take one name for the other: they differ only in case, in the marks
/// between words, in what cannot be seen, or in letters of the same shape.
pub fn look_alike(one: &str, other: &str) -> bool {
    let (one, other) = (letters(one), letters(other));
    one.to_uppercase() == other.to_uppercase()
        || (one.chars().count() == other.chars().count()
            && one.chars().zip(other.chars()).all(|(a, b)| passes_for(a, b) || passes_for(b, a)))
}

/// A name's words, with one space between them.
fn letters(name: &str) -> String {
    let spaced = name.chars().map(|c| if BLANKS.contains(&c) { ' ' } else { c });
    let seen: String = spaced.filter(|&c| !is_ignorable(c)).nfkc().collect();
    // A dot on an i shows as the one that it has anyway.
    let seen = seen.replace("i\u{307}", "i").replace("ı\u{307}", "i").replace("j\u{307}", "j");
    let is_letter =
        |c: char| c.is_alphanumeric() || skeleton(&c.to_string()).all(char::is_alphanumeric);
    let words = seen.split(|c: char| !is_letter(c) && !is_combining_mark(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A plain letter passes only for what has its very shape, so `I` does for `l` but not for `L`.
fn passes_for(letter: char, other: char) -> bool {
    let shape = |c: &dyn ToString| skeleton(&c.to_string()).collect::<String>();
    let cases = [shape(&other.to_lowercase()), shape(&other.to_uppercase())];
    letter.to_lowercase().eq(other.to_lowercase())
        || shape(&letter) == shape(&other)
        || (!letter.is_ascii_alphabetic() && cases.contains(&shape(&letter)))
}

fn is_ignorable(c: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}

pub fn is_invisible(name: &DisplayName) -> bool {
    let is_blank = |c| c == ' ' || BLANKS.contains(&c) || is_ignorable(c) || is_combining_mark(c);
    name.as_str().chars().all(is_blank)
}

pub fn is_reserved(name: &DisplayName) -> bool {
    let words = letters(name.as_str());
    // A digit inside a word may stand for a letter.
    let unnumbered =
        [words.trim_end_matches(char::is_numeric), &words.replace(char::is_numeric, "")]
            .map(NameKey::of);
    RESERVED.into_iter().any(|reserved| unnumbered.contains(&NameKey::of(reserved)))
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
    fn names_that_could_be_taken_for_each_other_look_alike_and_share_a_key() {
        for family in [
            &["Anna Lee", "ANNA LEE", "Anna_Lee.", "Anna\u{3164}Lee", "Ａｎｎａ Lee"][..],
            &["Anna", "\u{410}nn\u{430}", "An\u{200d}na", "𝐀𝐧𝐧𝐚"],
            &[
                "Bill",
                "BiII",
                "B1ll",
                "\u{412}ill",
                "Bi||",
                "Bil\u{2223}",
                "Bi\u{307}ll",
                "Bı\u{307}ll",
            ],
            &["Zoë", "ZOË", "Zoe\u{308}", "Z0ë"],
            &["Вера", "вера", "ВЕРА"],
            &["Strauß", "STRAUSS"],
        ] {
            for other in family {
                assert_eq!(NameKey::of(other), NameKey::of(family[0]), "{other}");
                assert!(look_alike(other, family[0]) && look_alike(family[0], other), "{other}");
            }
        }
    }

    #[test]
    fn names_that_a_reader_tells_apart_do_not_look_alike() {
        let names = [
            "Anna", "Anne", "Anna 2", "Anna B", "Hanna", "王伟", "王芳", "Вера", "Vera", "Lisa",
            "Ilsa", "Kai", "Kal", "Amie", "Arnie", "Li Na", "Lina", "Rene", "René",
        ];
        for (index, one) in names.iter().enumerate() {
            assert!(names[..index].iter().all(|other| !look_alike(one, other)), "{one}");
        }
    }

    #[test]
    fn a_name_must_show() {
        for blank in ["\u{3164}", "\u{2800}\u{2800}", "\u{200d} \u{ad}", "\u{fe0f}\u{301}"] {
            assert!(is_invisible(&name(blank)), "{blank:?}");
        }
        assert!(!["♞", "?", "김"].into_iter().any(|shown| is_invisible(&name(shown))));
    }

    #[test]
    fn the_names_that_the_app_gives_are_reserved() {
        for taken in [
            "guest",
            "Guest 12",
            "GUEST#7",
            "Stockfish level 10",
            "you",
            "访客 3",
            "Stockfish 6 级",
            "Y0u",
        ] {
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
