//! Plays a game's tokens into a tree, under one reading of its piece letters.

mod builder;
mod numbering;
mod plain;
mod remarks;
mod semicolon;
mod words;

use self::builder::Builder;
pub use self::words::Evidence;
use super::error::{Doubts, Fault};
use super::header::Header;
use super::lexer::{Gap, Kind, Lexer, Token};
use super::{Cause, Doubt, PositionHash, prose, tag_pair};
use crate::notation::{Letters, MoveTextError, Pattern};
use crate::tree::MoveTree;
use crate::{GameResult, Move, Rules};

/// One way to understand a game's moves.
pub struct Reading {
    pub letters: Letters,
    /// For each word with two legal meanings in turn, whether to take the less likely one.
    pub forks: Vec<bool>,
    pub hash: Option<PositionHash>,
}

/// What came of a [`Reading`].
pub struct Attempt {
    pub tree: MoveTree,
    /// Of the main line's positions, if the reading has a hash.
    pub hashes: Vec<u64>,
    pub findings: Findings,
}

/// All that a reading learns beside the moves. Places are byte offsets in the game's text.
#[derive(Default)]
pub struct Findings {
    pub terminator: Option<(usize, GameResult)>,
    pub fault: Option<Fault>,
    pub doubts: Doubts,
    /// Left empty by the standard reading, which is never compared with another.
    pub evidence: Evidence,
}

struct Parser<'a> {
    text: &'a str,
    header: &'a Header,
    reading: &'a Reading,
    is_standard: bool,
    lexer: Lexer<'a>,
    builder: Builder,
    found: Findings,
    /// The brackets of the variations that are open.
    brackets: Vec<Token>,
    /// The widest gap since the last move.
    gap: Gap,
    /// The move number that was written for the next move.
    number: Option<(Token, u32)>,
    /// How far the written numbers are ahead of the position's.
    number_shift: Option<u32>,
    /// A comment that may have lost its `}`, until a move in step shows that it has not.
    suspect_comment: Option<Token>,
    /// Where moves are last written, once some prose has made that matter.
    last_moves: Option<usize>,
    /// Whether this game has shown that it puts `;` between moves.
    semicolons_divide: bool,
}

impl Reading {
    pub fn attempt(&self, text: &str, header: &Header) -> Attempt {
        let mut lexer = Lexer::new(text.as_bytes());
        lexer.seek(header.movetext);
        let parser = Parser {
            text,
            header,
            reading: self,
            is_standard: self.letters == Letters::STANDARD,
            lexer,
            builder: Builder::new(header, &text.as_bytes()[header.movetext..], self.hash),
            found: Findings::default(),
            brackets: Vec::new(),
            gap: Gap::LineBreak,
            number: None,
            number_shift: None,
            suspect_comment: None,
            last_moves: None,
            semicolons_divide: false,
        };
        parser.run()
    }
}

impl<'a> Parser<'a> {
    fn run(mut self) -> Attempt {
        while let Some(token) = self.lexer.next() {
            self.gap = self.gap.max(token.gap);
            let Err(cause) = self.take(token) else { continue };
            let is_local = matches!(cause, Cause::Move(_) | Cause::NullMoveInCheck);
            self.fail(token, cause);
            if !is_local || self.skip_variation().is_none() {
                break;
            }
        }
        if let Some(comment) = self.suspect_comment {
            self.fail(comment, Cause::UnclosedComment);
        } else if let Some(&bracket) = self.brackets.last() {
            self.fail(bracket, Cause::UnclosedVariation);
        }
        let (tree, hashes) = self.builder.finish();
        Attempt { tree, hashes, findings: self.found }
    }

    #[inline]
    fn take(&mut self, token: Token) -> Result<(), Cause> {
        match token.kind {
            // The header has dealt with all but the comments among the tags.
            kind if token.end <= self.header.end
                && !matches!(kind, Kind::Comment | Kind::LineComment) => {}
            Kind::Word => {
                if self.is_standard
                    && let Some(pattern) = Pattern::from_plain_san(self.lexer.text(token))
                    && let Ok(played) = pattern.resolve(self.builder.position())
                {
                    self.play(token, Some(played), pattern.claims_capture())?;
                    self.play_plain_moves(token.end);
                } else {
                    self.unusual_word(token)?;
                }
            }
            Kind::Number { value, .. } => self.number = Some((token, value)),
            Kind::Comment => self.bracketed(token),
            Kind::LineComment => self.line_comment(token)?,
            Kind::Semicolon => self.semicolon(token),
            Kind::UnclosedComment => return Err(Cause::UnclosedComment),
            Kind::Open => {
                if self.continues_line(token) {
                    self.builder.open_continuation()?;
                } else {
                    self.builder.open()?;
                }
                self.brackets.push(token);
                self.number = None;
            }
            Kind::Close if self.word(token) == "}" => return Err(Cause::UnmatchedBracket),
            Kind::Close => self.close()?,
            // It says nothing, and moves may follow it.
            Kind::Result(GameResult::Unknown) => {}
            Kind::Result(result) if self.builder.in_variation() => {
                self.builder.comment(result.as_str());
            }
            Kind::Result(result) => self.found.terminator = Some((token.start, result)),
            Kind::Tag if !tag_pair::starts(self.lexer.text(token)) => {
                if !prose::has_no_move(self.lexer.text(token)) {
                    return Err(Cause::Move(MoveTextError::NotAMove));
                }
                self.builder.comment(self.word(token));
            }
            Kind::Tag => return Err(Cause::Move(MoveTextError::NotAMove)),
        }
        Ok(())
    }

    #[inline]
    fn play(&mut self, token: Token, legal: Option<Move>, captures: bool) -> Result<(), Cause> {
        if self.found.terminator.is_some() {
            return Err(Cause::MoveAfterResult);
        }
        if let Some((number, written)) = self.number {
            let shift = written.wrapping_sub(self.builder.position().fullmoves().get());
            if self.number_shift != Some(shift) {
                self.check_numbering(number, shift)?;
            }
            (self.number, self.suspect_comment) = (None, None);
        }
        if captures && !legal.is_some_and(Move::is_capture) {
            self.doubt(token, Doubt::NothingCaptured);
        }
        if !self.is_standard {
            self.found.evidence.moves.push((token.start, legal));
        }
        self.gap = Gap::Space;
        self.builder.play(legal)
    }

    fn close(&mut self) -> Result<(), Cause> {
        self.brackets.pop();
        self.number = None;
        self.builder.close()
    }

    /// Leaves a broken variation, so that the legal part still has the rest of the game.
    fn skip_variation(&mut self) -> Option<()> {
        let mut depth = usize::from(self.builder.in_variation());
        while depth > 0 {
            let kind = self.lexer.next()?.kind;
            depth = depth + usize::from(kind == Kind::Open) - usize::from(kind == Kind::Close);
        }
        self.close().ok()
    }

    /// Records the first fault, blaming an earlier mistake where that explains it.
    #[cold]
    fn fail(&mut self, token: Token, cause: Cause) {
        let (token, cause) = match (self.suspect_comment.take(), cause) {
            (Some(comment), _) => (comment, Cause::UnclosedComment),
            (_, Cause::Move(MoveTextError::Illegal { .. })) if self.starts_midway() => {
                (token, Cause::MissingStart)
            }
            (_, cause) => (token, cause),
        };
        let word = self.word(token);
        self.found.fault.get_or_insert_with(|| Fault::new(token.start, word, cause));
    }

    fn doubt(&mut self, token: Token, doubt: Doubt) {
        self.found.doubts.add(token.start, self.word(token), doubt);
    }

    fn word(&self, token: Token) -> &'a str {
        &self.text[token.start..token.end]
    }
}
