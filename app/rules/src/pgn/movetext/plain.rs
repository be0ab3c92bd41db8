//! The fast path: runs of numbered English moves, which are nearly all of nearly every file.

use super::Parser;
use crate::Rules;
use crate::notation::Pattern;

impl Parser<'_> {
    /// Plays moves from `at` for as long as nothing about them needs judging, and leaves the lexer
    /// before the first token that does. A move has just been played.
    pub(super) fn play_plain_moves(&mut self, mut at: usize) {
        let bytes = self.text.as_bytes();
        while let Some((number, word, len)) = numbered_word(&bytes[at..]) {
            let position = self.builder.position();
            let shift = number.map(|written| written.wrapping_sub(position.fullmoves().get()));
            if (shift.is_none() || shift == self.number_shift)
                && self.suspect_comment.is_none()
                // The rest of a wrapped `O-O-O` may follow.
                && bytes.get(at + len + 1) != Some(&b'-')
                && let Some(pattern) = Pattern::from_plain_san(word)
                && let Ok(played) = pattern.resolve(position)
                && (played.is_capture() || !pattern.claims_capture())
                && self.builder.play(Some(played)).is_ok()
            {
                at += len;
            } else {
                break;
            }
        }

        self.lexer.seek(at);
    }
}

/// Reads ` 12. Nf3` or ` Nf3` before a space or a line end: the number, the word and the length.
#[inline]
fn numbered_word(bytes: &[u8]) -> Option<(Option<u32>, &[u8], usize)> {
    let window: &[u8; 16] = bytes.first_chunk()?;
    let digit = |byte: u8| u32::from(byte - b'0');
    let (number, start) = match *window {
        [b' ' | b'\n', b'A'..=b'z', ..] => (None, 1),
        [b' ' | b'\n', tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'.', next, ..] => {
            (Some(10 * digit(tens) + digit(ones)), 4 + usize::from(next == b' '))
        }
        [b' ' | b'\n', ones @ b'1'..=b'9', b'.', next, ..] => {
            (Some(digit(ones)), 3 + usize::from(next == b' '))
        }
        _ => return None,
    };
    // Finds the first byte up to a space among eight at once: a loop would mispredict every word.
    const ONES: u64 = u64::MAX / 0xff;
    let eight = u64::from_le_bytes(*window[start..].first_chunk()?);
    let blanks = eight.wrapping_sub(ONES * 0x21) & !eight & (ONES * 0x80);
    let end = start + blanks.trailing_zeros() as usize / 8;
    Some((number, &window[start..end], end))
}
