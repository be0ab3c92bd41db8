//! The spellings of a game's result.

use super::wrapping::plain_char;
use crate::GameResult;

/// A result in figures at the start of the text, and its length: `1-0`, `0:1`, `½ – ½`, `0,5-0,5`.
pub fn leading(bytes: &[u8]) -> Option<(GameResult, usize)> {
    const HALVES: [&str; 5] = ["1/2", "½", "0.5", "0,5", ".5"];
    // Nearly every call sees one of these, or something that no result starts with.
    match bytes {
        [b'1', b'-', b'0'] | [b'1', b'-', b'0', b'\n', ..] => {
            return Some((GameResult::WhiteWins, 3));
        }
        [b'0', b'-', b'1'] | [b'0', b'-', b'1', b'\n', ..] => {
            return Some((GameResult::BlackWins, 3));
        }
        [b'2'..=b'9', ..] | [b'1', b'0'..=b'9' | b'.', ..] => return None,
        _ => {}
    }
    let score = |at: usize| {
        let half = HALVES.iter().find_map(|half| expect(bytes, at, half)).map(|end| (1, end));
        half.or_else(|| Some((2, expect(bytes, at, "1")?)))
            .or_else(|| Some((0, expect(bytes, at, "0").or_else(|| expect(bytes, at, "O"))?)))
    };
    let skip_space =
        |at: usize| expect(bytes, at, " ").or_else(|| expect(bytes, at, "\n")).unwrap_or(at);
    let (white, first_end) = score(0)?;
    let joint = skip_space(first_end);
    let second = ["--", "-", ":"]
        .iter()
        .find_map(|sign| expect(bytes, joint, sign))
        .and_then(|end| score(skip_space(end)));
    let (result, end) = match (white, second) {
        (2, Some((0, end))) => (GameResult::WhiteWins, end),
        (0, Some((2, end))) => (GameResult::BlackWins, end),
        (1, Some((1, end))) => (GameResult::Draw, end),
        (1, None) => (GameResult::Draw, first_end),
        _ => return None,
    };
    let next = plain_char(&bytes[end..]).and_then(|(c, _)| c);
    let goes_on = next.is_some_and(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '/'));
    (!goes_on).then_some((result, end))
}

/// Whether a text ends with a result in one of its usual spellings.
pub fn ends(text: &[u8]) -> bool {
    let text = text.trim_ascii_end();
    ["1-0", "0-1", "1/2", "½", " *"].iter().any(|result| text.ends_with(result.as_bytes()))
}

/// Where `expected` ends, if it stands at `at`.
fn expect(bytes: &[u8], mut at: usize, expected: &str) -> Option<usize> {
    for wanted in expected.chars() {
        let (mut c, mut len) = plain_char(&bytes[at..])?;
        if c.is_none() {
            at += len;
            (c, len) = plain_char(&bytes[at..])?;
        }
        at += (c == Some(wanted)).then_some(len)?;
    }
    Some(at)
}

/// The value of a `Result` tag, which may also be a forfeit or a word.
pub fn from_tag(value: &str) -> GameResult {
    match value.trim() {
        "1-0" | "+/-" | "+-" | "+:-" | "+--" | "1-0ff" | "1F-0F" => GameResult::WhiteWins,
        "0-1" | "-/+" | "-+" | "-:+" | "--+" | "0-1ff" | "0F-1F" => GameResult::BlackWins,
        "1/2-1/2" | "=" | "=-=" | "=:=" => GameResult::Draw,
        word if is_draw_word(word) => GameResult::Draw,
        other => leading(other.as_bytes()).map_or(GameResult::Unknown, |(result, _)| result),
    }
}

pub fn is_draw_word(word: &str) -> bool {
    const WORDS: [&str; 8] =
        ["draw", "drawn", "remis", "remise", "tablas", "nulle", "patta", "empate"];
    WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
}
