//! Finds the parts of `[Name "value"]`, however it was typed.

use std::borrow::Cow;
use std::ops::Range;

use super::epd;
use super::lexer::LOOKAHEAD;
use super::wrapping::{plain_char, skip_spaces};

/// Tags that mean something to the reader or the library, in their proper case.
const WELL_KNOWN: [&str; 14] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "FEN",
    "SetUp",
    "Variant",
    "WhiteElo",
    "BlackElo",
    "ECO",
    "TimeControl",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TagPair<'a> {
    pub name: &'a [u8],
    /// Still with its escapes.
    pub value: &'a [u8],
    /// The length of the whole pair, brackets included.
    pub len: usize,
    /// Set if the name is one word and the value needs no [`unescape`].
    pub is_plain: bool,
}

pub fn well_known(name: &[u8]) -> Option<&'static str> {
    WELL_KNOWN.into_iter().find(|known| name.eq_ignore_ascii_case(known.as_bytes()))
}

/// The opening of a pair: its name, where the value starts and the quote before that.
fn opening(bytes: &[u8]) -> Option<(&[u8], usize, Option<char>)> {
    let bytes = &bytes[..bytes.len().min(LOOKAHEAD)];
    let start = skip_spaces(bytes, usize::from(bytes.starts_with(b"[")));
    let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-?.".contains(byte);
    let end = start + bytes[start..].iter().take_while(is_name).count();
    let name = &bytes[start..end];
    if !name.first()?.is_ascii_alphabetic() {
        return None;
    }
    let value = skip_spaces(bytes, end + usize::from(matches!(bytes.get(end), Some(b':' | b'='))));
    match plain_char(&bytes[value..])? {
        (Some('"'), len) => Some((name, value + len, Some('"'))),
        (Some('\''), len) if value > end => Some((name, value + len, Some('\''))),
        // Without quotes it could be an aside such as `[White resigns]`, which the lexer decides.
        _ => well_known(name).map(|_| (name, value, None)),
    }
}

/// Whether a quoted tag pair starts here.
pub fn starts(bytes: &[u8]) -> bool {
    opening(bytes).is_some_and(|(.., quote)| quote.is_some())
}

impl<'a> TagPair<'a> {
    /// Reads the pair that starts here, at a `[`. A long search that fails raises `searched`.
    #[inline]
    pub fn read(bytes: &'a [u8], quotes_optional: bool, searched: &mut usize) -> Option<Self> {
        let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
        Self::read_standard(bytes, 1..1 + bytes[1..].iter().take_while(is_name).count(), searched)
            .or_else(|| Self::read_spaced_name(bytes, searched).filter(|_| quotes_optional))
            .or_else(|| Self::read_loose(bytes, quotes_optional, searched))
    }

    /// Reads a line that lacks the `[`: `White "A"]`, or a FEN just before the moves.
    pub fn read_unopened(bytes: &'a [u8]) -> Option<Self> {
        let bytes = &bytes[..bytes.len().min(LOOKAHEAD)];
        let len = bytes.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let is_capital = bytes.first()?.is_ascii_uppercase();
        is_capital.then(|| Self::read_standard(bytes, 0..len, &mut 0)).flatten().or_else(|| {
            let labelled = bytes.strip_prefix(b"FEN:").or_else(|| bytes.strip_prefix(b"FEN "));
            let rest = labelled.or_else(|| epd::starts_board(bytes).then_some(bytes))?;
            let (line, after) = rest.split_at(memchr::memchr(b'\n', rest)?);
            let is_start = memchr::memchr2(b'/', b'\\', line).is_some() && epd::leads_moves(after);
            let (value, len) = (line.trim_ascii(), bytes.len() - after.len());
            is_start.then_some(Self { name: b"FEN", value, len, is_plain: false })
        })
    }

    /// A name of two or three words: `[White Elo "1500"]`.
    fn read_spaced_name(bytes: &'a [u8], searched: &mut usize) -> Option<Self> {
        let is_name = |byte: &&u8| byte.is_ascii_alphabetic() || **byte == b' ';
        let len = bytes[1..].iter().take(40).take_while(is_name).count();
        let name = bytes[1..=len].trim_ascii_end();
        let spaces = name.iter().filter(|&&byte| byte == b' ').count();
        let is_spaced = name.first()?.is_ascii_uppercase() && matches!(spaces, 1 | 2);
        let pair = is_spaced.then(|| Self::read_standard(bytes, 1..1 + name.len(), searched))??;
        Some(Self { is_plain: false, ..pair })
    }

    /// The standard's own form, in which the first quote without a backslash ends the value.
    #[inline]
    fn read_standard(bytes: &'a [u8], name: Range<usize>, searched: &mut usize) -> Option<Self> {
        let (start, rest) = (name.end + 2, bytes[name.end..].strip_prefix(b" \"")?);
        let name =
            Some(&bytes[name]).filter(|name| name.first().is_some_and(u8::is_ascii_alphabetic))?;
        let plain = plain_len(rest);
        let mut end = plain;
        loop {
            match &rest[end..] {
                [b'"', b']', ..] => {
                    let (value, len) = (&rest[..end], start + end + 2);
                    return Some(Self { name, value, len, is_plain: end == plain });
                }
                [b'\\', b'"' | b'\\', ..] => end += 2,
                [] | [b'"' | b'\n', ..] => {
                    *searched = start + end;
                    return None;
                }
                _ => end += 1,
            }
        }
    }

    /// The value ends at the first quote before a `]`. Failing that, it ends with its line.
    fn read_loose(bytes: &'a [u8], quotes_optional: bool, searched: &mut usize) -> Option<Self> {
        let (name, start, quote) = opening(bytes)?;
        let pair = |end: usize, len: usize| {
            Some(Self { name, value: &bytes[start..end], len, is_plain: false })
        };
        if quote.is_none() {
            let near = &bytes[start..bytes.len().min(start + LOOKAHEAD)];
            let end = start + memchr::memchr2(b']', b'\n', near).filter(|_| quotes_optional)?;
            let is_closed = bytes[end] == b']';
            let value = bytes[start..end].trim_ascii_end();
            let value = value.strip_suffix(b"\"").unwrap_or(value);
            return pair(start + value.len(), end + 1).filter(|_| is_closed);
        }
        let mut at = start;
        let mut line_end = None;
        while let Some((c, len)) = plain_char(&bytes[at..]) {
            match c {
                _ if line_end.is_some_and(|end| at > end + LOOKAHEAD / 2) => break,
                Some('[') if starts(&bytes[at..]) => break,
                Some('\n' | '\r') if bytes.get(at + 1) == Some(&b'\n') => break,
                Some('\n' | '\r') => line_end = line_end.or(Some(at)),
                _ if c == quote => {
                    let bracket = skip_spaces(bytes, at + len);
                    if bytes.get(bracket) == Some(&b']') {
                        return pair(at, bracket + 1);
                    }
                }
                _ => {}
            }
            at += len;
        }
        *searched = at.max(*searched);
        // The closing quote or bracket is missing. Moves may follow either on the same line.
        let line = &bytes[start..line_end.unwrap_or(at)];
        let closer = line.iter().rposition(|&byte| byte == b'"');
        let closer = closer.or_else(|| line.iter().position(|&byte| byte == b']'));
        let end = start + closer.unwrap_or(line.len());
        pair(end, end + usize::from(closer.is_some()))
    }
}

/// How many bytes are surely printable ASCII without a quote or a backslash. It takes eight at a
/// time, as a loop would mispredict the end of every value.
#[inline]
fn plain_len(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 0xff;
    let mut len = 0;
    while let Some(&eight) = bytes[len..].first_chunk() {
        let eight = u64::from_le_bytes(eight);
        let equal = |byte: u8| (eight ^ (ONES * u64::from(byte))).wrapping_sub(ONES);
        let unprintable = eight.wrapping_sub(ONES * 0x20) | eight.wrapping_add(ONES) | eight;
        let stops = (unprintable | equal(b'"') | equal(b'\\')) & (ONES * 0x80);
        len += stops.trailing_zeros() as usize / 8;
        if stops != 0 {
            break;
        }
    }
    len
}

/// A value's own text on one line. A backslash that escapes nothing stays: `D:\games\`.
pub fn unescape(value: &str) -> Cow<'_, str> {
    if !value.bytes().any(|byte| byte == b'\\' || byte.is_ascii_control() || byte == 0xc2) {
        return value.into();
    }
    let lines: Vec<_> = value.split('\n').collect();
    let mut text = String::with_capacity(value.len());
    for (index, line) in lines.iter().enumerate() {
        let line = if index > 0 { line.trim_start() } else { line };
        let is_wrapped = index + 1 < lines.len();
        text.push_str(if is_wrapped { line.trim_end() } else { line });
        text.extend(is_wrapped.then_some(' '));
    }
    let mut chars = text.chars().peekable();
    let mut plain = String::with_capacity(text.len());
    while let Some(c) = chars.next() {
        let escaped = chars.next_if(|next| c == '\\' && matches!(next, '"' | '\\'));
        plain.push(escaped.unwrap_or(if c.is_control() { ' ' } else { c }));
    }
    plain.into()
}
