use std::fmt;

use serde::{Deserialize, Serialize};

use super::{MAX_DEPTH, MAX_GAME_BYTES, MAX_MOVES, MAX_PLIES, MAX_TAG_CHARS, MAX_TAGS, PgnGame};
use crate::FenError;
use crate::notation::{Language, MoveTextError};

/// A game that could not be read, and the first thing wrong with it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[error("game {game}, line {line}: {}", self.message())]
pub struct PgnError {
    /// Counted from 1, broken games included.
    pub game: u64,
    /// Counted from 1 at the top of the file.
    pub line: u64,
    /// The text at fault as it was written, shortened if it is long.
    pub token: String,
    pub cause: Cause,
    /// The tags and the moves before the fault. A fault in a variation costs only the rest of
    /// that variation. There is none without a start position, and serde leaves it out.
    #[serde(skip)]
    pub legal_part: Option<Box<PgnGame>>,
}

impl PgnError {
    /// The token and the cause in English, without the place.
    pub fn message(&self) -> String {
        match self.token.as_str() {
            "" => self.cause.to_string(),
            token => format!("\"{token}\": {}", self.cause),
        }
    }
}

/// Why a game could not be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    #[error("no chess game was found in this text")]
    NoGame,
    #[error(transparent)]
    Move(MoveTextError),
    /// Both readings are given in English notation.
    #[error("this can be read as {first} or as {second}, and both are legal")]
    TwoReadings { first: String, second: String },
    #[error("a side that is in check cannot pass")]
    NullMoveInCheck,
    #[error("the moves go on after the result")]
    MoveAfterResult,
    #[error("the moves start in the middle of a game, and no FEN tag gives the position")]
    MissingStart,
    #[error("moves are missing before this one: the numbers jump ahead")]
    MissingMoves,
    #[error("the file stops here, in the middle of a game")]
    CutOff,
    #[error("the game seems to go on inside this text")]
    MovesInText,
    #[error("this comment is never closed")]
    UnclosedComment,
    #[error("this variation is never closed")]
    UnclosedVariation,
    #[error("this bracket closes nothing")]
    UnmatchedBracket,
    #[error("this variation has no move before it to replace")]
    MisplacedVariation,
    #[error("the FEN tag is not a position: {0}")]
    Fen(FenError),
    /// The token is the variant's name.
    #[error("this variant is not supported")]
    UnsupportedVariant,
    #[error("the game is larger than {} MB, as it is or once exported", MAX_GAME_BYTES >> 20)]
    TooLarge,
    #[error("the game has more than {MAX_TAGS} tags")]
    TooManyTags,
    #[error("this tag is longer than {MAX_TAG_CHARS} characters")]
    TagTooLong,
    #[error("the game has more than {MAX_PLIES} half-moves in a line or {MAX_MOVES} in all")]
    TooManyMoves,
    #[error("variations are nested more than {MAX_DEPTH} deep")]
    TooDeep,
}

/// Something in a game that was read, which a person may want to check.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warning {
    pub line: u64,
    pub token: String,
    pub doubt: Doubt,
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}: \"{}\": {}", self.line, self.token, self.doubt)
    }
}

/// What a [`Warning`] is about. A game has at most one warning of each kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    #[error("the piece letters were read as {0}")]
    PieceLetters(Language),
    #[error("this move captures nothing")]
    NothingCaptured,
    #[error("this number is out of step with the moves")]
    MoveNumber,
    #[error("this result disagrees with the Result tag")]
    ResultsDiffer,
    #[error("this tag comes twice with different values")]
    RepeatedTag,
    #[error("this text outside braces was kept as a comment")]
    LooseText,
    #[error("the text from here on was not read as part of the game")]
    TrailingText,
    #[error("this text among the tags was left out")]
    TextAmongTags,
    #[error("this was read as a comment, but may hold the game's next moves")]
    MovesInComment,
    #[error("the file ends here without a result, and may have been cut short")]
    NoEnding,
    #[error("the day and the month could be either way round, so only the year is used")]
    AmbiguousDate,
}

/// A [`Cause`] at a byte offset of one game's text.
#[derive(Debug, Clone)]
pub(super) struct Fault {
    pub at: usize,
    pub token: String,
    pub cause: Cause,
}

impl Fault {
    pub fn new(at: usize, token: &str, cause: Cause) -> Self {
        Self { at, token: excerpt(token), cause }
    }
}

/// The first [`Doubt`] of each kind, at byte offsets of one game's text.
#[derive(Debug, Clone, Default)]
pub(super) struct Doubts(pub Vec<(usize, String, Doubt)>);

impl Doubts {
    pub fn add(&mut self, at: usize, token: &str, doubt: Doubt) {
        if self.0.iter().all(|(.., known)| *known != doubt) {
            self.0.push((at, excerpt(token), doubt));
        }
    }
}

/// The start of a text, fit to print on one line of a terminal.
pub(super) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 100;
    let mut chars = text.chars().take_while(|&c| c != '\n').filter(|c| !c.is_control());
    let mut short: String = chars.by_ref().take(MAX_CHARS).collect();
    short.extend(chars.next().map(|_| '…'));
    short
}
