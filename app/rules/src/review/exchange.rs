//! Material, in pawns, and what captures on one square do to it.

use crate::material::{balance, value};
use crate::{Color, Move, Position, Role, Rules, Square};

/// How far `side` is ahead.
pub fn lead(position: &Position, side: Color) -> i32 {
    balance(position.board()) * side.fold_wb(1, -1)
}

/// A man's value as a target or as a stake, where the king outweighs everything.
pub const fn worth(role: Role) -> i32 {
    if matches!(role, Role::King) { i32::MAX } else { value(role) }
}

/// What a move captures.
pub fn taken(played: Move) -> i32 {
    played.capture().map_or(0, value)
}

/// What the side to move wins by capturing on `square`, when each side takes with its cheapest man
/// and stops when that suits it.
pub fn threat(position: &Position, square: Square) -> i32 {
    let captures = position.capture_moves().into_iter().filter(|capture| capture.to() == square);
    captures
        .min_by_key(|capture| worth(capture.role()))
        .map_or(0, |cheapest| (taken(cheapest) - threat(&position.after(cheapest), square)).max(0))
}
