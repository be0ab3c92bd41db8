//! What mail programs and web pages wrap around a game's text.

use std::borrow::Cow;

use super::charset;
use crate::notation::fold;

const ENTITIES: [(&str, char); 24] = [
    ("amp", '&'),
    ("lt", '<'),
    ("gt", '>'),
    ("quot", '"'),
    ("apos", '\''),
    ("nbsp", '\u{a0}'),
    ("thinsp", ' '),
    ("ensp", ' '),
    ("emsp", ' '),
    ("shy", '\u{ad}'),
    ("ndash", '–'),
    ("mdash", '—'),
    ("minus", '−'),
    ("hellip", '…'),
    ("frac12", '½'),
    ("times", '×'),
    ("plusmn", '±'),
    ("infin", '∞'),
    ("ldquo", '“'),
    ("rdquo", '”'),
    ("bdquo", '„'),
    ("lsquo", '‘'),
    ("rsquo", '’'),
    ("szlig", 'ß'),
];

/// Accented letters are named by their base letter and their accent: `&eacute;`.
const ACCENTS: [(&str, &str); 8] = [
    ("acute", "aáeéiíoóuúyýAÁEÉIÍOÓUÚ"),
    ("grave", "aàeèiìoòuùAÀEÈ"),
    ("uml", "aäeëiïoöuüAÄOÖUÜ"),
    ("circ", "aâeêiîoôuû"),
    ("tilde", "aãnñoõNÑ"),
    ("cedil", "cçCÇ"),
    ("slash", "oøOØ"),
    ("ring", "aåAÅ"),
];

const BLOCK_ELEMENTS: &str =
    "br p div pre tr li ol ul table tbody body html blockquote textarea hr";
const INLINE_ELEMENTS: &str = "a b i u em strong span font td code tt sup small";

/// The layers found around one game. Each is undone only where it was seen outside comments and
/// tag values, so that a plain game's own `&amp;` or `>` stays as it is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Wrapping {
    pub quoted_reply: bool,
    pub html: bool,
    pub quoted_printable: bool,
}

impl Wrapping {
    /// The game's own text, with each word still on its line.
    pub fn undo(self, bytes: &[u8]) -> Cow<'_, str> {
        let mut text = if self.quoted_printable {
            charset::decode(&undo_quoted_printable(bytes)).into_owned().into()
        } else {
            charset::decode(bytes)
        };
        if self.html {
            text = undo_html(&text).into();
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
        byte @ ..0x80 if byte != b'&' => Some((Some(byte.into()), 1)),
        _ => entity(bytes).or_else(|| charset::first_char(bytes)).map(|(c, len)| (fold(c), len)),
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

/// The HTML entity at the start, and its length.
pub fn entity(bytes: &[u8]) -> Option<(char, usize)> {
    let rest = bytes.strip_prefix(b"&")?;
    let name = str::from_utf8(&rest[..rest.iter().take(9).position(|&b| b == b';')?]).ok()?;
    let c = if let Some(number) = name.strip_prefix('#') {
        let hex = number.strip_prefix(['x', 'X']);
        let code = u32::from_str_radix(hex.unwrap_or(number), if hex.is_some() { 16 } else { 10 });
        char::from_u32(code.ok()?).filter(|c| !c.is_control()).unwrap_or(' ')
    } else if let Some(&(_, c)) = ENTITIES.iter().find(|(known, _)| *known == name) {
        c
    } else {
        let (base, accent) = name.split_at_checked(1)?;
        let (_, pairs) = ACCENTS.iter().find(|(known, _)| *known == accent)?;
        pairs.split_once(base)?.1.chars().next()?
    };
    Some((c, name.len() + 2))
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
fn undo_html(mut text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    while let Some(at) = text.find(['<', '&']) {
        out.push_str(&text[..at]);
        let rest = &text.as_bytes()[at..];
        let (meaning, len) = match markup(rest) {
            Some(Markup { len, breaks_line }) if rest.get(len) != Some(&b'\n') => {
                (if breaks_line { '\r' } else { ' ' }, len)
            }
            Some(Markup { len, .. }) => (' ', len),
            None => entity(rest).unwrap_or((rest[0].into(), 1)),
        };
        out.push(meaning);
        text = &text[at + len..];
    }
    out + text
}

/// The byte that `=3D` at the start stands for.
pub fn escaped_byte(bytes: &[u8]) -> Option<u8> {
    let digit = |byte: u8| char::from(byte).to_digit(16).filter(|_| !byte.is_ascii_lowercase());
    let [b'=', high, low, ..] = *bytes else { return None };
    u8::try_from(digit(high)? * 16 + digit(low)?).ok()
}

/// A soft line break moves to the next space, which mends the word and keeps the line count.
fn undo_quoted_printable(mut bytes: &[u8]) -> Vec<u8> {
    let mut out = Vec::with_capacity(bytes.len());
    let mut owed_breaks = 0;
    while let Some(&first) = bytes.first() {
        if let Some(rest) = bytes.strip_prefix(b"=\n") {
            owed_breaks += 1;
            bytes = rest;
            continue;
        }
        let (byte, len) = escaped_byte(bytes).map_or((first, 1), |byte| (byte, 3));
        match byte {
            b' ' if owed_breaks > 0 => {
                owed_breaks -= 1;
                out.push(b'\n');
            }
            b'\n' if len == 1 => out.extend((0..=std::mem::take(&mut owed_breaks)).map(|_| b'\n')),
            b'\n' => out.push(b'\r'),
            b'\r' => out.push(b' '),
            _ => out.push(byte),
        }
        bytes = &bytes[len..];
    }
    out
}
