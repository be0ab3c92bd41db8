//! Text among the moves: comments, asides, and sentences that nobody put in braces.

use super::Parser;
use super::words::{glyph, is_implied, plain};
use crate::GameResult;
use crate::pgn::lexer::{Gap, Kind, Token};
use crate::pgn::{Cause, Doubt, comment, prose, result};

impl Parser<'_> {
    /// A comment in braces, or an aside in other brackets.
    pub(super) fn bracketed(&mut self, token: Token) {
        let whole = self.word(token);
        let inner = &whole[1..whole.len() - 1];
        if whole.starts_with('{') {
            let is_closed_by_smiley = [":-", ";-", " :"].iter().any(|eyes| inner.ends_with(eyes))
                && self.lexer.nearby(token.end).all(|next| next.kind == Kind::Word)
                && self.holds_next_move(inner);
            if is_closed_by_smiley || comment::swallows_moves(inner) {
                self.suspect_comment = Some(token);
            }
            return self.builder.comment(inner);
        }
        let word = plain(inner.trim());
        let result = result::leading(word.as_bytes()).filter(|&(_, len)| len == word.len());
        match (glyph(&word), result) {
            // `(=)` records a draw offer, not an equal position.
            _ if word == "=" => self.builder.comment(whole),
            (Some(glyph), _) => self.builder.glyph(glyph),
            (_, Some((result, _))) if !self.builder.in_variation() && !self.goes_on(token.end) => {
                self.found.terminator.get_or_insert((token.start, result));
            }
            _ if whole.starts_with('(') && is_implied(&word) => {}
            _ => self.builder.comment(whole),
        }
    }

    /// Takes a word that is no legal move as the start of a sentence, if it plainly is one.
    pub(super) fn remark(&mut self, first: Token) -> Option<Result<(), Cause>> {
        let word = self.lexer.text(first);
        let is_in_game = self.gap < Gap::Paragraph && self.found.terminator.is_none();
        if self.builder.in_variation()
            || prose::resembles_move(word)
            || is_in_game && prose::resembles_misspelt_move(word)
        {
            return None;
        }
        let mut line = self.lexer.nearby(first.end).take_while(|next| next.gap == Gap::Space);
        let (mut end, mut words) = (first.end, 1);
        let stop = line.find(|next| {
            let is_word = matches!(next.kind, Kind::Word | Kind::Number { .. });
            if is_word {
                (end, words) = (next.end, words + 1);
            }
            !is_word
        });
        let remark = self.text.get(first.start..end)?;
        let is_harmless = prose::has_no_move(remark.as_bytes());
        let starts_line = self.gap > Gap::Space && self.number.is_none();
        // One word before the result is more likely the last move, garbled.
        let is_lone_word = words == 1 && self.gap < Gap::Paragraph;
        let is_sentence = starts_line
            && !(is_lone_word && prose::resembles_garbled_move(word))
            && !prose::resembles_fragment(word)
            && if words > 1 { is_harmless || self.gap == Gap::Paragraph } else { stop.is_none() };

        // In `NxP and wins`, the ending is told after a move.
        let may_be_move = prose::resembles_fragment(word) || prose::resembles_garbled_move(word);
        let is_ending =
            tells_ending(remark, is_sentence) && (is_sentence || !is_in_game || !may_be_move);

        if is_harmless && is_ending && !self.goes_on(end) {
            if declares_draw(remark) {
                self.found.terminator.get_or_insert((first.start, GameResult::Draw));
            }
            self.builder.comment(remark);
        } else if is_sentence && !self.goes_on(first.end) && !self.ends_with_result() {
            if self.found.terminator.is_none() && self.holds_next_move(&self.text[first.start..]) {
                return Some(Err(Cause::MovesInText));
            }
            self.doubt(first, Doubt::TrailingText);
            end = self.text.len();
        } else if is_sentence && is_harmless && words > 1 {
            self.doubt(first, Doubt::LooseText);
            self.builder.comment(remark);
        } else {
            return None;
        }
        self.lexer.seek(end);
        Some(Ok(()))
    }

    /// Mail starts a line with `-- ` before the signature, and that is no null move.
    pub(super) fn skip_signature(&mut self, dashes: Token) -> bool {
        let is_signature = dashes.gap > Gap::Space
            && self.number.is_none()
            && !self.builder.in_variation()
            && self.lexer.nearby(dashes.end).next().is_none_or(|next| {
                let is_prose = match next.kind {
                    Kind::Word => glyph(self.word_or_empty(next)).is_none(),
                    kind => matches!(kind, Kind::Number { .. }),
                };
                let is_name = || {
                    let word = self.word_or_empty(next);
                    word.starts_with(char::is_uppercase) && prose::has_no_move(word.as_bytes())
                };
                is_prose && (next.gap > Gap::Space || is_name())
            })
            && !self.goes_on(dashes.end);
        if is_signature {
            self.lexer.seek(self.text.len());
        }
        is_signature
    }

    /// A token from a look ahead may be cut off inside a character.
    fn word_or_empty(&self, token: Token) -> &str {
        self.text.get(token.start..token.end).unwrap_or_default()
    }

    /// Whether the game's last line is a result and nothing else.
    fn ends_with_result(&self) -> bool {
        let tail = &self.text.as_bytes()[self.text.len().saturating_sub(24)..];
        let line = tail.rsplit(|&byte| byte == b'\n').next().unwrap_or(tail).trim_ascii();
        result::leading(line).is_some_and(|(_, len)| len == line.len())
    }

    /// Whether moves are written anywhere after `from`, which only grows from call to call.
    fn goes_on(&mut self, from: usize) -> bool {
        let last = *self.last_moves.get_or_insert_with(|| {
            let mut rest = self.lexer.clone();
            rest.seek(from);
            let moves = rest.filter(|&token| prose::continues_moves(&self.lexer, token));
            moves.last().map_or(0, |token| token.start)
        });
        last >= from
    }
}

/// Whether a remark such as `Black resigns` says how the game ended. In a sentence of its own,
/// winning and losing may be about anything, so there it must start with them or with a side.
fn tells_ending(remark: &str, is_sentence: bool) -> bool {
    const ENDINGS: &str = "resign stalemate forfeit aufg gibt abandon rinde opgegeven";
    const OUTCOMES: &str = "draw wins won lost remis tablas";
    let remark = remark.to_ascii_lowercase();
    let starts = |word: &str, stems: &str| stems.split(' ').any(|stem| word.starts_with(stem));
    let has = |stems: &str| remark.split(' ').any(|word| starts(word, stems));
    let is_about_game =
        !is_sentence || starts(&remark, OUTCOMES) || starts(&remark, "white black game and");
    remark.split(' ').count() <= 6
        && (has(ENDINGS) || has(OUTCOMES) && is_about_game || declares_draw(&remark))
}

/// Whether a remark says that the game was drawn, and not that a draw was offered or missed.
fn declares_draw(remark: &str) -> bool {
    const BESIDE: &str = "a and the game was is in ended agreed agreement by mutual repetition \
        threefold perpetual check stalemate insufficient material partie vereinbart";
    let words = || remark.split([' ', '.', '!']).filter(|word| !word.is_empty());
    let is_beside = |word: &str| BESIDE.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    words().any(result::is_draw_word)
        && words().all(|word| result::is_draw_word(word) || is_beside(word))
}
