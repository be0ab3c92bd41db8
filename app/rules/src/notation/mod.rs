//! Moves as people write them: the one reader behind PGN and the typed-move field.

mod language;
mod pattern;
mod spelling;

use serde::{Deserialize, Serialize};

pub use self::language::Language;
pub(crate) use self::language::{Case, Letters};
pub(crate) use self::pattern::{Pattern, Step};
pub(crate) use self::spelling::{Spelling, fold, read_marks};
use crate::{File, Move, Position, Rank, Role, Square, wire};

/// Why a text is not one legal move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveTextError {
    #[error("this is not a move")]
    NotAMove,
    #[error("this move is ambiguous: more than one piece can make it")]
    Ambiguous,
    #[error("this move does not say what the pawn becomes")]
    MissingPromotion {
        #[serde(with = "wire::text")]
        from: Square,
        #[serde(with = "wire::text")]
        to: Square,
    },
    /// The squares are given as far as they were written. Castling is the king's move to the
    /// c- or g-file, and bare coordinates take the role of the piece that stands there.
    #[error("this move is illegal in the position")]
    Illegal {
        #[serde(with = "wire::role::Name")]
        role: Role,
        #[serde(with = "index")]
        from_file: Option<File>,
        #[serde(with = "index")]
        from_rank: Option<Rank>,
        #[serde(with = "index")]
        to: Option<Square>,
    },
}

/// Reads one move with English letters or figurines: `Nf3`, `nf3`, `g1f3`, `e7e8q`, `ed`, `0-0`.
///
/// Letter case counts only where it decides: `bxc3` is the pawn's capture if that is legal, and
/// otherwise the bishop's.
pub fn read_move(position: &Position, text: &str) -> Result<Move, MoveTextError> {
    spelling(text)?.resolve(position).map(|(as_written, _)| as_written)
}

pub(crate) fn spelling(text: &str) -> Result<Spelling, MoveTextError> {
    let text: String = text.chars().filter_map(fold).filter(|c| !c.is_whitespace()).collect();
    // Text copied from a score brings its move number along.
    let unnumbered = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let text = if unnumbered.starts_with('.') { unnumbered.trim_start_matches('.') } else { &text };
    let letters = Letters { pawn_letter: true, case: Case::Ignored, ..Letters::STANDARD };
    Spelling::read(text, letters).ok_or(MoveTextError::NotAMove)
}

/// An optional file, rank or square as its number.
mod index {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    pub fn serialize<T: Copy + Into<u8>, S: Serializer>(
        value: &Option<T>,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        value.map(T::into).serialize(out)
    }

    pub fn deserialize<'de, T: TryFrom<u8>, D: Deserializer<'de>>(
        input: D,
    ) -> Result<Option<T>, D::Error> {
        let index = Option::<u8>::deserialize(input)?;
        index.map(T::try_from).transpose().map_err(|_| de::Error::custom("off the board"))
    }
}
