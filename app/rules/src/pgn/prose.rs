//! Tells moves from the sentences around them, by their looks alone.

use super::lexer::{Gap, Kind, Lexer, Token};
use super::wrapping::plain_char;

/// A word's visible characters, or `None` if it is far too long for a move.
fn short_word(mut word: &[u8]) -> Option<String> {
    let mut plain = String::new();
    if word.len() > 48 {
        return None;
    }
    while let Some((c, len)) = plain_char(word) {
        plain.extend(c);
        word = &word[len..];
    }
    Some(plain)
}

/// Whether a word could be a move in some notation, or a mistyped one: `Nf3`, `Nf9`, `P-K4`, `0-0`.
pub fn resembles_move(word: &[u8]) -> bool {
    if let [b'a'..=b'h', b'1'..=b'8'] | [b'A'..=b'Z', b'a'..=b'h', b'1'..=b'8'] = word {
        return true;
    }
    let Some(word) = short_word(word) else { return false };
    let core: Vec<char> =
        word.chars().filter(|&c| c.is_ascii_alphanumeric() || c > '\u{7f}' && c != '½').collect();
    let is_digit = |c: &char| c.is_ascii_digit();
    match core[..] {
        ['O' | 'o' | '0', 'O' | 'o' | '0']
        | ['O' | 'o' | '0', 'O' | 'o' | '0', 'O' | 'o' | '0'] => !word.contains(':'),
        ['1'..='8', '1'..='8', '1'..='8', '1'..='8'] => word.len() == 4,
        [first, ..] if !is_digit(&first) && core.len() <= 9 => {
            core.iter().position(is_digit).is_some_and(|letters| letters <= 5)
                && !core.windows(2).any(|pair| pair.iter().all(is_digit))
        }
        _ => false,
    }
}

/// Whether a word without a digit could still be a move or a piece of one: `ed`, `Qxh`, `PxP`.
pub fn resembles_fragment(word: &[u8]) -> bool {
    match word.trim_ascii() {
        b"--" | [b'A'..=b'Z' | b'a'..=b'h', b'a'..=b'h'] => true,
        [first, b'x' | b':', ..] | [first, _, b'x', _] => {
            first.is_ascii_alphabetic() && word.len() <= 5
        }
        _ => false,
    }
}

/// Whether a word could be a piece's move whose rank was lost or misread: `Nff`, `Rael`, `QhS+`.
pub fn resembles_garbled_move(word: &[u8]) -> bool {
    let word = word.strip_suffix(b"+").or_else(|| word.strip_suffix(b"#")).unwrap_or(word);
    match word {
        [b'K' | b'Q' | b'R' | b'B' | b'N', b'a'..=b'h', rest @ ..] if rest.len() <= 2 => {
            rest.iter().all(|byte| b"abcdefghxlIS".contains(byte))
        }
        _ => false,
    }
}

/// Whether a word is castling spelled out, or a move with a digit too many: `Castles`, `Nf66`.
pub fn resembles_misspelt_move(word: &[u8]) -> bool {
    const CASTLING: &str = "castles castle rochade rokade roque enroque arrocco";
    let has_long_rank = matches!(word, [.., b'a'..=b'h', b'0'..=b'9', b'0'..=b'9']);
    has_long_rank && word.len() <= 5
        || CASTLING.split(' ').any(|known| known.as_bytes().eq_ignore_ascii_case(word))
}

/// Whether a text ends as a whole move does.
pub fn ends_like_move(text: &[u8]) -> bool {
    matches!(
        text,
        [.., b'a'..=b'h', b'1'..=b'8']
            | [.., b'+' | b'#' | b'!' | b'?']
            | [.., b'-', b'O']
            | [.., b'1' | b'8', b'=', b'A'..=b'Z']
    )
}

/// Whether a text starts with the number of White's first move.
pub fn starts_first_move(text: &[u8]) -> bool {
    matches!(text, [b'1', b'.', b' ', next, ..] | [b'1', b'.', next, ..] if next.is_ascii_alphabetic())
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| byte.is_ascii_whitespace() || b".,".contains(byte)).filter(|w| !w.is_empty())
}

/// Whether nothing in a text might be a move.
pub fn has_no_move(text: &[u8]) -> bool {
    let is_odd = |word: &[u8]| !word.is_ascii() && word.iter().any(u8::is_ascii_digit);
    let is_number = |pair: &[u8]| pair[0].is_ascii_digit() && pair[1] == b'.';
    let numbered = text.windows(3).any(|three| is_number(three) && !three[2].is_ascii_digit());
    let is_short = words(text).nth(1).is_none();
    !numbered
        && !words(text).any(|word| {
            let is_move = resembles_move(word) || is_odd(word);
            is_move || is_short && word != b"ep" && resembles_fragment(word)
        })
}

/// Whether the clause after a `;` holds moves or the game's result, and no prose.
pub fn only_moves_follow(lexer: &Lexer, from: usize) -> bool {
    const MAX_TOKENS: usize = 16;
    let mut clause = lexer.nearby(from);
    clause.between_games = true;
    let mut has_move = false;
    for _ in 0..MAX_TOKENS {
        let Some(token) = clause.next().filter(|token| token.gap == Gap::Space) else { break };
        let word = lexer.text(token);
        match token.kind {
            // A result that the game outlasts is only quoted.
            Kind::Result(_) => {
                return clause.next().is_none_or(|next| match next.kind {
                    Kind::Number { value, black } => value == 1 && !black,
                    Kind::Word => !resembles_move(lexer.text(next)),
                    kind => !matches!(kind, Kind::Result(_) | Kind::Open | Kind::Close),
                });
            }
            Kind::Word if word == b";" => break,
            Kind::Word if resembles_move(word) => has_move = true,
            Kind::Word if is_prose_word(word) => return false,
            Kind::UnclosedComment | Kind::Tag => return false,
            _ => {}
        }
    }
    has_move
}

/// Where a stray line without moves ends, if more tags follow it at once, and the next tag's name.
pub fn stray_among_tags<'a>(lexer: &Lexer<'a>, first: Token) -> Option<(usize, &'a [u8])> {
    let mut line = lexer.nearby(first.start);
    let mut end = first.start;
    loop {
        let token = line.next()?;
        match token.kind {
            Kind::Tag if token.gap < Gap::Paragraph && end > first.start => {
                return Some((end, line.tag.name));
            }
            _ if token.gap > Gap::Space && end > first.start => return None,
            Kind::Word if !resembles_move(lexer.text(token)) => end = token.end,
            Kind::Number { .. } | Kind::Close | Kind::Comment => end = token.end,
            _ => return None,
        }
    }
}

/// What a stretch of text is made of.
#[derive(Debug, Default)]
struct Census {
    moves: usize,
    numbers: usize,
    prose: usize,
    has_result: bool,
}

impl Census {
    /// Counts from `first` to the end of its line, and on through the paragraph as long as the
    /// lines begin as moves do.
    fn take(lexer: &Lexer, first: Token) -> Self {
        const MAX_TOKENS: usize = 40;
        let mut census = Self::default();
        for (index, token) in lexer.nearby(first.start).take(MAX_TOKENS).enumerate() {
            let word = lexer.text(token);
            let is_move = token.kind == Kind::Word && resembles_move(word);
            let is_prose = token.kind == Kind::Word && !is_move && is_prose_word(word);
            if index > 0 && token.gap > Gap::Space && (is_prose || census.prose > 0) {
                break;
            }
            match token.kind {
                Kind::Tag | Kind::UnclosedComment => break,
                Kind::Result(_) => return Self { has_result: true, ..census },
                Kind::Number { .. } => census.numbers += 1,
                _ => {
                    census.moves += usize::from(is_move);
                    census.prose += usize::from(is_prose);
                }
            }
            if census.moves == 0 && index >= 3 {
                break;
            }
        }
        census
    }
}

fn is_prose_word(word: &[u8]) -> bool {
    let letters = word.iter().filter(|byte| byte.is_ascii_alphabetic() || **byte >= 0xc0).count();
    letters >= 2 && !resembles_fragment(word) && !word.starts_with(b"e.p")
}

/// How surely a stretch of text is a game, and not a sentence that mentions moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Prose,
    /// A run of moves that shares its line with a sentence.
    Embedded,
    /// Moves on lines of their own.
    Lines,
    /// Moves that run on and on, or to a result.
    Game,
}

/// Judges the text that starts at a token.
pub fn likeness(lexer: &Lexer, first: Token) -> Likeness {
    let starts_line = first.gap > Gap::Space;
    let word = lexer.text(first);
    let is_numbered = match first.kind {
        Kind::Number { value, .. } if starts_line || value == 1 => true,
        Kind::Word if resembles_move(word) && !word.iter().all(u8::is_ascii_digit) => false,
        _ => return Likeness::Prose,
    };
    let Census { moves, numbers, prose, has_result } = Census::take(lexer, first);
    let leads_move = || {
        let mut after = lexer.nearby(first.end).filter(|token| token.kind != Kind::Comment);
        after.next().is_some_and(|next| resembles_move(lexer.text(next)))
    };
    let is_mostly_moves = moves >= 2 && moves + numbers > 3 * prose;
    let could_start = if is_numbered {
        starts_line || leads_move()
    } else {
        is_mostly_moves && (starts_line || numbers == 0 && moves >= 8)
    };
    if !could_start {
        Likeness::Prose
    } else if is_mostly_moves && (has_result || moves >= 20) {
        Likeness::Game
    } else if starts_line
        && (prose == 0 && (moves >= 2 || leads_move()) || is_mostly_moves && moves >= 8)
    {
        Likeness::Lines
    } else if starts_line && moves >= prose.max(2) && leads_move()
        || is_mostly_moves && moves >= 4
        || moves >= 6 && moves >= prose
    {
        Likeness::Embedded
    } else {
        Likeness::Prose
    }
}

/// Whether a game could go on at this token after some prose: a lone move
/// on its line, or a numbered one anywhere, is enough unless a sentence follows.
pub fn continues_moves(lexer: &Lexer, token: Token) -> bool {
    let is_candidate = match token.kind {
        Kind::Number { .. } => true,
        Kind::Word => token.gap > Gap::Space && resembles_move(lexer.text(token)),
        _ => false,
    };
    is_candidate && {
        let census = Census::take(lexer, token);
        census.moves > 0 && census.prose == 0 || likeness(lexer, token) > Likeness::Embedded
    }
}
