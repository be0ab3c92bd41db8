//! The words that are not plain English SAN: other spellings, glyphs and null moves.

use super::Parser;
use crate::notation::{Case, Language, Letters, MoveTextError, Spelling, fold, read_marks};
use crate::pgn::lexer::{Gap, Kind, Token};
use crate::pgn::{Cause, Doubt, prose};
use crate::tree::Nag;
use crate::{Move, Role, Rules};

const NULL_MOVES: [&str; 6] = ["--", "Z0", "<>", "0000", "@@@@", "null"];
/// Scid's number for the glyph that it prints as `D`.
const DIAGRAM: Nag = Nag(201);
/// Words beside a move that say only what the position does.
const IMPLIED_WORDS: &str =
    "e.p. e.p ep ep. a.p. i.p. e. p. + ++ # ch check mate checkmate matt mat";

/// How a game's moves were written, by which readings are judged and compared.
#[derive(Default)]
pub struct Evidence {
    /// Each move and its offset, in the order of the tree's nodes.
    pub moves: Vec<(usize, Option<Move>)>,
    /// Each word with two legal meanings: its offset and the move that was not taken.
    pub forks: Vec<(usize, Move)>,
    /// The piece letters in use, as capitals.
    pub letters: Vec<char>,
    /// Some pawn's move has no letter.
    pub bare_pawn: bool,
    /// Some move makes no sense with case respected.
    pub miscased: bool,
    /// Some piece's letter is a capital.
    pub well_cased: bool,
}

impl Parser<'_> {
    pub(super) fn unusual_word(&mut self, token: Token) -> Result<(), Cause> {
        let mut word = plain(self.word(token));
        word.retain(|c| c != '\n');
        // After a move number `N` is a knight that strayed from its square, not a novelty.
        if let Some(glyph) = glyph(&word).filter(|_| word != "N" || self.number.is_none()) {
            self.builder.glyph(glyph);
            return Ok(());
        }
        let bare = word.trim_end_matches(['!', '?', '+']);
        let is_dashes = !bare.is_empty() && bare.bytes().all(|byte| byte == b'-');
        if NULL_MOVES.contains(&bare) || is_dashes && self.stands_for_move(token, bare.len()) {
            return self.null_move(token);
        }
        // Marks that were set apart from their move together: `e.p.!?`, `+!`.
        if word.len() < 16
            && word.starts_with(['e', '+', '#'])
            && let Some(glyphs) = read_marks(&word)
        {
            glyphs.into_iter().for_each(|glyph| self.builder.glyph(glyph));
            return Ok(());
        }
        let is_last = || self.lexer.nearby(token.end).next().is_none();
        // Both players forfeited.
        if word == "0-0" && self.header.tags.get("Result") == Some("0-0") && is_last() {
            return Ok(());
        }
        let error = match self.try_move(token, &word) {
            Ok(played) => return played,
            Err(MoveTextError::NotAMove) if is_implied(&word) => return Ok(()),
            Err(error) => error,
        };
        let taken = self.mend(token).or_else(|| self.annotation(token).map(Ok));
        taken.or_else(|| self.remark(token)).unwrap_or(Err(Cause::Move(error)))
    }

    /// Takes the annotations that only the next word tells from a move or a sentence.
    fn annotation(&mut self, token: Token) -> Option<()> {
        let next = self.lexer.nearby(token.end).next();
        match (self.word(token), next.map_or(&[][..], |next| self.lexer.text(next))) {
            ("en", b"passant" | b"passant.") => self.lexer.seek(next?.end),
            // Before a square it may be a queen.
            ("D", [b'a'..=b'z', ..]) => return None,
            ("D", _) if self.number.is_none() => self.builder.glyph(DIAGRAM),
            _ => return None,
        }
        Some(())
    }

    fn null_move(&mut self, token: Token) -> Result<(), Cause> {
        if self.skip_signature(token) {
            Ok(())
        } else if self.builder.position().is_check() {
            Err(Cause::NullMoveInCheck)
        } else {
            self.play(token, None, false)
        }
    }

    /// Plays the word if it is a legal move. The inner error is about the game, not the word.
    fn try_move(&mut self, token: Token, word: &str) -> Result<Result<(), Cause>, MoveTextError> {
        let spelling = Spelling::read(word, self.reading.letters).ok_or(MoveTextError::NotAMove)?;
        let (mut played, other) = spelling.resolve(self.builder.position())?;
        if let Some(mut other) = other {
            let forks = &mut self.found.evidence.forks;
            if self.reading.forks.get(forks.len()) == Some(&true) {
                std::mem::swap(&mut played, &mut other);
            }
            forks.push((token.start, other));
        }
        if !self.is_standard {
            self.gather_evidence(token, word, &spelling, played);
        }
        let outcome = self.play(token, Some(played), spelling.pattern.claims_capture());
        Ok(outcome.map(|()| spelling.glyphs.into_iter().for_each(|nag| self.builder.glyph(nag))))
    }

    /// Joins a move that was written with spaces: `e2 - e4`, `♘ f3`, `e8 (Q)`, `O - O - O`.
    fn mend(&mut self, first: Token) -> Option<Result<(), Cause>> {
        let is_whole = |token: &Token| prose::resembles_move(self.lexer.text(*token));
        let mut parts = vec![first];
        for next in self.lexer.nearby(first.end).take(4) {
            let follows_whole = parts.last().is_some_and(is_whole) && is_whole(&next);
            let is_part =
                next.kind == Kind::Word || matches!(self.lexer.text(next), [b'(', _, b')']);
            if !is_part || next.gap == Gap::Paragraph || follows_whole {
                break;
            }
            parts.push(next);
        }
        while let [_, .., last] = parts[..] {
            // A word that the look ahead cut in two may end inside a character.
            let word =
                plain(self.text.get(first.start..last.end)?).replace(char::is_whitespace, "");
            if let Ok(played) = self.try_move(first, &word) {
                self.lexer.seek(last.end);
                return Some(played);
            }
            parts.pop();
        }
        None
    }

    fn gather_evidence(&mut self, token: Token, word: &str, spelling: &Spelling, played: Move) {
        let letters = self.reading.letters;
        let evidence = &mut self.found.evidence;
        let is_pawn = played.role() == Role::Pawn;
        let letter = spelling.letter.filter(|&letter| !is_pawn || letter == 'P');
        let promotion = word.chars().rfind(|c| c.is_alphabetic()).filter(|_| played.is_promotion());
        evidence.bare_pawn |= is_pawn && letter.is_none();
        if letters.case == Case::Ignored {
            let cased = Spelling::read(word, Letters { case: Case::Significant, ..letters });
            evidence.miscased |= cased.is_none_or(|cased| cased.pattern.is_impossible());
            evidence.well_cased |= letter.is_some() && word.starts_with(char::is_uppercase);
        }
        for letter in letter.into_iter().chain(promotion.map(|c| c.to_ascii_uppercase())) {
            if !self.found.evidence.letters.contains(&letter) {
                self.found.evidence.letters.push(letter);
                if letters.language != Language::English {
                    self.doubt(token, Doubt::PieceLetters(letters.language));
                }
            }
        }
    }
}

pub(super) fn plain(word: &str) -> String {
    word.chars().filter_map(fold).collect()
}

pub(super) fn glyph(word: &str) -> Option<Nag> {
    match word.strip_prefix('$') {
        Some(number) => number.parse().ok().map(Nag),
        None => Nag::from_symbol(word),
    }
}

/// Whether a word says nothing that the moves do not, like dots, rules and `e.p.`.
pub(super) fn is_implied(word: &str) -> bool {
    word.chars().all(|c| ".-_=•\"'".contains(c))
        || IMPLIED_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
