//! Decides where one game starts and ends.

use std::ops::Range;

use super::lexer::{Gap, Kind, Lexer, Token};
use super::prose::Likeness;
use super::tag_pair::TagPair;
use super::wrapping::Wrapping;
use super::{MAX_TAGS, epd, prose, tag_pair};

/// What a search for the next game found.
#[derive(Debug)]
pub struct Search {
    pub game: Option<Range<usize>>,
    pub wrapping: Wrapping,
    /// See [`Lexer::reach`].
    pub reach: usize,
}

/// Beside games with tags, moves in a sentence are talk about them and not one more game.
pub fn next_game(bytes: &[u8], after_tags: bool) -> Search {
    let mut lexer = Lexer::new(bytes);
    let game = find_start(&mut lexer, bytes, after_tags).map(|start| match start {
        Start::Game(start, first) => start..find_end(&mut lexer, first),
        Start::Position(line) => line,
    });
    Search { game, wrapping: lexer.wrapping, reach: lexer.reach() }
}

enum Start {
    /// Its offset, and its first tag or move.
    Game(usize, Token),
    /// A line of FEN or EPD that no moves follow.
    Position(Range<usize>),
}

/// Skips what people write between games.
fn find_start(lexer: &mut Lexer, bytes: &[u8], after_tags: bool) -> Option<Start> {
    lexer.between_games = true;
    let mut introduction = None;
    let mut in_signature = false;
    let mut after_label = false;
    loop {
        let before = std::mem::take(&mut lexer.wrapping);
        let mut token = lexer.next()?;
        if token.gap == Gap::Space {
            lexer.wrapping.quoted_reply = before.quoted_reply;
        }
        lexer.wrapping.html |= before.html;
        in_signature &= token.gap < Gap::Paragraph;
        let text = lexer.text(token);
        if token.gap > Gap::Space
            && token.kind != Kind::Tag
            && !in_signature
            && let Some(len) = epd::line(lexer.rest(token))
        {
            return Some(Start::Position(token.start..token.start + len));
        }
        match token.kind {
            Kind::Tag => {
                let name = lexer.tag.name;
                let is_likely = token.gap > Gap::Space && name[0].is_ascii_uppercase();
                let follows =
                    || lexer.nearby(token.end).next().is_some_and(|t| t.kind == Kind::Tag);
                if tag_pair::starts(text) && (is_likely || tag_pair::well_known(name).is_some())
                    || name == b"FEN"
                    || follows()
                {
                    return Some(Start::Game(token.start, token));
                }
            }
            // Outside a game a lone `{` is just punctuation, and must not hide one.
            Kind::UnclosedComment => lexer.seek(token.start + 1),
            Kind::Comment if text[1..].contains(&b'{') => lexer.seek(token.start + 1),
            Kind::Comment if text[0] == b'{' => {
                introduction = introduction.or(Some(token.start));
                continue;
            }
            Kind::Word if token.gap > Gap::Space && is_mail_header(text) => {
                // Where line breaks were lost, the game follows on the header's line.
                let rest = &bytes[token.end..];
                let value = &rest[..memchr::memchr2(b'[', b'\n', rest).unwrap_or(rest.len())];
                lexer.seek(token.end + value.len());
            }
            Kind::Word if token.gap > Gap::Space && text == b"--" => {
                let next = lexer.nearby(token.end).next().map(|next| next.kind);
                in_signature = !matches!(next, Some(Kind::Number { value: 1, .. }));
            }
            _ => {
                if introduction.is_some() {
                    token.gap = token.gap.max(Gap::LineBreak);
                }
                let near_tags =
                    || after_tags || lexer.nearby(token.end).any(|t| t.kind == Kind::Tag);
                // `Second game: 1. d4 d5 2. c4 e6`
                let is_labelled = || {
                    let alone = Token { gap: Gap::LineBreak, ..token };
                    after_label && prose::likeness(lexer, alone) >= Likeness::Lines
                };
                let is_game = match prose::likeness(lexer, token) {
                    Likeness::Prose => false,
                    Likeness::Embedded => !in_signature && (is_labelled() || !near_tags()),
                    Likeness::Lines => !in_signature,
                    Likeness::Game => true,
                };
                if is_game {
                    return Some(Start::Game(introduction.unwrap_or(token.start), token));
                }
            }
        }
        introduction = None;
        after_label = text.ends_with(b":");
    }
}

fn is_mail_header(word: &[u8]) -> bool {
    const NAMES: [&str; 4] = ["Subject:", "Betreff:", "Asunto:", "Objet:"];
    NAMES.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
}

/// Returns the offset just past the game's last token.
fn find_end(lexer: &mut Lexer, first: Token) -> usize {
    lexer.between_games = false;
    let mut end = first.start;
    let mut tags: Vec<TagPair> = Vec::with_capacity(16);
    // Where a blank line follows the players, in case other players come after it.
    let mut paragraph = None;
    let mut next = Some(first);
    while let Some(token) = next {
        match token.kind {
            Kind::Tag if starts_new_header(&tags, lexer, token) => return end,
            Kind::Tag
                if lexer.tag.name == b"White"
                    && paragraph.is_some()
                    && differs(&tags, lexer.tag) =>
            {
                return paragraph.unwrap_or(end);
            }
            Kind::Tag if tags.len() <= 2 * MAX_TAGS => {
                if token.gap == Gap::Paragraph && has(&tags, b"White") {
                    paragraph = Some(end);
                }
                tags.push(lexer.tag);
            }
            Kind::Tag | Kind::Comment | Kind::LineComment => {}
            _ if tags.is_empty() => break,
            _ => match prose::stray_among_tags(lexer, token) {
                Some((stray_end, name)) if !has(&tags, name) => {
                    lexer.seek(stray_end);
                    next = lexer.next();
                    continue;
                }
                _ => break,
            },
        }
        end = token.end;
        next = lexer.next();
    }

    let mut depth = 0_usize;
    let mut last_number = None;
    let mut wrapping = lexer.wrapping;
    // Where the text before a comment ended, if that comment opens a paragraph.
    let mut before_introduction = None;
    while let Some(mut token) = next {
        let introduced = before_introduction.take().filter(|_| token.gap < Gap::Paragraph);
        if introduced.is_some() {
            token.gap = Gap::Paragraph;
        }
        match token.kind {
            Kind::Comment if token.gap == Gap::Paragraph => {
                before_introduction = introduced.or(Some(end))
            }
            Kind::Tag
                if tag_pair::starts(lexer.text(token))
                    || last_number.is_none()
                    || lexer.tag.name == b"Event" =>
            {
                break;
            }
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            Kind::Number { value, black } if depth == 0 || token.gap == Gap::Paragraph => {
                let restarts = value == 1
                    && !black
                    && last_number.is_some_and(|last| match token.gap {
                        Gap::Space => false,
                        Gap::LineBreak => last > 1,
                        Gap::Paragraph => last > 1 || depth == 0,
                    });
                if restarts && prose::likeness(lexer, token) >= Likeness::Lines {
                    end = introduced.unwrap_or(end);
                    break;
                }
                last_number = Some(value);
                if value > 1 {
                    lexer.skip_plain_moves();
                }
            }
            Kind::Result(_) if depth == 0 => {
                wrapping = lexer.wrapping;
                end = token.end;
                lexer.between_games = true;
                next = lexer.next();
                while let Some(after) = next.filter(|&after| is_afterword(lexer, after)) {
                    end = after.end;
                    next = lexer.next();
                }
                if next.is_some_and(|after| goes_on(lexer, after)) {
                    lexer.between_games = false;
                    continue;
                }
                break;
            }
            _ => {}
        }
        wrapping = lexer.wrapping;
        end = token.end;
        next = lexer.next();
    }
    // The token that ended the search belongs to whatever comes next.
    lexer.wrapping = wrapping;
    end
}

/// A game without moves ends where its tags start again and tell of another game. A tag that a
/// program has merely written twice does not.
fn starts_new_header(tags: &[TagPair], lexer: &Lexer, token: Token) -> bool {
    const OF_ONE_GAME: [&[u8]; 4] = [b"White", b"Black", b"Round", b"FEN"];
    let is_paragraph = token.gap == Gap::Paragraph;
    let restarts = tags.first().is_some_and(|first| first.name == lexer.tag.name)
        && (has(tags, b"White") || has(tags, b"FEN"));
    if !(restarts || is_paragraph && has(tags, lexer.tag.name)) {
        return false;
    }
    let mut block = lexer.nearby(token.start);
    while block.next().is_some_and(|next| {
        next.kind == Kind::Tag && (next.start == token.start || next.gap < Gap::Paragraph)
    }) {
        if differs(tags, block.tag) && (is_paragraph || OF_ONE_GAME.contains(&block.tag.name)) {
            return true;
        }
    }
    false
}

fn has(tags: &[TagPair], name: &[u8]) -> bool {
    tags.iter().any(|tag| tag.name == name)
}

fn differs(tags: &[TagPair], new: TagPair) -> bool {
    tags.iter().any(|tag| tag.name == new.name && tag.value != new.value)
}

/// A comment or a second result right after the result.
fn is_afterword(lexer: &Lexer, token: Token) -> bool {
    match token.kind {
        Kind::Comment if lexer.text(token)[0] == b'{' => {
            let leads_moves = || {
                lexer.nearby(token.end).next().is_some_and(|next| {
                    next.gap < Gap::Paragraph && matches!(next.kind, Kind::Number { value: 1, .. })
                })
            };
            token.gap == Gap::Space || token.gap == Gap::LineBreak && !leads_moves()
        }
        Kind::Result(_) => token.gap == Gap::Space,
        _ => false,
    }
}

/// Whether moves follow the result without starting a new game. The parser reports those.
fn goes_on(lexer: &Lexer, token: Token) -> bool {
    match token.kind {
        Kind::Number { value, .. } => {
            value > 1
                && token.gap < Gap::Paragraph
                && prose::likeness(lexer, Token { gap: Gap::LineBreak, ..token }) >= Likeness::Lines
        }
        Kind::Word => {
            let text = lexer.text(token);
            token.gap == Gap::Space && prose::resembles_move(text) && prose::ends_like_move(text)
        }
        _ => false,
    }
}
