//! A game's tags, and the position and rules that they set.

use super::error::{Doubts, Fault};
use super::lexer::{Kind, Lexer};
use super::tag_pair::TagPair;
use super::{Cause, Doubt, MAX_TAG_CHARS, MAX_TAGS, TagDate, Tags, prose, tag_pair, writer};
use crate::{FenError, Position, Rules, Variant};

const MEN_IN_TWO_SETS: usize = 64;

pub struct Header {
    pub tags: Tags,
    pub start: Position,
    /// In bughouse.
    pub second_start: Option<Position>,
    /// Where the moves start. Comments among the tags count as part of them.
    pub movetext: usize,
    /// Where the last tag ends.
    pub end: usize,
    pub doubts: Doubts,
}

pub fn read(text: &str) -> Result<Header, Fault> {
    let mut lexer = Lexer::new(text.as_bytes());
    let mut tags = Tags::with_usual_capacity();
    let mut doubts = Doubts::default();
    let (mut movetext, mut has_two_boards) = (None, false);
    let (mut fen_at, mut variant_at, mut count, mut end) = (0, 0, 0, 0);
    while let Some(token) = lexer.next() {
        if token.kind != Kind::Tag {
            movetext = movetext.or(Some(token.start));
            if matches!(token.kind, Kind::Comment | Kind::LineComment) {
                continue;
            }
            let Some((stray_end, _)) = prose::stray_among_tags(&lexer, token) else { break };
            let stray = &text[token.start..stray_end];
            if stray.contains(char::is_alphanumeric) {
                doubts.add(token.start, stray, Doubt::TextAmongTags);
            }
            lexer.seek(stray_end);
            continue;
        }
        let TagPair { name, value, is_plain, .. } = lexer.tag;
        let joined = (!is_plain).then(|| String::from_utf8_lossy(name).replace(' ', ""));
        let (name, value) =
            (joined.as_deref().unwrap_or_else(|| part_of(text, name)), part_of(text, value));
        let name = tag_pair::well_known(name.as_bytes()).unwrap_or(name);
        let value = if is_plain {
            value.into()
        } else {
            // French typography sets spaces inside its quotes: `« A »`.
            tag_pair::unescape(if text[..token.end].ends_with("»]") {
                value.trim()
            } else {
                value
            })
        };
        (count, end) = (count + 1, token.end);
        if count > 2 * MAX_TAGS {
            return Err(Fault::new(token.start, name, Cause::TooManyTags));
        }
        match name {
            "FEN" => fen_at = token.start,
            "Date"
                if value.contains('/')
                    && TagDate::read(&value).is_some_and(|date| date.is_ambiguous) =>
            {
                doubts.add(token.start, &value, Doubt::AmbiguousDate);
            }
            "Variant" => variant_at = token.start,
            "WhiteA" | "WhiteB" => has_two_boards = true,
            _ => {}
        }
        match tags.get(name) {
            None => tags.push(name, &value),
            Some(old) if old == value || matches!(&*value, "" | "?") => {}
            Some(_) => {
                doubts.add(token.start, name, Doubt::RepeatedTag);
                tags.set(name, &value);
            }
        }
    }

    let name = tags.get("Variant").unwrap_or_default();
    let variant =
        variant(name).ok_or_else(|| Fault::new(variant_at, name, Cause::UnsupportedVariant))?;
    let variant = if has_two_boards { Variant::Bughouse } else { variant };
    let fen = tags.get("FEN").filter(|fen| !matches!(fen.trim(), "" | "?" | "-"));
    let (start, second_start) = starts(fen, variant)
        .map_err(|error| Fault::new(fen_at, fen.unwrap_or_default(), Cause::Fen(error)))?;
    Ok(Header { tags, start, second_start, movetext: movetext.unwrap_or(text.len()), end, doubts })
}

/// The first tag that is past a limit. Those that an export adds by itself are not counted.
pub fn check_tags(tags: &Tags) -> Result<(), (&str, Cause)> {
    let is_long = |text: &str| text.len() > MAX_TAG_CHARS && text.chars().count() > MAX_TAG_CHARS;
    if let Some((name, _)) = tags.iter().find(|(name, value)| is_long(name) || is_long(value)) {
        return Err((name, Cause::TagTooLong));
    }
    let surplus = || tags.iter().filter(|(name, _)| !writer::may_add(name)).nth(MAX_TAGS);
    let surplus = (tags.len() > MAX_TAGS).then(surplus).flatten();
    surplus.map_or(Ok(()), |(name, _)| Err((name, Cause::TooManyTags)))
}

/// Bughouse joins two FENs with `|`. One alone stands for both boards.
fn starts(fen: Option<&str>, variant: Variant) -> Result<(Position, Option<Position>), FenError> {
    let read = |fen: Option<&str>| {
        fen.map_or_else(|| Ok(Position::initial(variant)), |fen| Position::from_fen(fen, variant))
    };
    if variant != Variant::Bughouse {
        return Ok((read(fen)?, None));
    }
    let (first, second) = fen.map(|fen| fen.split_once('|').unwrap_or((fen, fen))).unzip();
    let boards = [read(first)?, read(second)?];
    let men = |board: &Position| {
        let in_hand = board.pockets().into_iter().flatten().flatten().copied().map(usize::from);
        board.board().occupied().count() + in_hand.sum::<usize>()
    };
    if boards.iter().map(men).sum::<usize>() > MEN_IN_TWO_SETS {
        return Err(FenError::Unreachable);
    }
    let [first, second] = boards;
    Ok((first, Some(second)))
}

/// The stretch of `text` that the lexer gave as bytes, without checking its UTF-8 again.
fn part_of<'a>(text: &'a str, part: &[u8]) -> &'a str {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    &text[start..start + part.len()]
}

/// The rules that a `Variant` tag names, if they are supported.
pub fn variant(name: &str) -> Option<Variant> {
    let letters = name.chars().filter(|c| c.is_alphanumeric());
    Some(match letters.map(|c| c.to_ascii_lowercase()).collect::<String>().as_str() {
        "" | "standard" | "chess" | "normal" | "classical" | "orthodox" | "fromposition"
        | "standardchess" | "odds" | "oddschess" | "thematic" | "blitz" | "rapid" | "bullet"
        | "lightning" | "untimed" => Variant::Standard,
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "fischerrandomchess" | "frc"
        | "dfrc" | "freestyle" | "freestylechess" | "wildfr" | "schach960" => Variant::Chess960,
        "crazyhouse" | "zh" | "crazyhouse960" => Variant::Crazyhouse,
        "bughouse" | "bug" | "bughouse960" | "doubles" | "tandem" => Variant::Bughouse,
        _ => return None,
    })
}
