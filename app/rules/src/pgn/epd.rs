//! A line of FEN or EPD, which is read as a game with no moves.

use super::error::Fault;
use super::lexer::LOOKAHEAD;
use super::{Cause, MAX_TAGS, PgnGame, Tags, comment, prose};
use crate::tree::{MoveTree, NodeId};
use crate::{GameResult, Position, Variant};

/// Whether the eight ranks of a FEN start here.
pub fn starts_board(bytes: &[u8]) -> bool {
    let board =
        bytes.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || b"~/\\".contains(&byte));
    board.take(LOOKAHEAD).filter(|byte| b"/\\".contains(byte)).nth(6).is_some()
}

/// Where the board starts, after any number or label that a list gives the line.
fn board_offset(line: &[u8]) -> Option<usize> {
    let digits = line.iter().take(9).take_while(|byte| byte.is_ascii_digit()).count();
    let rest = match line[digits..] {
        [b'.' | b')' | b':', ..] if digits > 0 => &line[digits + 1..],
        _ => line,
    };
    let blanks = |text: &[u8]| text.iter().take(9).take_while(|byte| b" \t".contains(byte)).count();
    let rest = &rest[blanks(rest)..];
    let rest = rest.strip_prefix(b"FEN:").or_else(|| rest.strip_prefix(b"FEN ")).unwrap_or(rest);
    let rest = &rest[blanks(rest)..];
    starts_board(rest).then_some(line.len() - rest.len())
}

/// The length of the line that starts here, if it is a position.
pub fn line(bytes: &[u8]) -> Option<usize> {
    board_offset(bytes)?;
    Some(memchr::memchr(b'\n', bytes).unwrap_or(bytes.len()))
}

/// Whether the text after a position goes on with moves, and not with more positions.
pub fn leads_moves(after: &[u8]) -> bool {
    let next = after.trim_ascii_start();
    let word = next.split(u8::is_ascii_whitespace).next().unwrap_or_default();
    let is_move = word.first().is_some_and(u8::is_ascii_digit) || prose::resembles_move(word);
    is_move && board_offset(next).is_none()
}

/// `None` if the text is not one such line.
pub fn read(text: &str) -> Option<Result<PgnGame, Fault>> {
    let at = board_offset(text.as_bytes()).filter(|_| !text.contains('\n'))?;
    Some(position(&text[at..]))
}

fn position(line: &str) -> Result<PgnGame, Fault> {
    // Some suites put a `;` before their operations too.
    let fields = line.split(';').next().unwrap_or(line).split_whitespace().enumerate();
    let is_field =
        |&(index, word): &(usize, &str)| index < 4 || index < 6 && word.parse::<u32>().is_ok();
    let mut fields: Vec<&str> = fields.take_while(is_field).map(|(_, word)| word).collect();
    let rest = fields.iter().fold(line, |rest, field| &rest.trim_start()[field.len()..]);
    let operations = operations(rest);
    if fields.len() == 4 {
        let operand =
            |code| operations.iter().find(|(known, _)| *known == code).map(|found| found.1);
        fields.extend([operand("hmvc").unwrap_or("0"), operand("fmvn").unwrap_or("1")]);
    }
    let start = Position::from_fen(&fields.join(" "), Variant::Standard)
        .map_err(|error| Fault::new(0, line, Cause::Fen(error)))?;

    let mut tags = Tags::from_iter([("FEN", start.fen())]);
    let mut tree = MoveTree::new(start);
    for (code, operand) in operations {
        let name = match code {
            "hmvc" | "fmvn" => continue,
            "id" => "Event",
            "bm" => "BestMove",
            "am" => "AvoidMove",
            other => other,
        };
        let is_comment = matches!(code.as_bytes(), [] | [b'c', b'0'..=b'9']);
        if is_comment || tags.len() == MAX_TAGS || tags.get(name).is_some() {
            comment::append_text(
                &mut tree.notes_mut(NodeId::ROOT).after,
                operand,
                comment::Breaks::Wrap,
            );
        } else {
            tags.set(name, operand);
        }
    }
    Ok(PgnGame::new(tags, tree, GameResult::Unknown))
}

/// Each opcode and its operand. Text that is no operation has an empty opcode.
fn operations(text: &str) -> Vec<(&str, &str)> {
    let mut in_string = false;
    let parts = text.split(|c| {
        in_string ^= c == '"';
        c == ';' && !in_string
    });
    let operations = parts.map(str::trim).filter(|part| !part.is_empty()).map(|part| {
        let is_opcode = |word: &str| match word.as_bytes() {
            [b'a'..=b'z', rest @ ..] => {
                rest.iter().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
            }
            // The depths of a move count.
            [b'D', rest @ ..] => rest.iter().all(u8::is_ascii_digit),
            _ => false,
        };
        let operation = part.split_once(char::is_whitespace).filter(|(code, _)| is_opcode(code));
        operation.map_or(("", part), |(code, operand)| (code, operand.trim().trim_matches('"')))
    });
    operations.collect()
}
