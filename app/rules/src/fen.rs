//! FEN as people paste it, and as Rookery writes it.

use serde::{Deserialize, Serialize};
use shakmaty::fen::{Fen, ParseFenError};
use shakmaty::{CastlingMode, EnPassantMode, PositionErrorKinds, Setup};

use crate::notation::fold;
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
    /// Pieces in hand make it Crazyhouse if `variant` has no drops. Standard becomes Chess960 when
    /// the castling rights only make sense there.
    pub fn from_fen(text: &str, variant: Variant) -> Result<Self, FenError> {
        if text.len() > MAX_BYTES {
            return Err(FenError::TooLong);
        }
        let text = tidy(text)?;
        let mut setup = Fen::from_ascii(text.as_bytes())?.into_setup();
        let names_files =
            text.split(' ').nth(2).is_some_and(|rights| rights.contains(|c| !"KQkq-".contains(c)));
        let variant = match variant {
            _ if setup.pockets.is_some() && !variant.has_drops() => Variant::Crazyhouse,
            Variant::Standard if castles_as_chess960(&setup, names_files) => Variant::Chess960,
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
/// its rook, and the rights name their files or mirror each other.
fn castles_as_chess960(setup: &Setup, names_files: bool) -> bool {
    let (rights, kings) = (setup.castling_rights, setup.board.kings());
    CastlingMode::detect(setup).is_chess960()
        && shakmaty::Castles::from_setup(setup, CastlingMode::Chess960).is_ok()
        && (names_files || rights == rights.flip_vertical() && kings == kings.flip_vertical())
}

/// Finds the position in pasted text, and rewrites it as the fields that shakmaty reads.
fn tidy(text: &str) -> Result<String, FenError> {
    let mut plain: String = text.chars().filter_map(fold).collect();
    let escapes = [("%20", " "), ("%2F", "/"), ("%2f", "/"), ("%5B", "["), ("%5D", "]")];
    let slips = [("_", " "), ("\\/", "/"), ("\\\"", "\""), ("\\", "/"), ("/\n", "/")];
    for (written, meant) in escapes.into_iter().chain(slips) {
        plain = plain.replace(written, meant);
    }
    if plain.contains("fen=") {
        plain = plain.replace('+', " ");
    }
    // Quotes and the punctuation of an address end the position, and what has most ranks is it.
    let slashes = |text: &&str| text.matches('/').count();
    let parts = plain.split(['"', '\'', '`', '?', '&', '=', ':']).filter(|p| !p.trim().is_empty());
    let part = parts.rev().max_by_key(slashes).ok_or(FenError::Empty)?;
    let mut words = part.split_whitespace().map(|word| word.trim_end_matches([';', '.', ',']));
    let board = words.find(|word| word.contains('/')).ok_or(FenError::Board)?;

    let mut fields = vec![without_path(board).trim_end_matches('/').to_owned()];
    fields.extend(words.next().map(str::to_ascii_lowercase));
    fields.extend(words.by_ref().take(2).map(Into::into));
    // What is not a counter starts an EPD operation, which says nothing about the position.
    let counters = words.take_while(|word| !word.starts_with(char::is_alphabetic));
    fields.extend(counters.take(2).map(Into::into));
    Ok(fields.join(" "))
}

/// The board at the end of an address such as `//lichess.org/editor/8/8/…`.
fn without_path(word: &str) -> &str {
    let Some(address) = word.strip_prefix("//") else { return word };
    let is_rank = |part: &str| part.chars().all(|c| "pnbrqkPNBRQK12345678~".contains(c));
    let path = address.split_inclusive('/').take_while(|part| !is_rank(part.trim_end_matches('/')));
    &address[path.map(str::len).sum()..]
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
