//! Matching typed text against names, ignoring case, accents and punctuation.

use app::library::LibraryFault;
use memchr::memmem;

use crate::Result;

const MAX_QUERY_WORDS: usize = 32;
/// Only this much of a value is searched, so that its length fits a byte.
const MAX_FOLDED_BYTES: usize = 255;

/// Reduces text to lower-case ASCII words, each after one space: `Réti,R.` is ` reti r`.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(MAX_FOLDED_BYTES.min(text.len() + 1));
    let mut in_word = false;
    for original in text.chars() {
        if folded.len() >= MAX_FOLDED_BYTES {
            break;
        }
        let mut own_spelling = [0; 4];
        let spelling =
            deunicode::deunicode_char(original).unwrap_or(original.encode_utf8(&mut own_spelling));
        // Leaving out apostrophes lets "kings" find "King's".
        for letter in spelling.chars().filter(|&letter| letter != '\'') {
            if letter.is_alphanumeric() {
                folded.extend((!in_word).then_some(' '));
                folded.push(letter.to_ascii_lowercase());
            }
            in_word = letter.is_alphanumeric();
        }
    }
    folded.truncate(folded.floor_char_boundary(MAX_FOLDED_BYTES));
    folded
}

/// Folded names, one to a line, searched as one text.
pub struct Names {
    text: Vec<u8>,
    /// Where each line's `\n` is, after that of an empty line which precedes them all.
    breaks: Vec<u32>,
}

impl Names {
    pub fn new() -> Self {
        Self { text: vec![b'\n'], breaks: vec![0] }
    }

    pub fn push(&mut self, folded: &[u8]) {
        self.text.extend_from_slice(folded);
        self.breaks.push(self.text.len() as u32);
        self.text.push(b'\n');
    }

    /// The number of names, each one's length and the text. The lengths are far quicker to add
    /// up than the line breaks are to find.
    pub fn encode(&self) -> Vec<u8> {
        let lengths: Vec<u8> = (0..self.len()).map(|name| self.get(name).len() as u8).collect();
        [&(self.len() as u32).to_le_bytes()[..], &lengths, &self.text].concat()
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let (count, rest) = bytes.split_first_chunk()?;
        let (lengths, text) = rest.split_at_checked(u32::from_le_bytes(*count) as usize)?;
        let (mut breaks, mut end) = (vec![0], 0);
        breaks.extend(lengths.iter().map(|&length| {
            end += u32::from(length) + 1;
            end
        }));
        (end as usize + 1 == text.len()).then(|| Self { text: text.to_vec(), breaks })
    }

    pub fn len(&self) -> usize {
        self.breaks.len() - 1
    }

    pub fn get(&self, index: usize) -> &[u8] {
        &self.text[self.breaks[index] as usize + 1..self.breaks[index + 1] as usize]
    }

    /// How many of the first names pass a test that, in a sorted list, no later one passes.
    pub fn count_while(&self, test: impl Fn(&[u8]) -> bool) -> usize {
        let mut open = 0..self.len();
        while !open.is_empty() {
            let middle = open.start.midpoint(open.end);
            open = if test(self.get(middle)) { middle + 1..open.end } else { open.start..middle };
        }
        open.start
    }
}

impl<T: AsRef<str>> FromIterator<T> for Names {
    fn from_iter<I: IntoIterator<Item = T>>(folded: I) -> Self {
        let mut names = Self::new();
        folded.into_iter().for_each(|name| names.push(name.as_ref().as_bytes()));
        names
    }
}

/// The letters that a name's words begin with, one bit each.
///
/// A search as you type starts with one letter, which is in so many names that looking for it in
/// their text takes several times as long.
pub type Initials = u32;

pub fn initials(folded: &str) -> Initials {
    let letters = folded.split(' ').filter_map(|word| word.bytes().next());
    letters.filter(u8::is_ascii_lowercase).fold(0, |bits, letter| bits | 1 << (letter - b'a'))
}

/// Which of a query's words were found, one bit each.
pub type Found = u32;

/// What someone typed into a text field.
pub struct Query {
    words: Vec<Word>,
}

struct Word {
    finder: memmem::Finder<'static>,
    /// If the word is one letter.
    initial: Option<Initials>,
}

impl Query {
    /// `None` if the text has no word and so excludes nothing.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        let quoted = text.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let folded = fold(quoted.unwrap_or(text));
        let needles: Vec<String> = match quoted {
            Some(name) if !name.is_empty() => vec![format!("\n{folded}\n")],
            _ => folded.split_whitespace().map(|word| format!(" {word}")).collect(),
        };
        if needles.len() > MAX_QUERY_WORDS {
            return Err(LibraryFault::SearchTooLong.into());
        }
        let word = |needle: &String| Word {
            finder: memmem::Finder::new(needle).into_owned(),
            initial: matches!(needle.as_bytes(), [b' ', b'a'..=b'z']).then(|| initials(needle)),
        };
        Ok((!needles.is_empty()).then(|| Self { words: needles.iter().map(word).collect() }))
    }

    /// The value of [`Found`] when every word is.
    pub fn all(&self) -> Found {
        Found::MAX >> (Found::BITS as usize - self.words.len())
    }

    /// The words found in each of the names.
    pub fn find_in(&self, names: &Names) -> Vec<Found> {
        let mut found = vec![0; names.len()];
        for (bit, word) in self.words.iter().enumerate() {
            word.mark(names, 1 << bit, &mut found);
        }
        found
    }

    /// Like [`Self::find_in`], for a stored list. It reads only the forms that the words need.
    pub fn find_in_stored<'a>(
        &self,
        names: impl Fn() -> Result<&'a Names>,
        initials: impl Fn() -> Result<&'a [Initials]>,
    ) -> Result<Vec<Found>> {
        let mut found = Vec::new();
        for (bit, word) in self.words.iter().enumerate() {
            if let Some(initial) = word.initial {
                let initials = initials()?;
                found.resize(initials.len(), 0);
                for (words, name) in found.iter_mut().zip(initials) {
                    *words |= Found::from(name & initial != 0) << bit;
                }
            } else {
                let names = names()?;
                found.resize(names.len(), 0);
                word.mark(names, 1 << bit, &mut found);
            }
        }
        Ok(found)
    }

    /// Whether each name has every word.
    pub fn has_all(&self, found: &[Found]) -> Vec<bool> {
        let all = self.all();
        found.iter().map(|&words| words == all).collect()
    }
}

impl Word {
    fn mark(&self, names: &Names, mark: Found, found: &mut [Found]) {
        let (mut line, mut from) = (0, 0);
        while let Some(at) = self.finder.find(&names.text[from..]) {
            let is_earlier = |&end: &u32| end as usize <= from + at;
            // In strides first, as the names between two finds are often hundreds.
            while names.breaks.get(line + 32).is_some_and(is_earlier) {
                line += 32;
            }
            line += names.breaks[line + 1..].iter().take_while(|end| is_earlier(end)).count();
            let Some(words) = found.get_mut(line) else { break };
            *words |= mark;
            from = names.breaks[line + 1] as usize;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;

    const NAMES: [&str; 8] = [
        "Réti, Richard",
        "Tal,M",
        "Tal",
        "Catalan, Vitaly",
        "Løvås-Weiß, Łukasz",
        "King's Indian",
        "Карпов, Анатолий",
        "丁立人",
    ];

    fn find(text: &str) -> Vec<&'static str> {
        let names = Names::decode(&Names::from_iter(NAMES.map(fold)).encode()).unwrap();
        let (query, letters) = (Query::parse(text).unwrap().unwrap(), NAMES.map(fold));
        let letters = letters.map(|name| initials(&name));
        let found = query.find_in_stored(|| Ok(&names), || Ok(&letters[..])).unwrap();
        assert_eq!(found, query.find_in(&names));
        let matches = query.has_all(&found);
        NAMES.into_iter().zip(matches).filter_map(|(name, found)| found.then_some(name)).collect()
    }

    #[test]
    fn ignores_case_accents_punctuation_and_word_order() {
        for text in ["RETI", "re\u{301}ti", "rich ré", "reti,r."] {
            assert_eq!(find(text), ["Réti, Richard"], "{text}");
        }
        assert_eq!(find("lukasz weiss lovas"), ["Løvås-Weiß, Łukasz"]);
        assert_eq!(find("kings"), find("King’s"));
        assert_eq!(find("kings"), ["King's Indian"]);
    }

    #[test]
    fn finds_other_scripts_as_typed_and_in_latin_letters() {
        assert_eq!(find("карп"), ["Карпов, Анатолий"]);
        assert_eq!(find("karpov"), ["Карпов, Анатолий"]);
        assert_eq!(find("立人"), ["丁立人"]);
    }

    #[test]
    fn a_word_must_begin_a_word_and_a_quoted_name_must_be_all_of_it() {
        assert_eq!(find("tal"), ["Tal,M", "Tal"]);
        assert_eq!(find("\"tal\""), ["Tal"]);
        assert_eq!(find("\"Tal, M.\""), ["Tal,M"]);
    }

    #[test]
    fn a_name_too_long_to_index_is_cut() {
        let names = Names::from_iter([fold(&"丁".repeat(500)), fold("Tal")]);
        let names = Names::decode(&names.encode()).unwrap();
        assert_eq!((names.get(0).len(), names.get(1)), (MAX_FOLDED_BYTES, &b" tal"[..]));
    }

    #[test]
    fn text_without_words_is_no_query_and_too_many_are_refused() {
        assert!(Query::parse(" %_\" ").unwrap().is_none());
        assert_eq!(find(&"t ".repeat(MAX_QUERY_WORDS)), ["Tal,M", "Tal"]);
        let too_long = "t ".repeat(MAX_QUERY_WORDS + 1);
        assert!(matches!(
            Query::parse(&too_long),
            Err(Error::Refused(LibraryFault::SearchTooLong))
        ));
    }
}
