//! A game's tags, and the position and rules that they set.

use super::error::{Doubts, Fault};
use super::lexer::{Kind, Lexer};
use super::{Cause, Doubt, MAX_TAGS, Tags, prose, tag_pair};
use crate::{Position, Variant};

pub struct Header {
    pub tags: Tags,
    pub start: Position,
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
    let mut movetext = None;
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
        let (name, value) = (part_of(text, lexer.tag.name), part_of(text, lexer.tag.value));
        let joined = name.bytes().any(|byte| byte == b' ').then(|| name.replace(' ', ""));
        let name = joined.as_deref().unwrap_or(name);
        let name = tag_pair::well_known(name.as_bytes()).unwrap_or(name);
        // French typography sets spaces inside its quotes: `« A »`.
        let value = if text[..token.end].ends_with("»]") { value.trim() } else { value };
        let value = tag_pair::unescape(value);
        (count, end) = (count + 1, token.end);
        if count > MAX_TAGS {
            return Err(Fault::new(token.start, name, Cause::TooManyTags));
        }
        match name {
            "FEN" => fen_at = token.start,
            "Variant" => variant_at = token.start,
            "WhiteA" | "WhiteB" => {
                return Err(Fault::new(token.start, "Bughouse", Cause::UnsupportedVariant));
            }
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
    let start = match tags.get("FEN").filter(|fen| !matches!(fen.trim(), "" | "?" | "-")) {
        Some(fen) => Position::from_fen(fen, variant)
            .map_err(|error| Fault::new(fen_at, fen, Cause::Fen(error)))?,
        None => Position::initial(variant),
    };
    Ok(Header { tags, start, movetext: movetext.unwrap_or(text.len()), end, doubts })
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
        _ => return None,
    })
}
