//! Cuts bytes into tokens, for the splitter and the parser alike. It knows no chess.

use memchr::{memchr, memchr2, memchr3};

use super::tag_pair::{self, TagPair};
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
const IN_PLAIN_MOVES: [bool; 256] = alphanumerics_and(b" .+#");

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
        let tag = TagPair { name: &[], value: &[], len: 0 };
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

    pub fn text(&self, token: Token) -> &'a [u8] {
        &self.bytes[token.start..token.end]
    }

    /// No token so far depends on bytes more than a few [`LOOKAHEAD`]s past this offset.
    pub fn reach(&self) -> usize {
        self.at.max(self.searched)
    }

    /// Jumps over bare moves and their numbers, short of anything that could end a game.
    pub fn skip_plain_moves(&mut self) {
        let rest = &self.bytes[self.at..self.bytes.len().min(self.at + LOOKAHEAD)];
        let mut len = 0;
        loop {
            len +=
                rest[len..].iter().take_while(|&&byte| IN_PLAIN_MOVES[usize::from(byte)]).count();
            len += match rest[len..] {
                [b'\n', b'A'..=b'Z' | b'a'..=b'h' | b'2'..=b'9', ..]
                | [b'\n', b'1', b'0'..=b'9', ..] => 1,
                [b'-', b'O', ..] if rest[..len].ends_with(b"O") => 1,
                _ => break,
            };
        }
        // The last two words may be the beginning of a result: `1 - 0`.
        let mut gaps =
            (0..len).rev().filter(|&at| rest[at] <= b' ' && at > 0 && rest[at - 1] > b' ');
        self.at += gaps.nth(1).unwrap_or(0);
    }

    /// Where the line that holds `from` ends.
    fn line_end(&self, from: usize) -> usize {
        memchr2(b'\n', b'\r', &self.bytes[from..]).map_or(self.bytes.len(), |len| from + len)
    }

    #[inline]
    fn skip_gap(&mut self) -> Gap {
        let mut breaks = usize::from(self.at == 0) * 2;
        loop {
            let rest = &self.bytes[self.at..];
            self.at += match rest {
                [b'\n' | b'\r', ..] => {
                    breaks += 1;
                    1
                }
                [0..=b' ' | b',' | 0x7f, ..] => 1,
                [b'%', ..] if breaks > 0 => self.line_end(self.at) - self.at,
                [b'"' | b'>' | b'|' | b'<' | b'&' | b'`' | b'=' | 0x80..=0xff, ..] => {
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

    /// The length of an odd space, a quoting mark, a table rule or markup.
    #[cold]
    fn skip_wrapping(&mut self, rest: &[u8], breaks: &mut usize) -> Option<usize> {
        if let Some(markup) = wrapping::markup(rest) {
            self.wrapping.html = true;
            *breaks += usize::from(markup.breaks_line && rest.get(markup.len) != Some(&b'\n'));
            return Some(markup.len);
        }
        if matches!(wrapping::escaped_byte(rest), Some(b' ' | b'\t' | b'\n' | b'\r')) {
            self.wrapping.quoted_printable = true;
            return Some(3);
        }
        if rest.starts_with(b"```") {
            return Some(3 + rest[3..].iter().take(3).take_while(|b| b"pgn".contains(b)).count());
        }
        let (c, len) = plain_char(rest)?;
        self.wrapping.html |= rest[0] == b'&' && len > 1;
        match c {
            Some('>') if *breaks > 0 => self.wrapping.quoted_reply = true,
            None | Some(' ' | '|' | '`' | '"') => {}
            Some(_) => return None,
        }
        Some(len)
    }

    #[inline]
    fn token(&mut self, gap: Gap) -> Option<(Kind, usize)> {
        let rest = &self.bytes[self.at..];
        Some(match *rest.first()? {
            b'a'..=b'z' | b'A'..=b'N' | b'P'..=b'Z' => (Kind::Word, self.word_len(rest)),
            b'O' if rest.starts_with(b"O-O") => (Kind::Word, self.word_len(rest)),
            b'0'..=b'9' => self.numeral(rest),
            b'[' => self.tag(rest, gap).unwrap_or_else(|| bracket(rest, b']')),
            b'(' => bracket(rest, b')'),
            b')' | b']' | b'}' => (Kind::Close, 1),
            b'{' => self.comment(rest),
            b';' if self.between_games && gap == Gap::Space => (Kind::Word, 1),
            b';' => self.semicolon(),
            b'*' => (Kind::Result(GameResult::Unknown), 1),
            b'$' => (Kind::Word, 1 + rest[1..].iter().take_while(|b| b.is_ascii_digit()).count()),
            _ => match result::leading(rest) {
                Some((result, len)) => (Kind::Result(result), len),
                None => (Kind::Word, self.word_len(rest)),
            },
        })
    }

    #[inline]
    fn tag(&mut self, rest: &'a [u8], gap: Gap) -> Option<(Kind, usize)> {
        let mut searched = 0;
        let tag = TagPair::read(rest, gap > Gap::Space, &mut searched);
        self.searched = self.searched.max(self.at + searched);
        self.tag = tag?;
        let whole = &rest[..self.tag.len];
        self.wrapping.html |= whole.ends_with(b"&quot;]") || whole.ends_with(b"&#34;]");
        Some((Kind::Tag, whole.len()))
    }

    /// A move number, a result, or a word such as `0-0`.
    #[inline]
    fn numeral(&mut self, rest: &[u8]) -> (Kind, usize) {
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
        let mut leads_move = |at: usize| {
            let next = rest[at..].strip_prefix(b" ").unwrap_or(&rest[at..]);
            next.first().is_some_and(u8::is_ascii_alphabetic)
                && prose::resembles_move(&next[..self.word_len(next)])
        };
        // `1) e4`, `1: e4`, `1.- e4`
        if is_small && matches!(rest.get(len), Some(b')' | b':' | b'-')) && leads_move(len + 1) {
            len += 1;
        } else if dots == 0 && !(is_small && (leads_move(digits) || self.word_len(rest) == digits))
        {
            return (Kind::Word, self.word_len(rest));
        }
        (Kind::Number { value, black: dots > 1 }, len)
    }

    #[inline]
    fn word_len(&mut self, rest: &[u8]) -> usize {
        let len = rest.iter().take(7).take_while(|&&byte| IN_WORD[usize::from(byte)]).count();
        match rest.get(len) {
            None | Some(b' ' | b'\n') if len <= 6 => len,
            _ => self.odd_word_len(rest),
        }
    }

    fn odd_word_len(&mut self, rest: &[u8]) -> usize {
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
                (Some('='), _) => {
                    // A soft line break, unless it could be the sign for an equal position.
                    let splits_word = here.get(1) == Some(&b'\n')
                        && before.last().is_some_and(|b| b.is_ascii_alphanumeric() || *b == b'-')
                        && !prose::ends_like_move(before);
                    self.wrapping.quoted_printable |=
                        splits_word || wrapping::escaped_byte(here).is_some();
                    1 + usize::from(splits_word)
                }
                (Some('.'), _) if at == 0 || before.ends_with(b".") => {
                    let is_last = plain_char(&here[len..]).is_none_or(|(c, _)| c != Some('.'));
                    if is_last && (at == 0 || before[0] == b'.') {
                        return at + len;
                    }
                    len
                }
                (Some('<'), _) if wrapping::markup(here).is_some() => break,
                (None | Some('.' | '<' | '&' | '\u{80}'..), _) => len,
                (Some(c), _) if IN_WORD[c as usize] => len,
                _ => break,
            };
        }
        at.max(plain_char(rest).map_or(1, |(_, len)| len))
    }

    /// Comments do not nest and may quote a whole game, so one counts as unclosed only if a new
    /// game starts in it and no `}` comes before the next `{`.
    fn comment(&mut self, rest: &[u8]) -> (Kind, usize) {
        let mut at = 1;
        let mut next_game = None;
        let mut nested = 0;
        while let Some(found) = memchr3(b'}', b'{', b'[', &rest[at..]).map(|len| at + len) {
            at = found + 1;
            match rest[found] {
                b'}' => return (Kind::Comment, at + nested_tail(&rest[at..], nested)),
                b'{' if next_game.is_some() || nested == MAX_NESTED_BRACES => {
                    self.searched = self.searched.max(self.at + at);
                    return (Kind::UnclosedComment, next_game.unwrap_or(found));
                }
                b'{' => nested += 1,
                _ if next_game.is_none() && tag_pair::starts(&rest[found..]) => {
                    next_game = Some(found);
                }
                _ => {}
            }
        }
        self.searched = self.bytes.len();
        (Kind::UnclosedComment, next_game.unwrap_or(rest.len()))
    }

    /// In `1. e4 e5; 2. Nf3` the semicolon is punctuation, and a comment would hide the moves.
    fn semicolon(&self) -> (Kind, usize) {
        let follows_move = prose::ends_like_move(&self.bytes[..self.at]);
        let rest = &self.bytes[self.at + 1..self.bytes.len().min(self.at + 64)];
        let clause = rest.split(|byte| matches!(byte, b';' | b'\n')).next().unwrap_or(rest);
        if follows_move && prose::is_numbered_moves(clause) {
            (Kind::Word, 1)
        } else {
            (Kind::LineComment, self.line_end(self.at) - self.at)
        }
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

/// How much more belongs to a comment whose author nested braces: `{a {b} c}`.
fn nested_tail(rest: &[u8], nested: usize) -> usize {
    if nested == 0 {
        return 0;
    }
    let near = &rest[..rest.len().min(LOOKAHEAD)];
    let next_game = memchr::memchr_iter(b'[', near).find(|&at| tag_pair::starts(&near[at..]));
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

/// A variation's opening, or a whole aside such as `(0:12)`, `(see diagram)` or `[#]`.
fn bracket(rest: &[u8], closer: u8) -> (Kind, usize) {
    const MAX_ASIDE: usize = 200;
    let near = &rest[1..rest.len().min(MAX_ASIDE)];
    let end = near.iter().position(|byte| b"()[]{};".contains(byte));
    match end.filter(|&end| near[end] == closer).map(|end| &near[..end]) {
        Some(aside)
            if aside.starts_with(b"%") && memchr(b'\n', aside).is_none()
                || prose::has_no_move(aside) =>
        {
            (Kind::Comment, aside.len() + 2)
        }
        _ => (Kind::Open, 1),
    }
}
