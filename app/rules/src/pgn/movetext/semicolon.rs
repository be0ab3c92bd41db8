//! A `;` starts a comment by the standard, but people also put it between moves.

use super::Parser;
use super::numbering::ply;
use crate::pgn::lexer::{Kind, Token};
use crate::pgn::{Cause, Doubt, extent, result};

impl Parser<'_> {
    /// A `;` before moves. They are the game's own unless the numbers show an alternative.
    pub(super) fn semicolon(&mut self, token: Token) {
        if self.semicolons_divide {
            return;
        }
        let end = token.start + extent::line(&self.text.as_bytes()[token.start..]);
        let comment = Token { end, ..token };
        let line = &self.word(comment)[1..];
        let goes_back = self.lexer.nearby(token.end).next().is_some_and(|first| {
            matches!(first.kind, Kind::Number { value, black } if ply(value, black) < self.next_ply())
        });
        let resumes = self.numbered_from(end);
        if !goes_back && resumes != Some(self.next_ply()) {
            self.semicolons_divide = resumes.is_some()
                || !self.text[..token.start].ends_with(char::is_whitespace)
                || line.contains(';')
                || result::ends(line.as_bytes())
                || end == self.text.len();
            if self.semicolons_divide {
                return;
            }
            self.doubt(comment, Doubt::MovesInComment);
        }
        self.builder.comment(line);
        self.lexer.seek(end);
    }

    /// A comment to the end of the line, which may have run over the end of the game.
    pub(super) fn line_comment(&mut self, token: Token) -> Result<(), Cause> {
        let text = self.word(token).trim_start_matches(';');
        if token.end == self.text.len() && self.holds_next_move(text) {
            if result::ends(text.as_bytes()) {
                return Err(Cause::MovesInText);
            }
            self.doubt(token, Doubt::MovesInComment);
        }
        self.builder.comment(text);
        Ok(())
    }
}
