//! From a file's bytes to its text.
//!
//! PGN declares no encoding, and joined files mix them. So a line that is UTF-8 is taken as that,
//! and the others are read in one older encoding, which is named or else guessed.

use std::borrow::Cow;
use std::io::{self, Read};

use app::library::TextEncoding;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;
use unicode_security::MixedScript;

use super::Encoding;
use super::escapes::Escapes;

const CHUNK_BYTES: u64 = 128 << 10;
/// How much of a file a guess is made from, starting where it first stops being UTF-8.
const EVIDENCE_BYTES: u64 = 4 << 20;
const SAMPLE_CHARS: usize = 60;

/// Reads one text, a chunk at a time.
pub struct Decoder {
    chosen: Option<Encoding>,
    /// The encoding of the lines that are not UTF-8, once there has been one, and one of them.
    found: Option<(Encoding, String)>,
    escapes: Option<Escapes>,
    /// Whether anything but zeros and blanks has come.
    pub has_content: bool,
    pub has_zeros: bool,
}

impl Decoder {
    pub const fn new(chosen: Option<Encoding>) -> Self {
        Self { chosen, found: None, escapes: None, has_content: false, has_zeros: false }
    }

    /// Gives `take` all that can be read, even if the reader then fails.
    pub fn read(
        &mut self,
        bytes: &mut dyn Read,
        mut take: impl FnMut(&str) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut reader = DecodeReaderBytesBuilder::new()
            .encoding(self.chosen.and_then(Encoding::for_whole_file))
            .bom_override(true)
            .utf8_passthru(true)
            .build(bytes);
        let mut buffer = Vec::new();
        loop {
            let mut fill = |buffer: &mut Vec<u8>, wanted: u64| {
                let count = reader.by_ref().take(wanted).read_to_end(buffer);
                count.map(|count| count as u64 == wanted)
            };
            let mut goes_on = fill(&mut buffer, CHUNK_BYTES);
            let is_full = |goes_on: &io::Result<bool>| matches!(goes_on, Ok(true));
            if is_full(&goes_on) && self.found.is_none() && !is_utf8(whole_lines(&buffer)) {
                goes_on = fill(&mut buffer, EVIDENCE_BYTES);
            }
            let chunk = if is_full(&goes_on) { whole_lines(&buffer) } else { &buffer };
            let escapes = *self.escapes.get_or_insert_with(|| Escapes::of(chunk));
            take(&escapes.undo_entities(&self.decode(&escapes.undo_mail(chunk))))?;
            buffer.drain(..chunk.len());
            if !goes_on? {
                return Ok(());
            }
        }
    }

    /// `None` if the text was plain UTF-8, or had a byte order mark.
    pub fn finding(self, file: &str) -> Option<TextEncoding> {
        let (encoding, sample) = self.found?;
        let (file, encoding) = (file.to_owned(), encoding.name().to_owned());
        Some(TextEncoding { file, encoding, sample, is_guess: self.chosen.is_none() })
    }

    fn decode<'a>(&mut self, chunk: &'a [u8]) -> Cow<'a, str> {
        self.has_content = self.has_content || chunk.iter().any(|&byte| byte > b' ');
        let zero = memchr::memchr(0, chunk);
        self.has_zeros |= zero.is_some();
        // Zeros between letters are what UTF-16 without its mark has, so that too is a guess.
        let has_gaps =
            zero.is_some_and(|at| chunk[at..].windows(3).any(|it| matches!(it, [0, 1..=255, 0])));
        let utf8 = str::from_utf8(chunk).ok();
        let is_disputed = self.chosen.is_some_and(|chosen| chosen.is_multi_byte())
            && utf8.is_some_and(|text| text.lines().any(is_short_name));
        if self.found.is_none() && (utf8.is_none() || has_gaps || is_disputed) {
            let doubtful = |line: &&[u8]| match utf8 {
                None => !is_utf8(line),
                Some(_) => has_gaps || !line.is_ascii(),
            };
            let lines: Vec<_> = lines(chunk).filter(doubtful).collect();
            let encoding = self.chosen.unwrap_or_else(|| guess(&lines));
            self.found = Some((encoding, sample(&lines, encoding)));
        }
        match (utf8, &self.found) {
            (text, Some((encoding, _)))
                if text.is_none() || (encoding.is_multi_byte() && !chunk.is_ascii()) =>
            {
                decode_mixed(chunk, *encoding, self.chosen.is_some()).into()
            }
            (text, _) => text.unwrap_or_default().into(),
        }
    }
}

fn is_utf8(bytes: &[u8]) -> bool {
    encoding_rs::Encoding::utf8_valid_up_to(bytes) == bytes.len()
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'))
}

/// As much as ends with a line, or failing that with a character.
fn whole_lines(bytes: &[u8]) -> &[u8] {
    let line = memchr::memrchr2(b'\n', b'\r', bytes);
    let word = || bytes.iter().rposition(|&byte| byte < b'0');
    let character = || bytes.iter().rposition(|&byte| byte >= 0xc0).filter(|&at| at > 0);
    &bytes[..line.or_else(word).map(|at| at + 1).or_else(character).unwrap_or(bytes.len())]
}

fn guess(lines: &[&[u8]]) -> Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let words: Vec<_> = lines.iter().filter(|line| !has_only_figurines(line)).collect();
    words.iter().for_each(|line| _ = detector.feed(line, false));
    let utf8 = if words.is_empty() { Utf8Detection::Deny } else { Utf8Detection::Allow };
    Encoding::Web(detector.guess(None, utf8))
}

/// ChessBase writes pieces as the letters `¢£¤¥¦§` of its own font, which are of no language.
fn has_only_figurines(line: &[u8]) -> bool {
    let mut words =
        line.split(|byte| b" .(".contains(byte)).filter(|word| !word.is_ascii()).peekable();
    let is_move =
        |word: &[u8]| matches!(word, [0xa2..=0xa7, rest @ ..] if rest.len() > 1 && rest.is_ascii());
    words.peek().is_some() && words.all(is_move)
}

/// A player's name, or else another tag's value or some words, by which a person can judge.
fn sample(lines: &[&[u8]], encoding: Encoding) -> String {
    let decoded =
        lines.iter().take(100).map(|line| encoding.decode(line).replace(char::is_control, ""));
    let is_player = |line: &str| line.starts_with("[White ") || line.starts_with("[Black ");
    let line =
        decoded.min_by_key(|line| (!is_player(line), !line.starts_with('['))).unwrap_or_default();
    let parts = || line.split(['"', '{', '}']);
    let part = parts().find(|part| !part.is_ascii()).or_else(|| parts().nth(1)).unwrap_or(&line);
    part.trim().chars().take(SAMPLE_CHARS).collect()
}

fn foreign_words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_ascii() && !c.is_alphabetic()).filter(|word| !word.is_ascii())
}

/// A short Chinese or Japanese name passes for UTF-8 one time in fifty, as a few two-byte characters.
fn may_be_misread(line: &str) -> bool {
    let is_short = |word: &str| word.len() <= 6 && word.chars().all(|c| c.len_utf8() == 2);
    !line.is_ascii() && foreign_words(line).all(is_short)
}

/// Not a lone sign such as `±` or `½`.
fn is_short_name(line: &str) -> bool {
    may_be_misread(line) && foreign_words(line).any(|word| word.len() > 2)
}

/// A line that may be misread is taken for the older encoding if a person has chosen that, if the
/// rest of its paragraph is in it, or if it would mix alphabets.
fn decode_mixed(chunk: &[u8], encoding: Encoding, is_chosen: bool) -> String {
    let lines: Vec<_> = lines(chunk).collect();
    // The `\n` of `\r\n` comes as a line of its own.
    let goes_on =
        |line: &&[u8], next: &&[u8]| !matches!((line, next), (_, [b'\r']) | ([.., b'\n'], [b'\n']));
    let mut text = String::with_capacity(chunk.len() + chunk.len() / 8);
    for paragraph in lines.chunk_by(goes_on) {
        let is_in_company = !paragraph.iter().all(|line| is_utf8(line));
        let is_misread = |line: &str| {
            encoding.is_multi_byte()
                && may_be_misread(line)
                && (is_in_company
                    || (is_chosen && is_short_name(line))
                    || !foreign_words(line).all(MixedScript::is_single_script))
        };
        for line in paragraph {
            match str::from_utf8(line) {
                Ok(line) if !is_misread(line) => text.push_str(line),
                _ => text.push_str(&encoding.decode(line)),
            }
        }
    }
    text
}
