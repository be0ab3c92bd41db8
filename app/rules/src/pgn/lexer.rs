//! Cuts bytes into tokens, for the splitter and the parser alike. It knows no chess.

use super::extent::{self, bracket};
use super::tag_pair::TagPair;
use super::wrapping::{self, Wrapping, plain_char};
use super::{prose, result};
use crate::GameResult;

/// How far a single look ahead may go. It keeps reading linear, and tells the splitter how much
/// text must follow a decision for it to be final.
pub const LOOKAHEAD: usize = 1024;

/// A comment with more `{` than this before its first `}` is unclosed.
pub const MAX_NESTED_BRACES: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Tag,
    /// In braces, or an aside in other brackets that holds no move.
    Comment,
    /// From `;` to the end of the line.
    LineComment,
    UnclosedComment,
    Open,
    Close,
    /// A `;` that only moves follow. Whether it starts a comment depends on the game.
    Semicolon,
    /// A move number, and whether dots after it announce Black's move.
    Number {
        value: u32,
        black: bool,
    },
    Result(GameResult),
    /// Anything else: a move, a glyph or prose.
    Word,
}

/// What divides a token from the one before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Space,
    LineBreak,
    Paragraph,
}

#[derive(Debug, Clone, Copy)]
pub struct Token {
    pub kind: Kind,
    pub gap: Gap,
    pub start: usize,
    pub end: usize,
}

#[derive(Debug, Clone)]
pub struct Lexer<'a> {
    bytes: &'a [u8],
    at: usize,
    /// The furthest byte that the search for the end of a comment or a tag has seen.
    searched: usize,
    /// Outside a game, a `;` in the middle of a line is punctuation.
    pub between_games: bool,
    /// The latest [`Kind::Tag`].
    pub tag: TagPair<'a>,
    /// The signs of wrapping met so far.
    pub wrapping: Wrapping,
}

/// The ASCII bytes that are part of a word wherever they stand.
const IN_WORD: [bool; 256] = alphanumerics_and(b"!#%'+-/:>?@\\^_~");

const fn alphanumerics_and(mut others: &[u8]) -> [bool; 256] {
    let mut table = [false; 256];
    let mut byte = 0_u8;
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric();
        byte += 1;
    }
    while let [byte, rest @ ..] = others {
        table[*byte as usize] = true;
        others = rest;
    }
    table
}

impl<'a> Lexer<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let tag = TagPair { name: &[], value: &[], len: 0, is_plain: false };
        Self { bytes, at: 0, searched: 0, between_games: false, tag, wrapping: Wrapping::default() }
    }

    /// A lexer that goes on from here but sees no further than one [`LOOKAHEAD`].
    pub fn nearby(&self, from: usize) -> Self {
        let bytes = &self.bytes[..self.bytes.len().min(from + LOOKAHEAD)];
        Self { at: from, ..Self::new(bytes) }
    }

    pub fn seek(&mut self, to: usize) {
        self.at = to;
    }

    /// The text from a token on.
    pub fn rest(&self, token: Token) -> &'a [u8] {
        &self.bytes[token.start..]
    }

    pub fn text(&self, token: Token) -> &'a [u8] {
        &self.bytes[token.start..token.end]
    }

    /// No token so far depends on bytes more than a few [`LOOKAHEAD`]s past this offset.
    pub fn reach(&self) -> usize {
        self.at.max(self.searched)
    }

    /// After a move number, jumps over bare moves and their numbers.
    pub fn skip_plain_moves(&mut self) {
        let end = self.bytes.len().min(self.at + LOOKAHEAD);
        self.at += extent::plain_moves(&self.bytes[self.at - 1..end]);
    }

    #[inline]
    fn skip_gap(&mut self) -> Gap {
        let mut breaks = usize::from(self.at == 0) * 2;
        loop {
            let rest = &self.bytes[self.at..];
            self.at += match rest {
                [b'\n' | b'\r' | 0x0b, ..] => {
                    breaks += 1;
                    1
                }
                [0..=b' ' | b',' | 0x7f, ..] => 1,
                [b'%', ..] if breaks > 0 => extent::line(rest),
                [b'*', ..] => match self.emphasis(rest, breaks > 0) {
                    Some(len) => len,
                    None => break,
                },
                [b'"' | b'>' | b'|' | b'<' | b'`' | 0x80..=0xff, ..] => {
                    match self.skip_wrapping(rest, &mut breaks) {
                        Some(len) => len,
                        None => break,
                    }
                }
                _ => break,
            };
        }
        [Gap::Space, Gap::LineBreak, Gap::Paragraph][breaks.min(2)]
    }

    /// The length of the stars in `*1. e4*` or `**e5**`, which are no result.
    fn emphasis(&self, rest: &[u8], starts_line: bool) -> Option<usize> {
        let len = rest.iter().take_while(|&&byte| byte == b'*').count();
        let after = &rest[len..rest.len().min(len + 16)];
        let is_attached = prose::ends_like_move(&self.bytes[..self.at])
            || after.first().is_some_and(u8::is_ascii_alphanumeric);
        let divides_games = !starts_line
            && !self.between_games
            && prose::starts_first_move(after.trim_ascii_start());
        (len > 1 || is_attached && !divides_games).then_some(len)
    }

    /// The length of an odd space, a quoting mark, a table rule or markup.
    #[cold]
    fn skip_wrapping(&mut self, rest: &[u8], breaks: &mut usize) -> Option<usize> {
        if let Some(markup) = wrapping::markup(rest) {
            self.wrapping.html = true;
            *breaks += usize::from(markup.breaks_line && rest.get(markup.len) != Some(&b'\n'));
            return Some(markup.len);
        }
        if rest.starts_with(b"```") {
            return Some(3 + rest[3..].iter().take(3).take_while(|b| b"pgn".contains(b)).count());
        }
        *breaks += usize::from(matches!(rest, [0xe2, 0x80, 0xa8 | 0xa9, ..]));
        let (c, len) = plain_char(rest)?;
        match c {
            Some('>') if *breaks > 0 => self.wrapping.quoted_reply = true,
            // Quoted lines that were joined.
            Some('>') if matches!(rest.get(len), Some(b' ' | b'>')) => {}
            None | Some(' ' | '|' | '`' | '"') => {}
            Some(_) => return None,
        }
        Some(len)
    }

    #[inline]
    fn token(&mut self, gap: Gap) -> Option<(Kind, usize)> {
        let rest = &self.bytes[self.at..];
        Some(match *rest.first()? {
            b'A'..=b'Z' | b'a'..=b'z' | b'1'..=b'8'
                if gap > Gap::Space
                    && let Some(tag) = TagPair::read_unopened(rest) =>
            {
                self.tag = tag;
                (Kind::Tag, tag.len)
            }
            b'a'..=b'z' | b'A'..=b'N' | b'P'..=b'Z' => (Kind::Word, Self::word_len(rest)),
            b'O' if rest.starts_with(b"O-O") => (Kind::Word, Self::word_len(rest)),
            b'0'..=b'9' => Self::numeral(rest),
            b'[' => self.tag(rest, gap).unwrap_or_else(|| bracket(rest, b']')),
            b'(' => bracket(rest, b')'),
            b')' | b']' | b'}' => (Kind::Close, 1),
            b'{' => {
                let mut searched = 0;
                let comment = extent::braces(rest, &mut searched);
                self.searched = self.searched.max(self.at + searched);
                comment
            }
            b';' if self.between_games && gap == Gap::Space => (Kind::Word, 1),
            b';' if gap == Gap::Space && prose::only_moves_follow(self, self.at + 1) => {
                (Kind::Semicolon, 1)
            }
            b';' => (Kind::LineComment, extent::line(rest)),
            b'*' => (Kind::Result(GameResult::Unknown), 1),
            b'$' => (Kind::Word, 1 + rest[1..].iter().take_while(|b| b.is_ascii_digit()).count()),
            _ => match result::leading(rest) {
                Some((result, len)) => (Kind::Result(result), len),
                None => (Kind::Word, Self::word_len(rest)),
            },
        })
    }

    #[inline]
    fn tag(&mut self, rest: &'a [u8], gap: Gap) -> Option<(Kind, usize)> {
        let mut searched = 0;
        let tag = TagPair::read(rest, gap > Gap::Space, &mut searched);
        self.searched = self.searched.max(self.at + searched);
        self.tag = tag?;
        Some((Kind::Tag, self.tag.len))
    }

    /// A move number, a result, or a word such as `0-0`.
    #[inline]
    fn numeral(rest: &[u8]) -> (Kind, usize) {
        let digits = rest.iter().take(10).take_while(|byte| byte.is_ascii_digit()).count();
        let value = rest[..digits].iter().fold(0_u32, |sum, digit| {
            sum.saturating_mul(10).saturating_add(u32::from(digit - b'0'))
        });
        if let [b'.', b'A'..=b'Z' | b'a'..=b'z', ..]
        | [b'.', b' ' | b'\n', b'A'..=b'Z' | b'a'..=b'z', ..] = rest[digits..]
        {
            return (Kind::Number { value, black: false }, digits + 1);
        }
        if let Some((result, len)) = result::leading(rest) {
            return (Kind::Result(result), len);
        }
        let (mut at, mut len, mut dots) = (digits, digits, 0);
        while at < 32
            && let Some((c, width)) = plain_char(&rest[at..])
        {
            at += width;
            match c {
                Some('.') => (len, dots) = (at, dots + width),
                None | Some(' ' | '\t') => {}
                Some(_) => break,
            }
        }
        // Without a dot, `00` is castling and `5254` a move in correspondence notation.
        let is_small = digits <= 3 && rest[0] != b'0';
        let leads_move = |at: usize| {
            let next = &rest[wrapping::skip_spaces(rest, at)..];
            matches!(next, [b'A'..=b'Z' | b'a'..=b'z' | 0x80.., ..] | [b'0', b'-' | 0x80.., ..])
                && prose::resembles_move(&next[..Self::word_len(next)])
        };
        // `1) e4`, `1: e4`, `1.- e4`
        if is_small && matches!(rest.get(len), Some(b')' | b':' | b'-')) && leads_move(len + 1) {
            len += 1;
        } else if dots == 0 && !(is_small && (leads_move(digits) || Self::word_len(rest) == digits))
        {
            return (Kind::Word, Self::word_len(rest));
        }
        (Kind::Number { value, black: dots > 1 }, len)
    }

    #[inline]
    fn word_len(rest: &[u8]) -> usize {
        let len = rest.iter().take(7).take_while(|&&byte| IN_WORD[usize::from(byte)]).count();
        match rest.get(len) {
            None | Some(b' ') if len <= 6 => len,
            Some(b'\n') if len <= 6 && rest.get(len + 1) != Some(&b'-') => len,
            _ => Self::odd_word_len(rest),
        }
    }

    fn odd_word_len(rest: &[u8]) -> usize {
        let mut at = 0;
        while let Some((c, len)) = plain_char(&rest[at..]) {
            let (before, here) = rest.split_at(at);
            at += match (c, here) {
                // A number or result whose space was lost: `e52.Nf3`, `Qh4#0-1`.
                (_, [b'0'..=b'9', ..]) if starts_numeral(before, here) => break,
                (_, [b'(', inner @ ..]) if matches!(before, [.., b'1' | b'8' | b'=']) => {
                    // A promotion in brackets: `g1(N)`.
                    match plain_char(inner) {
                        Some((Some('A'..='Z' | 'a'..='z' | 'Ѐ'..='ӿ' | '♔'..='♟'), len))
                            if inner.get(len) == Some(&b')') =>
                        {
                            len + 2
                        }
                        _ => break,
                    }
                }
                (Some('\n'), [_, after @ ..]) if splits_castling(before, after) => 1,
                (Some('.'), _) if at == 0 || before.ends_with(b".") => {
                    let is_last = plain_char(&here[len..]).is_none_or(|(c, _)| c != Some('.'));
                    if is_last && (at == 0 || before[0] == b'.') {
                        return at + len;
                    }
                    len
                }
                (Some('<'), _) if wrapping::markup(here).is_some() => break,
                (None | Some('.' | '<' | '&' | '=' | '\u{80}'..), _) => len,
                (Some(c), _) if IN_WORD[c as usize] => len,
                _ => break,
            };
        }
        at.max(plain_char(rest).map_or(1, |(_, len)| len))
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        let gap = self.skip_gap();
        let (kind, len) = self.token(gap)?;
        let start = self.at;
        self.at += len;
        Some(Token { kind, gap, start, end: self.at })
    }
}

fn starts_numeral(before: &[u8], here: &[u8]) -> bool {
    let digits = here.iter().take(4).take_while(|byte| byte.is_ascii_digit()).count();
    prose::ends_like_move(before)
        && (here.get(digits) == Some(&b'.') || result::leading(here).is_some())
}

/// Whether a line was wrapped before the last third of `O-O-O`.
fn splits_castling(before: &[u8], after: &[u8]) -> bool {
    matches!(before, b"O-O" | b"0-0" | b"o-o") && after.starts_with(&before[1..])
}
