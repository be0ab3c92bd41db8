//! Material, in pawns, and what captures on one square do to it.

use std::cmp::Reverse;

use super::Man;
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

/// Whether anything covers the man on `square` once the one on `attacker` has left to take it.
pub fn is_defended(position: &Position, square: Square, attacker: Square) -> bool {
    let board = position.board();
    let occupied = board.occupied().without(attacker);
    board.color_at(square).is_some_and(|side| board.attacks_to(square, side, occupied).any())
}

/// Whether taking `target` with `by` would gain something.
pub fn is_prey(position: &Position, target: Man, by: Man) -> bool {
    worth(target.role) > worth(by.role) || !is_defended(position, target.square, by.square)
}

/// The pieces of the side to move that `by` attacks and would gain by taking, the dearest first.
/// One that could take `by` in an even trade is not among them.
pub fn prey_of(position: &Position, by: Man) -> Vec<Man> {
    let board = position.board();
    let attacked = board.attacks_from(by.square) & position.us() & !board.pawns();
    let is_threatened = |target: &Man| {
        let is_a_trade = worth(target.role) <= worth(by.role)
            && board.attacks_from(target.square).contains(by.square);
        is_prey(position, *target, by) && !is_a_trade
    };
    let men = attacked.into_iter().filter_map(|square| Man::on(position, square));
    let mut prey: Vec<_> = men.filter(is_threatened).collect();
    prey.sort_by_key(|target| Reverse(worth(target.role)));
    prey
}
