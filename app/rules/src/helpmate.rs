//! Whether a side could still give mate by any series of legal moves, which decides if a forfeit
//! against it is a loss or a draw (FIDE 5.1.2, 6.9 and 7.5.5).

use std::collections::{HashSet, VecDeque};

use shakmaty::EnPassantMode;

use crate::{Color, Position, Rules};

/// How many locked positions are looked at before the search gives up.
const BUDGET: u32 = 60_000;
/// What any other position counts for. There, only a short forced line can prove anything.
const OPEN_POSITION_COST: u32 = 60;

/// True only if every position that can follow has been seen, and none is a mate by `side`.
pub fn is_proved_unable_to_mate(start: &Position, side: Color) -> bool {
    // With drops, a piece that has gone may come back.
    if start.variant().has_drops() {
        return start.has_insufficient_material(side);
    }
    let (mut seen, mut open, mut spent) = (HashSet::new(), VecDeque::from([start.clone()]), 0);
    while let Some(position) = open.pop_front() {
        if position.has_insufficient_material(side) {
            continue;
        }
        let moves = position.legal_moves();
        if moves.is_empty() && position.is_check() && position.turn() != side {
            return false;
        }
        let cost = if is_locked(&position) { 1 } else { OPEN_POSITION_COST };
        for after in moves.into_iter().map(|legal| position.after(legal)) {
            let rights = (after.castles().castling_rights(), after.ep_square(EnPassantMode::Legal));
            if seen.insert((after.board().clone(), after.turn(), rights)) {
                spent += cost;
                open.push_back(after);
            }
        }
        if spent > BUDGET {
            return false;
        }
    }
    true
}

/// Whether the pawns may form a wall that no piece on the board can jump or break.
fn is_locked(position: &Position) -> bool {
    let board = position.board();
    let rams = (board.pawns() & board.white()).shift(8) & board.pawns() & board.black();
    rams.count() >= 3 && (board.knights() | board.rooks_and_queens()).is_empty()
}
