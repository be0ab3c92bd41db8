//! FEN as people paste it, and as Rookery writes it.

use serde::{Deserialize, Serialize};
use shakmaty::fen::{Fen, ParseFenError};
use shakmaty::{CastlingMode, EnPassantMode, PositionErrorKinds, Setup};

use crate::{Position, Variant};

/// The longest real FEN is about 130 bytes; EPD operations may follow it.
const MAX_BYTES: usize = 2_000;

/// Why a text is not a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FenError {
    #[error("it is empty")]
    Empty,
    #[error("it is longer than any FEN")]
    TooLong,
    #[error("the board must be eight ranks of eight squares")]
    Board,
    #[error("the pieces in hand cannot be read")]
    Pocket,
    #[error("the side to move must be w or b")]
    Turn,
    #[error("the castling rights cannot be read")]
    Castling,
    #[error("the en passant square cannot be read")]
    EnPassant,
    #[error("the move counters cannot be read")]
    Counters,
    #[error("each side needs exactly one king")]
    Kings,
    #[error("a pawn stands on the first or last rank")]
    PawnOnBackRank,
    #[error("the side that is not to move is in check")]
    OppositeCheck,
    #[error("no game could reach this position")]
    Unreachable,
}

impl Position {
    /// Reads a FEN or EPD, forgiving odd spaces and dashes, missing fields and a tag around it.
    ///
    /// Pieces in hand make it Crazyhouse whatever `variant` says. Standard becomes Chess960 when
    /// the castling rights only make sense there.
    pub fn from_fen(text: &str, variant: Variant) -> Result<Self, FenError> {
        if text.len() > MAX_BYTES {
            return Err(FenError::TooLong);
        }
        let mut setup = Fen::from_ascii(tidy(text)?.as_bytes())?.into_setup();
        let variant = match variant {
            _ if setup.pockets.is_some() => Variant::Crazyhouse,
            Variant::Standard if castles_as_chess960(&setup) => Variant::Chess960,
            stated => stated,
        };
        if !variant.has_drops() {
            setup.promoted.clear();
        }
        Ok(Self::from_setup(setup, variant)?)
    }

    pub fn fen(&self) -> String {
        Fen::from_position(self, EnPassantMode::Legal).to_string()
    }
}

/// A careless `KQkq` is common, so a shuffled start is only believed when every stated right has
/// its rook and the two sides' rights mirror each other's files.
fn castles_as_chess960(setup: &Setup) -> bool {
    let rights = setup.castling_rights;
    CastlingMode::detect(setup).is_chess960()
        && rights == rights.flip_vertical()
        && shakmaty::Castles::from_setup(setup, CastlingMode::Chess960).is_ok()
        && setup.board.kings() == setup.board.kings().flip_vertical()
}

/// Rewrites pasted text as the fields that shakmaty reads.
fn tidy(text: &str) -> Result<String, FenError> {
    let is_quote = |c: char| matches!(c, '"' | '“' | '”' | '„');
    let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let text = match start.chars().next() {
        Some(first) if first == '[' || is_quote(first) => start.split(is_quote).nth(1),
        _ => None,
    }
    .unwrap_or(start);
    let plain: String = text
        .replace("%20", " ")
        .chars()
        .filter_map(|c| match c {
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => None,
            '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
            '_' => Some(' '),
            other => Some(other),
        })
        .collect();
    let mut words = plain
        .split_whitespace()
        .skip_while(|word| word.trim_end_matches(':').eq_ignore_ascii_case("fen"));
    let mut fields = vec![words.next().ok_or(FenError::Empty)?.to_owned()];
    fields.extend(words.next().map(str::to_ascii_lowercase));
    fields.extend(words.by_ref().take(2).map(|word| word.trim_end_matches(';').to_owned()));
    // What is not a counter starts an EPD operation, which says nothing about the position.
    let counters = words.map(|word| word.trim_end_matches(';'));
    fields.extend(
        counters.take_while(|word| !word.starts_with(char::is_alphabetic)).take(2).map(Into::into),
    );
    Ok(fields.join(" "))
}

impl From<ParseFenError> for FenError {
    fn from(error: ParseFenError) -> Self {
        match error {
            ParseFenError::InvalidFen | ParseFenError::InvalidBoard => Self::Board,
            ParseFenError::InvalidPocket => Self::Pocket,
            ParseFenError::InvalidTurn => Self::Turn,
            ParseFenError::InvalidCastling => Self::Castling,
            ParseFenError::InvalidEpSquare => Self::EnPassant,
            _ => Self::Counters,
        }
    }
}

impl From<PositionErrorKinds> for FenError {
    fn from(kinds: PositionErrorKinds) -> Self {
        use PositionErrorKinds as Kinds;
        if kinds.intersects(Kinds::EMPTY_BOARD | Kinds::MISSING_KING | Kinds::TOO_MANY_KINGS) {
            Self::Kings
        } else if kinds.contains(Kinds::PAWNS_ON_BACKRANK) {
            Self::PawnOnBackRank
        } else if kinds.contains(Kinds::OPPOSITE_CHECK) {
            Self::OppositeCheck
        } else {
            Self::Unreachable
        }
    }
}
