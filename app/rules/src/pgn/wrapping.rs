//! What mail programs and web pages wrap around a game's text: quoting marks and markup.

use std::borrow::Cow;

use crate::notation::fold;

const BLOCK_ELEMENTS: &str =
    "br p div pre tr li ol ul table tbody body html blockquote textarea hr";
const INLINE_ELEMENTS: &str = "a b i u em strong span font td code tt sup small";

/// The layers found around one game. Each is undone only where it was seen outside comments and
/// tag values, so that a plain game's own `<br>` or `>` stays as it is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Wrapping {
    pub quoted_reply: bool,
    pub html: bool,
}

impl Wrapping {
    /// The game's own text, with each word still on its line.
    pub fn undo(self, text: &str) -> Cow<'_, str> {
        let mut text = Cow::from(text);
        if self.html {
            text = without_markup(&text).into();
        }
        if self.quoted_reply {
            let lines = text.split_inclusive(['\n', '\r']);
            text = lines.map(|line| line.trim_start_matches(['>', ' ', '\u{a0}'])).collect();
        }
        text
    }
}

/// The first character as it is meant and its length in bytes. An invisible one is `None`.
#[inline]
pub fn plain_char(bytes: &[u8]) -> Option<(Option<char>, usize)> {
    match *bytes.first()? {
        byte @ ..0x80 => Some((Some(byte.into()), 1)),
        _ => {
            // A look ahead may end inside a character.
            let first = bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next();
            Some(first.map_or((Some(char::REPLACEMENT_CHARACTER), 1), |c| (fold(c), c.len_utf8())))
        }
    }
}

/// Where the spaces from `at` end, with any line breaks and quoting marks among them.
pub fn skip_spaces(bytes: &[u8], mut at: usize) -> usize {
    let limit = at + 64;
    while at < limit
        && let Some((None | Some(' ' | '\t' | '\n' | '>'), len)) = plain_char(&bytes[at..])
    {
        at += len;
    }
    at
}

/// An HTML element's opening or closing tag.
pub struct Markup {
    pub len: usize,
    pub breaks_line: bool,
}

/// Only known elements count, since `<Nf3>` could be a move.
pub fn markup(bytes: &[u8]) -> Option<Markup> {
    const MAX_BYTES: usize = 300;
    let rest = bytes.strip_prefix(b"</").or_else(|| bytes.strip_prefix(b"<"))?;
    let name = &rest[..rest.iter().take(12).position(|byte| !byte.is_ascii_alphanumeric())?];
    let is_in =
        |list: &str| list.split(' ').any(|known| name.eq_ignore_ascii_case(known.as_bytes()));
    let breaks_line = is_in(BLOCK_ELEMENTS);
    if !breaks_line && !is_in(INLINE_ELEMENTS) || !b" />".contains(&rest[name.len()]) {
        return None;
    }
    let end = memchr::memchr2(b'>', b'\n', &bytes[..bytes.len().min(MAX_BYTES)])?;
    (bytes[end] == b'>').then_some(Markup { len: end + 1, breaks_line })
}

/// `<br>` becomes `\r`, which breaks the line without counting as one of the file's lines.
fn without_markup(mut text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    while let Some(at) = text.find('<') {
        out.push_str(&text[..at]);
        let rest = &text.as_bytes()[at..];
        let (meaning, len) = match markup(rest) {
            Some(Markup { len, breaks_line: true }) if rest.get(len) != Some(&b'\n') => ('\r', len),
            Some(Markup { len, .. }) => (' ', len),
            None => ('<', 1),
        };
        out.push(meaning);
        text = &text[at + len..];
    }
    out + text
}
