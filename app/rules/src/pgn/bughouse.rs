//! BPGN: the moves of two boards in one stream, as in `1A. e4{179.2} 1B. d4{178.5} 1a. e5`.

use std::fmt;
use std::time::Duration;

use super::error::{Doubts, Fault};
use super::header::Header;
use super::lexer::{Kind, Lexer, Token};
use super::readings::settle_result;
use super::times::TimeFormat;
use super::{Cause, Doubt, MAX_PLIES, PgnGame, comment};
use crate::game::Seat;
use crate::notation::{Letters, MoveTextError, Spelling, fold};
use crate::tree::{Nag, Notes};
use crate::{Color, GameResult, Position, Rules, Timeline};

const NOT_A_MOVE: Cause = Cause::Move(MoveTextError::NotAMove);

/// A bughouse match with its clocks and comments. It has no variations.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Match {
    timeline: Timeline,
    /// One for the start, and one for each step.
    notes: Vec<Notes>,
}

impl Match {
    pub fn new(timeline: Timeline) -> Self {
        Self { notes: vec![Notes::new(); timeline.steps().len() + 1], timeline }
    }

    pub const fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The notes on move number `count` of the timeline, counted from 1. Those at 0 introduce the
    /// match. Panics past the last move.
    pub fn notes(&self, count: usize) -> &Notes {
        &self.notes[count]
    }

    /// Like [`Self::notes`].
    pub fn notes_mut(&mut self, count: usize) -> &mut Notes {
        &mut self.notes[count]
    }

    pub(super) fn is_annotated(&self) -> bool {
        self.notes.iter().any(|notes| !notes.is_empty())
    }

    fn last_notes(&mut self) -> &mut Notes {
        self.notes_mut(self.timeline.steps().len())
    }

    fn result_by_mate(&self) -> Option<GameResult> {
        let mut boards = (0..).zip(self.timeline.positions());
        let (board, mated) = boards.find(|(_, position)| position.is_checkmate())?;
        Some(GameResult::win_for(!Seat { board, color: mated.turn() }.team()))
    }
}

/// What follows a move's number: its board's letter, as a capital for White.
pub fn letter(board: u8, mover: Color) -> char {
    char::from(mover.fold_wb(b'A', b'a') + board)
}

/// A clock as BPGN has it: `118.585`.
pub struct Seconds(pub Duration);

impl Seconds {
    fn parse(text: &str) -> Option<Self> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        if fraction.len() > 9 || !whole.bytes().chain(fraction.bytes()).all(|b| b.is_ascii_digit())
        {
            return None;
        }
        Some(Self(Duration::new(whole.parse().ok()?, format!("{fraction:0<9}").parse().ok()?)))
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nanos = format!("{:09}", self.0.subsec_nanos());
        write!(out, "{}.{:0<1}", self.0.as_secs(), nanos.trim_end_matches('0'))
    }
}

/// The match as far as it is legal, with its first fault.
pub fn read(text: &str, start: [Position; 2], header: Header) -> (PgnGame, Doubts, Option<Fault>) {
    let mut lexer = Lexer::new(text.as_bytes());
    lexer.seek(header.movetext);
    let Header { mut tags, doubts, end, .. } = header;
    let played = Match::new(Timeline::new(start));
    let mut parser = Parser { text, lexer, played, doubts, mover: None, terminator: None };
    let fault = parser.run(end).err();
    let Parser { played, mut doubts, terminator, .. } = parser;
    let result = settle_result(&mut tags, terminator, &mut doubts, || played.result_by_mate());
    (PgnGame::of_match(tags, played, result), doubts, fault)
}

struct Parser<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    played: Match,
    doubts: Doubts,
    /// The board of the number that was just read, and where that stands.
    mover: Option<(u8, Token)>,
    terminator: Option<(usize, GameResult)>,
}

impl<'a> Parser<'a> {
    fn run(&mut self, header_end: usize) -> Result<(), Fault> {
        while let Some(token) = self.lexer.next() {
            // Of what stands among the tags, only comments are left to read.
            if token.start >= header_end || matches!(token.kind, Kind::Comment | Kind::LineComment)
            {
                self.take(token).map_err(|cause| self.fault(token, cause))?;
            }
        }
        self.mover.map_or(Ok(()), |(_, number)| Err(self.fault(number, NOT_A_MOVE)))
    }

    fn word(&self, token: Token) -> &'a str {
        self.text.get(token.start..token.end).unwrap_or_default()
    }

    fn fault(&self, token: Token, cause: Cause) -> Fault {
        Fault::new(token.start, self.word(token), cause)
    }

    fn take(&mut self, token: Token) -> Result<(), Cause> {
        let word = self.word(token);
        match token.kind {
            Kind::Comment if word.starts_with('{') => {
                self.comment(word[1..].strip_suffix('}').unwrap_or(&word[1..]));
            }
            Kind::Comment => self.comment(word),
            Kind::LineComment => self.comment(&word[1..]),
            Kind::Semicolon => {}
            Kind::UnclosedComment => return Err(Cause::UnclosedComment),
            Kind::Result(result) => {
                self.terminator = self.terminator.or(Some((token.start, result)))
            }
            _ if self.terminator.is_some() => return Err(Cause::MoveAfterResult),
            Kind::Close => return Err(Cause::UnmatchedBracket),
            Kind::Open | Kind::Tag => return Err(NOT_A_MOVE),
            Kind::Word | Kind::Number { .. } => match self.mover.take() {
                Some((board, _)) => self.play(board, word)?,
                None if self.glyph(word).is_some() => {}
                None => self.number(token)?,
            },
        }
        Ok(())
    }

    fn comment(&mut self, text: &str) {
        let follows_move = !self.played.timeline.steps().is_empty();
        let notes = self.played.last_notes();
        match Seconds::parse(text.trim()) {
            Some(Seconds(left)) if follows_move && notes.clock.is_none() => {
                notes.clock = Some(left)
            }
            _ => comment::annotate(
                notes,
                text,
                &mut TimeFormat::MinutesAndSeconds,
                comment::Breaks::Wrap,
            ),
        }
    }

    fn glyph(&mut self, word: &str) -> Option<()> {
        self.played.timeline.steps().last()?;
        let numbered = word.strip_prefix('$').and_then(|number| number.parse().ok()).map(Nag);
        self.played.last_notes().glyphs.push(numbered.or_else(|| Nag::from_symbol(word))?);
        Some(())
    }

    /// Reads `12A.`, which may have its move attached.
    fn number(&mut self, token: Token) -> Result<(), Cause> {
        let rest = &self.text.as_bytes()[token.start..];
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let (1.., [written @ (b'A' | b'B' | b'a' | b'b'), b'.', ..]) = (digits, &rest[digits..])
        else {
            return Err(NOT_A_MOVE);
        };
        let board = written.to_ascii_uppercase() - b'A';
        let position = &self.played.timeline.positions()[usize::from(board)];
        if char::from(*written) != letter(board, position.turn()) {
            return Err(Cause::MissingMoves);
        }
        if self.text[token.start..][..digits].parse() != Ok(position.fullmoves()) {
            self.doubts.add(token.start, self.word(token), Doubt::MoveNumber);
        }
        self.lexer.seek(token.start + digits + 2);
        self.mover = Some((board, token));
        Ok(())
    }

    fn play(&mut self, board: u8, word: &str) -> Result<(), Cause> {
        let Match { timeline, notes } = &mut self.played;
        if timeline.steps().len() == MAX_PLIES {
            return Err(Cause::TooManyMoves);
        }
        let word: String = word.chars().filter_map(fold).collect();
        let spelling = Spelling::read(&word, Letters::STANDARD).ok_or(NOT_A_MOVE)?;
        let position = &timeline.positions()[usize::from(board)];
        let (legal, _) = spelling.resolve(position).map_err(Cause::Move)?;
        timeline.push(board, legal);
        notes.push(Notes { glyphs: spelling.glyphs, ..Notes::new() });
        Ok(())
    }
}
