//! Text that was saved from a mail or a web page, with its escapes still in it.

use std::borrow::Cow;

use memchr::memmem;
use quoted_printable::ParseMode;

/// Each is undone only if its signs stand outside comments and tag values, so that a plain game's
/// own `&amp;` or `=3D` stays as it is.
#[derive(Debug, Clone, Copy)]
pub struct Escapes {
    quoted_printable: bool,
    entities: bool,
}

impl Escapes {
    /// Judges by the start of a text.
    pub fn of(start: &[u8]) -> Self {
        let bare = outside_notes(start).to_ascii_lowercase();
        let has = |signs: &[&str]| {
            signs.iter().any(|sign| memmem::find(&bare, sign.as_bytes()).is_some())
        };
        let has_signs = has(&["]=20", "]=0a", "]=0d", "8=3d", "1=3d"])
            || (has(&["=\n", "=\r"]) && start.split(|byte| b"\r\n".contains(byte)).any(is_folded));
        let text = String::from_utf8_lossy(&bare);
        Self {
            quoted_printable: has(&[": quoted-printable"])
                || (has_signs && has_only_escapes(start)),
            entities: has(&["<br", "</"]) || html_escape::decode_html_entities(&text) != text,
        }
    }

    /// A mail program may have decoded the text and kept its headers, and then it is not all ASCII.
    pub fn undo_mail(self, bytes: &[u8]) -> Cow<'_, [u8]> {
        let is_encoded = self.quoted_printable && bytes.is_ascii();
        let decoded = is_encoded.then(|| quoted_printable::decode(bytes, ParseMode::Robust).ok());
        decoded.flatten().map_or(bytes.into(), Cow::Owned)
    }

    pub fn undo_entities(self, text: &str) -> Cow<'_, str> {
        if self.entities { html_escape::decode_html_entities(text) } else { text.into() }
    }
}

/// A soft line break fills its line to the limit, or nearly. After a move, `=` is an assessment.
fn is_folded(line: &[u8]) -> bool {
    let is_assessment =
        matches!(line, [.., b'a'..=b'h', b'1'..=b'8', b'='] | [.., b'+' | b'O' | b' ', b'=']);
    (73..=76).contains(&line.len()) && line.ends_with(b"=") && !is_assessment
}

/// In quoted-printable every `=` ends a line or comes before two digits, unlike those of `e8=Q`
/// and of most web addresses.
fn has_only_escapes(bytes: &[u8]) -> bool {
    let is_digit = |byte: &u8| matches!(byte, b'0'..=b'9' | b'A'..=b'F');
    bytes.split(|&byte| byte == b'=').skip(1).all(|rest| match rest {
        [] | [b'\r' | b'\n', ..] => true,
        _ => rest.get(..2).is_some_and(|digits| digits.iter().all(is_digit)),
    })
}

/// The text without what stands in braces or in the quotes of a line.
fn outside_notes(bytes: &[u8]) -> Vec<u8> {
    let (mut in_comment, mut in_value, mut escaped) = (false, false, false);
    let is_outside = |&byte: &u8| {
        match byte {
            b'{' | b'}' if !in_value => in_comment = byte == b'{',
            b'"' if !in_comment && !escaped => in_value = !in_value,
            b'\n' | b'\r' => in_value = false,
            _ => {}
        }
        escaped = byte == b'\\' && !escaped;
        !in_comment && !in_value
    };
    bytes.iter().copied().filter(is_outside).collect()
}
