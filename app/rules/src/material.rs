//! Counting pieces the way players do.

use shakmaty::{Board, ByRole};

use crate::{ByColor, Move, Position, Role, Rules};

/// The customary value in pawns.
pub const fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => 9,
        Role::King => 0,
    }
}

/// White's lead in pawns, counting the board alone.
pub fn balance(board: &Board) -> i32 {
    board.iter().map(|(_, piece)| value(piece.role) * piece.color.fold_wb(1, -1)).sum()
}

/// What each side has taken. Counting moves, not missing pieces, keeps promotions and custom
/// starts right.
pub fn captures<'a>(moves: impl Iterator<Item = (&'a Position, Move)>) -> ByColor<ByRole<u8>> {
    let mut taken = ByColor::<ByRole<u8>>::default();
    for (before, played) in moves {
        if let Some(role) = played.capture() {
            let count = taken.get_mut(before.turn()).get_mut(role);
            *count = count.saturating_add(1);
        }
    }
    taken
}
