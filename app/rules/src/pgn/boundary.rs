//! Decides where one game starts and ends.

use std::ops::Range;

use super::lexer::{Gap, Kind, Lexer, Token};
use super::wrapping::Wrapping;
use super::{MAX_TAGS, prose, tag_pair};

/// What a search for the next game found.
#[derive(Debug)]
pub struct Search {
    pub game: Option<Range<usize>>,
    pub wrapping: Wrapping,
    /// See [`Lexer::reach`].
    pub reach: usize,
    /// What a mail header before the game declared.
    pub quoted_printable: Option<bool>,
}

pub fn next_game(bytes: &[u8]) -> Search {
    let mut lexer = Lexer::new(bytes);
    let mut quoted_printable = None;
    let game = find_start(&mut lexer, bytes, &mut quoted_printable)
        .map(|(start, first)| start..find_end(&mut lexer, first));
    Search { game, wrapping: lexer.wrapping, reach: lexer.reach(), quoted_printable }
}

/// Skips what people write between games. Returns the game's offset and its first tag or move.
fn find_start(
    lexer: &mut Lexer,
    bytes: &[u8],
    quoted_printable: &mut Option<bool>,
) -> Option<(usize, Token)> {
    let mut introduction = None;
    let mut in_signature = false;
    loop {
        let before = std::mem::take(&mut lexer.wrapping);
        let mut token = lexer.next()?;
        if token.gap == Gap::SameLine {
            lexer.wrapping.quoted_reply = before.quoted_reply;
        }
        lexer.wrapping.html |= before.html;
        in_signature &= token.gap < Gap::BlankLine;
        let text = lexer.text(token);
        match token.kind {
            Kind::Tag => {
                let name = lexer.tag.name;
                let is_likely = token.gap > Gap::SameLine && name[0].is_ascii_uppercase();
                let follows =
                    || lexer.nearby(token.end).next().is_some_and(|t| t.kind == Kind::Tag);
                if tag_pair::starts(text) && (is_likely || tag_pair::well_known(name).is_some())
                    || follows()
                {
                    return Some((token.start, token));
                }
            }
            Kind::Comment if text[0] == b'{' => {
                introduction = introduction.or(Some(token.start));
                continue;
            }
            // Outside a game these are just punctuation, and must not hide one.
            Kind::UnclosedComment => lexer.seek(token.start + 1),
            Kind::LineComment if token.gap == Gap::SameLine => lexer.seek(token.start + 1),
            Kind::Word if token.gap > Gap::SameLine && is_mail_header(text) => {
                let end = lexer.line_end(token.end);
                let value = bytes[token.end..end].trim_ascii();
                if text.eq_ignore_ascii_case(b"Content-Transfer-Encoding:") {
                    *quoted_printable = Some(value.eq_ignore_ascii_case(b"quoted-printable"));
                }
                // Where line breaks were lost, the game follows on the header's line.
                lexer.seek(
                    memchr::memchr(b'[', &bytes[token.end..end]).map_or(end, |at| token.end + at),
                );
            }
            Kind::Word if token.gap > Gap::SameLine && text == b"--" => in_signature = true,
            _ if in_signature => {}
            _ => {
                if introduction.is_some() {
                    token.gap = token.gap.max(Gap::NewLine);
                }
                if prose::starts_moves(lexer, token) {
                    return Some((introduction.unwrap_or(token.start), token));
                }
            }
        }
        introduction = None;
    }
}

fn is_mail_header(word: &[u8]) -> bool {
    const NAMES: [&str; 5] =
        ["Subject:", "Betreff:", "Asunto:", "Objet:", "Content-Transfer-Encoding:"];
    NAMES.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
}

/// Returns the offset just past the game's last token.
fn find_end(lexer: &mut Lexer, first: Token) -> usize {
    let mut end = first.start;
    let mut names: Vec<&[u8]> = Vec::with_capacity(16);
    let mut next = Some(first);
    while let Some(token) = next {
        match token.kind {
            Kind::Tag if starts_new_header(&names, lexer.tag.name, token.gap) => return end,
            Kind::Tag if names.len() <= MAX_TAGS => names.push(lexer.tag.name),
            Kind::Tag | Kind::Comment | Kind::LineComment => {}
            _ => break,
        }
        end = token.end;
        next = lexer.next();
    }

    let mut depth = 0_usize;
    let mut last_number = None;
    let mut wrapping = lexer.wrapping;
    while let Some(token) = next {
        match token.kind {
            Kind::Tag
                if tag_pair::starts(lexer.text(token))
                    || last_number.is_none()
                    || lexer.tag.name == b"Event" =>
            {
                break;
            }
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            Kind::Number { value, black } if depth == 0 || token.gap == Gap::BlankLine => {
                let restarts = value == 1
                    && !black
                    && last_number.is_some_and(|last| match token.gap {
                        Gap::SameLine => false,
                        Gap::NewLine => last > 1,
                        Gap::BlankLine => last > 1 || depth == 0,
                    });
                if restarts && prose::starts_moves(lexer, token) {
                    break;
                }
                last_number = Some(value);
            }
            Kind::Result(_) if depth == 0 => {
                wrapping = lexer.wrapping;
                end = token.end;
                next = lexer.next();
                while let Some(after) = next.filter(|&after| is_afterword(lexer, after)) {
                    end = after.end;
                    next = lexer.next();
                }
                if next.is_some_and(|after| goes_on(lexer, after)) {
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

/// A game without moves ends where a tag comes again. Some programs repeat one by mistake, though.
fn starts_new_header(names: &[&[u8]], name: &[u8], gap: Gap) -> bool {
    let restarts = names.first() == Some(&name) && names.contains(&b"White".as_slice());
    restarts || gap == Gap::BlankLine && names.contains(&name)
}

/// A comment or a second result right after the result.
fn is_afterword(lexer: &Lexer, token: Token) -> bool {
    match token.kind {
        Kind::Comment if lexer.text(token)[0] == b'{' => {
            let leads_moves = || {
                lexer.nearby(token.end).next().is_some_and(|next| {
                    next.gap < Gap::BlankLine && matches!(next.kind, Kind::Number { value: 1, .. })
                })
            };
            token.gap == Gap::SameLine || token.gap == Gap::NewLine && !leads_moves()
        }
        Kind::Result(_) => token.gap == Gap::SameLine,
        _ => false,
    }
}

/// Whether moves follow the result without starting a new game. The parser reports those.
fn goes_on(lexer: &Lexer, token: Token) -> bool {
    match token.kind {
        Kind::Number { value, .. } => {
            value > 1
                && token.gap < Gap::BlankLine
                && prose::starts_moves(lexer, Token { gap: Gap::NewLine, ..token })
        }
        Kind::Word => {
            let text = lexer.text(token);
            token.gap == Gap::SameLine && prose::resembles_move(text) && prose::ends_like_move(text)
        }
        _ => false,
    }
}
