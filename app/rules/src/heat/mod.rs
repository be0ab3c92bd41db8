//! What happens on each square, now and over a game.

mod journeys;

use shakmaty::Board;

pub use self::journeys::{Journey, Journeys, Stay};
use crate::{Bitboard, ByColor, Square};

/// A number for each square, indexed by `Square as usize`.
pub type Counts = [u32; 64];

/// Each side's pieces that attack a square, whatever stands on it. As in the Laws, a pinned piece
/// still attacks, and one behind another does not.
pub fn attackers(board: &Board, square: Square) -> ByColor<Bitboard> {
    ByColor::new_with(|side| board.attacks_to(square, side, board.occupied()))
}

/// How many pieces of each side attack each square.
pub fn control(board: &Board) -> [ByColor<usize>; 64] {
    Square::ALL.map(|square| attackers(board, square).map(Bitboard::count))
}

#[cfg(test)]
mod tests;
