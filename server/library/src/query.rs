//! Matching typed text against names, ignoring case, accents and punctuation.

use app::library::LibraryFault;
use memchr::memmem;

use crate::Result;
use crate::names::{self, ALSO, OWN_SCRIPT};

pub const MAX_QUERY_WORDS: usize = 32;

/// Entries of names, one to a line, searched as one text.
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
        let length = |name| (self.get(name).len() as u16).to_le_bytes();
        let lengths: Vec<u8> = (0..self.len()).flat_map(length).collect();
        [&(self.len() as u32).to_le_bytes()[..], &lengths, &self.text].concat()
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let (count, rest) = bytes.split_first_chunk()?;
        let (lengths, text) = rest.split_at_checked(2 * u32::from_le_bytes(*count) as usize)?;
        let (mut breaks, mut end) = (vec![0], 0);
        breaks.extend(lengths.as_chunks().0.iter().map(|&length| {
            end += u32::from(u16::from_le_bytes(length)) + 1;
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
    /// One for each of its spellings.
    finders: Vec<memmem::Finder<'static>>,
    /// If the word is one letter.
    initial: Option<Initials>,
}

impl Query {
    /// `None` if the text has no word and so excludes nothing.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        let quoted = text.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let needles: Vec<Vec<String>> = match quoted.filter(|name| !name.is_empty()) {
            Some(name) => {
                let name = names::identity(name);
                let start = if name.is_ascii() { '\n' } else { OWN_SCRIPT };
                vec![['\n', ALSO].map(|end| format!("{start}{name}{end}")).into()]
            }
            None => {
                let parts_words = |c: char| {
                    c.is_whitespace() || c.is_ascii_punctuation() && c != '\'' || "，、".contains(c)
                };
                let words = text.split(parts_words).map(names::spellings);
                words.filter(|spellings| !spellings.is_empty()).take(MAX_QUERY_WORDS + 1).collect()
            }
        };
        if needles.len() > MAX_QUERY_WORDS {
            return Err(LibraryFault::SearchTooLong.into());
        }
        let word = |spellings: &Vec<String>| Word {
            finders: spellings.iter().map(|it| memmem::Finder::new(it).into_owned()).collect(),
            initial: match &spellings[..] {
                [only] if matches!(only.as_bytes(), [b' ', b'a'..=b'z']) => Some(initials(only)),
                _ => None,
            },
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
        self.finders.iter().for_each(|finder| Self::mark_spelling(finder, names, mark, found));
    }

    fn mark_spelling(finder: &memmem::Finder, names: &Names, mark: Found, found: &mut [Found]) {
        let (mut line, mut from) = (0, 0);
        while let Some(at) = finder.find(&names.text[from..]) {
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
    use crate::names::entry;

    const NAMES: [&str; 15] = [
        "Réti, Richard",
        "Tal,M",
        "Tal",
        "Catalan, Vitaly",
        "Løvås-Weiß, Łukasz",
        "King's Indian",
        "Карпов, Анатолий",
        "丁立人",
        "李华",
        "黎桦",
        "Иванов, Пётр",
        "Grünbaum, Jörg",
        "Mueller, Hans",
        "O'Kelly de Galway",
        "Παπαδόπουλος",
    ];

    fn find(text: &str) -> Vec<&'static str> {
        let names = Names::decode(&Names::from_iter(NAMES.map(entry)).encode()).unwrap();
        let (query, letters) = (Query::parse(text).unwrap().unwrap(), NAMES.map(entry));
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
    fn names_that_only_sound_alike_are_told_apart() {
        assert_eq!([find("李华"), find("\"李 华\"")], [["李华"]; 2]);
        assert_eq!(find("li hua"), ["李华", "黎桦"]);
        assert_eq!([find("\"li hua\""), find("华李")], [[""; 0]; 2]);
    }

    #[test]
    fn a_name_is_found_by_its_other_spellings() {
        for (typed, name) in [
            ("петр", "Иванов, Пётр"),
            ("gruenbaum joerg", "Grünbaum, Jörg"),
            ("\"grunbaum jorg\"", "Grünbaum, Jörg"),
            ("müller", "Mueller, Hans"),
            ("kelly", "O'Kelly de Galway"),
            ("o’kelly", "O'Kelly de Galway"),
            ("ΠΑΠΑΔΟΠΟΥΛΟΣ", "Παπαδόπουλος"),
        ] {
            assert_eq!(find(typed), [name], "{typed}");
        }
    }

    #[test]
    fn a_name_too_long_to_index_is_cut() {
        let names = Names::from_iter([entry(&"丁".repeat(50_000)), entry("Tal")]);
        let names = Names::decode(&names.encode()).unwrap();
        assert!(names.get(0).len() < 1000 && names.get(1) == b" tal");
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
