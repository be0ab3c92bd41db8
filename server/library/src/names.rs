//! Names as they are compared: which are the same name, and by which other spellings one is found.

use deunicode::deunicode_char;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

/// Only this much of a value is compared.
const MAX_FOLDED_BYTES: usize = 255;
/// In an [`entry`], stands between the Latin spelling that a name is sorted by and its own.
pub const OWN_SCRIPT: char = '\x01';
/// In an [`entry`], stands before each spelling that is only there to be found.
pub const ALSO: char = '\t';

/// What makes a name that name: its lower-case words, each after one space, without punctuation or
/// the accents of Latin and Greek letters. `Réti,R.` is ` reti r`. No script is turned into another,
/// so 李华 is not 黎桦.
pub fn identity(name: &str) -> String {
    let mut words = Words::default();
    if name.is_ascii() {
        words.push_ascii(name);
        return words.text;
    }
    for c in name.nfkc().flat_map(char::to_lowercase) {
        let ascii = deunicode_char(c);
        let is_sign = || {
            let has_no_letter = |ascii: &str| !ascii.contains(char::is_alphanumeric);
            !c.is_alphanumeric() && !is_combining_mark(c) && ascii.is_none_or(has_no_letter)
        };
        match c {
            '\u{300}'..='\u{36f}' => {}
            ..='\u{2ff}' | '\u{1e00}'..='\u{1eff}' => words.push_ascii(ascii.unwrap_or(" ")),
            _ if is_sign() => words.push_ascii(ascii.unwrap_or(" ")),
            // Russian leaves out the dots at will.
            'ё' => words.push('е'),
            'ς' => words.push('σ'),
            'ΐ'..='ώ' => decompose_canonical(c, |part| {
                if !is_combining_mark(part) {
                    words.push(part);
                }
            }),
            _ if is_unspaced(c) => {
                words.in_word = false;
                words.push(c);
                words.in_word = false;
            }
            _ => words.push(c),
        }
    }
    words.text
}

/// Chinese, Japanese and Korean names have no spaces, so each of their characters counts as a word.
pub fn is_unspaced(c: char) -> bool {
    c >= '\u{2e80}'
}

/// A name as the index lists it: what it is sorted by, what it is, and what else it is found by.
pub fn entry(name: &str) -> String {
    let own = identity(name);
    let mut entry =
        if own.is_ascii() { own } else { format!("{}{OWN_SCRIPT}{own}", in_latin(&own)) };
    for other in other_spellings(name) {
        entry.push(ALSO);
        entry.push_str(&other);
    }
    entry
}

/// The part of an [`entry`] that is equal for the same name.
pub fn name_of(entry: &[u8]) -> &[u8] {
    &entry[..memchr::memchr(ALSO as u8, entry).unwrap_or(entry.len())]
}

/// Each way in which a word that someone typed may stand in an [`entry`].
pub fn spellings(word: &str) -> Vec<String> {
    let own = identity(word);
    // Many characters share one sound, so they are not looked for by it.
    let latin = (!own.is_ascii() && !own.contains(is_unspaced)).then(|| in_latin(&own));
    let all = [own].into_iter().chain(latin).chain(other_spellings(word));
    all.filter(|spelling| !spelling.is_empty()).collect()
}

fn in_latin(identity: &str) -> String {
    let mut words = Words::default();
    identity.chars().for_each(|c| words.push_ascii(deunicode_char(c).unwrap_or(" ")));
    words.text
}

/// `Grünbaum` as it is typed without its dots, and `O'Kelly` as two words.
fn other_spellings(name: &str) -> impl Iterator<Item = String> {
    const DIGRAPHS: [(char, &str); 5] =
        [('ä', "ae"), ('ö', "oe"), ('ü', "ue"), ('ø', "oe"), ('å', "aa")];
    const APOSTROPHES: [char; 2] = ['\'', '’'];
    let digraphs = (!name.is_ascii()).then(|| {
        let small = name.nfc().collect::<String>().to_lowercase();
        let spelt = DIGRAPHS.iter().fold(small.clone(), |name, (one, two)| name.replace(*one, two));
        (spelt != small).then(|| identity(&spelt))
    });
    let parted = name.contains(APOSTROPHES).then(|| identity(&name.replace(APOSTROPHES, " ")));
    // The `s` of "King's" is no word.
    let parted = parted.filter(|parted| !parted.split(' ').any(|word| word == "s"));
    digraphs.flatten().into_iter().chain(parted)
}

#[derive(Default)]
struct Words {
    text: String,
    in_word: bool,
}

impl Words {
    fn push(&mut self, letter: char) {
        if self.text.len() < MAX_FOLDED_BYTES {
            self.text.extend((!self.in_word).then_some(' '));
            self.text.push(letter);
            self.in_word = true;
        }
    }

    /// Leaving out apostrophes lets "kings" find "King's".
    fn push_ascii(&mut self, text: &str) {
        for c in text.chars().filter(|&c| c != '\'') {
            if c.is_ascii_alphanumeric() {
                self.push(c.to_ascii_lowercase());
            } else {
                self.in_word = false;
            }
        }
    }
}
