//! What the written move numbers tell: where moves are missing, and where they hide in text.

use super::Parser;
use crate::notation::Spelling;
use crate::pgn::lexer::{Gap, Kind, Lexer, Token};
use crate::pgn::{Cause, Doubt, prose};
use crate::{Color, Rules};

/// Counts half-moves as the numbers do.
pub(super) fn ply(number: u32, black: bool) -> u64 {
    2 * u64::from(number) + u64::from(black)
}

impl Parser<'_> {
    /// The [`ply`] that the next move would be written with.
    pub(super) fn next_ply(&self) -> u64 {
        let position = self.builder.position();
        let number = position.fullmoves().get().wrapping_add(self.number_shift.unwrap_or(0));
        ply(number, position.turn() == Color::Black)
    }

    /// Games from a position may be numbered from anywhere, but the numbers must then keep step.
    pub(super) fn check_numbering(&mut self, number: Token, shift: u32) -> Result<(), Cause> {
        if self.starts_midway() && self.header.tags.is_empty() {
            return Err(Cause::MissingStart);
        }
        if self.number_shift.is_some() && self.suspect_comment.is_some() {
            return Err(Cause::UnclosedComment);
        }
        // Some programs number the first move 1, and the rest as the FEN does.
        let second = self.header.start.fullmoves().saturating_add(1);
        if shift == 0
            && self.builder.position().fullmoves() <= second
            && self.header.tags.get("FEN").is_some()
        {
            self.number_shift = Some(0);
            return Ok(());
        }
        if self.skips_moves(number) {
            return Err(Cause::MissingMoves);
        }
        if self.number_shift.is_some() || self.starts_midway() {
            self.doubt(number, Doubt::MoveNumber);
        }
        self.number_shift.get_or_insert(shift);
        Ok(())
    }

    pub(super) fn starts_midway(&self) -> bool {
        !self.builder.has_moves()
            && self.number.is_some_and(|(_, written)| written > 1)
            && self.header.tags.get("FEN").is_none()
    }

    /// Whether a main line that was in step jumps ahead here, and no next number takes it back.
    fn skips_moves(&self, number: Token) -> bool {
        let Kind::Number { value, black: false } = number.kind else { return false };
        let position = self.builder.position();
        // A game from a position may start at 1 and then take up its real numbers.
        let is_settled = position.fullmoves().get() > 2 || self.header.tags.get("FEN").is_none();
        self.number_shift.is_some()
            && is_settled
            && !self.builder.in_variation()
            && self.found.doubts.0.iter().all(|(.., doubt)| *doubt != Doubt::MoveNumber)
            && position.turn() == Color::White
            && ply(value, false) > self.next_ply()
            && self.numbered_from(number.end).is_none_or(|next| next == ply(value, false))
    }

    /// The [`ply`] of the first move after `from`, counted back from the next number in its line.
    pub(super) fn numbered_from(&self, from: usize) -> Option<u64> {
        let (mut depth, mut moves) = (0_usize, 0);
        for token in self.lexer.nearby(from) {
            match token.kind {
                Kind::Open => depth += 1,
                Kind::Close => depth = depth.checked_sub(1)?,
                _ if depth > 0 => {}
                Kind::Number { value, black } => return ply(value, black).checked_sub(moves),
                Kind::Word => moves += u64::from(prose::resembles_move(self.lexer.text(token))),
                _ => {}
            }
        }
        None
    }

    /// Whether a bracket opens on the move that is due, and not on another in place of the last.
    pub(super) fn continues_line(&self, bracket: Token) -> bool {
        let mut ahead = self.lexer.nearby(bracket.end).filter(|token| token.kind != Kind::Comment);
        let is_due = ahead.next().is_some_and(|first| {
            matches!(first.kind, Kind::Number { value, black } if ply(value, black) == self.next_ply())
        });
        let is_legal = |word: Token| {
            let word = super::words::plain(self.text.get(word.start..word.end).unwrap_or_default());
            Spelling::read(&word, self.reading.letters)
                .is_some_and(|spelling| spelling.resolve(self.builder.position()).is_ok())
        };
        is_due && self.builder.has_moves() && ahead.next().is_some_and(is_legal)
    }

    /// Whether a row of dashes stands where a move must, and is not just a rule or a separator.
    pub(super) fn stands_for_move(&self, dashes: Token, len: usize) -> bool {
        let turn = self.builder.position().turn();
        match (self.number, self.numbered_from(dashes.end)) {
            // `24. — Re1+` only marks the place of White's move.
            (Some((number, _)), _) => {
                matches!(number.kind, Kind::Number { black, .. } if black == (turn == Color::Black))
            }
            (None, Some(next)) => next == self.next_ply() + 1,
            (None, None) => {
                let is_prose = |next: Token| {
                    next.kind == Kind::Word && !prose::resembles_move(self.lexer.text(next))
                };
                len == 3
                    && dashes.gap == Gap::Space
                    && (turn == Color::Black || self.number_shift.is_none())
                    && !self.lexer.nearby(dashes.end).next().is_some_and(is_prose)
            }
        }
    }

    /// Whether a text has a move under the number that comes next for either side.
    pub(super) fn holds_next_move(&self, text: &str) -> bool {
        let next = self.next_ply();
        let mut lexer = Lexer::new(text.as_bytes());
        lexer.between_games = true;
        let mut is_due = false;
        lexer.any(|token| {
            let found = is_due && prose::resembles_move(&text.as_bytes()[token.start..token.end]);
            is_due = match token.kind {
                Kind::Number { value, black } => (next..=next + 1).contains(&ply(value, black)),
                _ => false,
            };
            found
        })
    }
}
