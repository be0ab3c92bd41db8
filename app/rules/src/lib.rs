//! Every chess rule that Rookery knows, once. The browser runs this code to answer at once and
//! the server runs it with authority, so it does no I/O and takes time as an argument.

pub mod clock;
mod ending;
mod fen;
pub mod game;
pub mod heat;
mod helpmate;
mod judge;
mod line;
pub mod material;
pub mod notation;
pub mod pgn;
mod position;
pub mod premove;
pub mod review;
mod timeline;
pub mod touch;
pub mod tree;
mod variant;
pub mod wire;

pub use ending::{Ending, GameResult, Reason};
pub use fen::FenError;
pub use judge::{Illegal, promotes};
pub use line::{Line, Ply};
pub use position::Position;
/// shakmaty's queries (`board`, `turn`, `legal_moves`, …), which [`Position`] implements.
pub use shakmaty::Position as Rules;
pub use shakmaty::uci::UciMove;
pub use shakmaty::{self, Bitboard, ByColor, Color, File, Move, Piece, Rank, Role, Square};
pub use timeline::{Step, Timeline};
pub use variant::Variant;
