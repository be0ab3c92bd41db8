//! How far a comment reaches when its end may have been lost, and how far bare moves do.

use memchr::{memchr_iter, memchr2, memchr3};

use super::lexer::{Kind, LOOKAHEAD, MAX_NESTED_BRACES};
use super::{prose, result, tag_pair};

/// The comment that starts here, at a `{`. A search past its end raises `searched`.
///
/// Comments do not nest and may quote a whole game, so one counts as unclosed only if a new
/// game starts in it and no `}` comes before the next `{`.
pub fn braces(rest: &[u8], searched: &mut usize) -> (Kind, usize) {
    let mut at = 1;
    let mut next_tags = None;
    let mut nested = 0;
    *searched = loop {
        let Some(len) = memchr3(b'}', b'{', b'[', &rest[at..]) else { break rest.len() };
        let found = at + len;
        at = found + 1;
        match rest[found] {
            b'}' => return (Kind::Comment, at + nested_tail(&rest[at..], nested)),
            b'{' if next_tags.is_some() || nested == MAX_NESTED_BRACES => break found,
            b'{' => nested += 1,
            _ if next_tags.is_none() && tag_pair::starts(&rest[found..]) => next_tags = Some(found),
            _ => {}
        }
    };
    let text = &rest[..next_tags.unwrap_or(*searched)];
    (Kind::UnclosedComment, before_tagless_game(text).unwrap_or(text.len()))
}

/// Where the text ends that a first move follows, after a blank line or a result.
fn before_tagless_game(text: &[u8]) -> Option<usize> {
    memchr_iter(b'\n', text).find_map(|at| {
        let before = &text[..at];
        let starts_game = prose::starts_first_move(&text[at + 1..])
            && (before.ends_with(b"\n") || result::ends(before));
        starts_game.then(|| before.trim_ascii_end().len())
    })
}

/// How much more belongs to a comment whose author nested braces: `{a {b} c}`.
fn nested_tail(rest: &[u8], nested: usize) -> usize {
    if nested == 0 {
        return 0;
    }
    let near = &rest[..rest.len().min(LOOKAHEAD)];
    let next_game = memchr_iter(b'[', near).find(|&at| tag_pair::starts(&near[at..]));
    let rest = &near[..next_game.unwrap_or(near.len())];
    let mut len = 0;
    for _ in 0..nested {
        match memchr2(b'{', b'}', &rest[len..]) {
            Some(found) if rest[len + found] == b'}' => len += found + 1,
            _ => break,
        }
    }
    len
}

/// The length of the rest of a line. Where line ends were lost, the next game's tags end it.
pub fn line(rest: &[u8]) -> usize {
    let is_end = |&at: &usize| match rest[at..] {
        [b'\n' | b'\r' | 0x0b, ..] | [0xe2, 0x80, 0xa8 | 0xa9, ..] => true,
        [b'[', ..] if tag_pair::starts(&rest[at..]) => {
            let near = rest[at..rest.len().min(at + LOOKAHEAD)].trim_ascii_end();
            result::ends(&rest[..at]) || !near.contains(&b'\n') && !near.ends_with(b"]")
        }
        _ => false,
    };
    (0..rest.len()).find(is_end).unwrap_or(rest.len())
}

/// A variation's opening, or a whole aside such as `(0:12)`, `(see diagram)` or `[#]`.
pub fn bracket(rest: &[u8], closer: u8) -> (Kind, usize) {
    const MAX_ASIDE: usize = 200;
    let near = &rest[1..rest.len().min(MAX_ASIDE)];
    let end = near.iter().position(|byte| b"()[]{};".contains(byte));
    match end.filter(|&end| near[end] == closer).map(|end| &near[..end]) {
        Some(aside)
            if aside.starts_with(b"%") && !aside.contains(&b'\n') || prose::has_no_move(aside) =>
        {
            (Kind::Comment, aside.len() + 2)
        }
        _ => (Kind::Open, 1),
    }
}

/// The length of the bare moves and numbers after the first byte, short of anything that could end
/// a game.
pub fn plain_moves(text: &[u8]) -> usize {
    // Without a branch in it, a block is tested with vector instructions.
    const BLOCK: usize = 16;
    let mut len = 0;
    while let Some(block) = text[len..].first_chunk::<{ BLOCK + 3 }>()
        && (0..BLOCK).fold(true, |all, at| {
            all & is_plain([block[at], block[at + 1], block[at + 2], block[at + 3]])
        })
    {
        len += BLOCK;
    }
    len += text[len..].array_windows().take_while(|&&four| is_plain(four)).count();
    // The last two words may be the beginning of a result: `1 - 0`.
    let mut gaps = (1..len).rev().filter(|&at| text[at + 1] <= b' ' && text[at] > b' ');
    gaps.nth(1).unwrap_or(0)
}

#[inline]
fn is_plain([before, byte, next, after]: [u8; 4]) -> bool {
    let within = |byte: u8, first: u8, last: u8| byte.wrapping_sub(first) <= last - first;
    let is_sign = (byte == b' ') | (byte == b'.') | (byte == b'+') | (byte == b'#');
    let is_in_word = within(byte | 0x20, b'a', b'z') | within(byte, b'0', b'9');
    // A line that starts with a first move may start another game.
    let is_later_number = within(next, b'2', b'9') | (next == b'1') & within(after, b'0', b'9');
    let goes_on = within(next, b'A', b'Z') | within(next, b'a', b'h') | is_later_number;
    let is_in_castling = (before == b'O') & (byte == b'-') & (next == b'O');
    is_sign | is_in_word | (byte == b'\n') & goes_on | is_in_castling
}
