//! A game as the net sees it: from the side of whoever is to move, with its last eight positions.

use rules::shakmaty::{Board, CastlingSide};
use rules::{Color, Line, Position, Rules, Square};

use crate::SQUARES;

pub const COUNT: usize = 112;
const SLOTS: usize = 8;
/// Our six kinds of men, theirs, and whether the position had stood before.
const PER_SLOT: usize = 13;

/// Black sees the ranks the other way up, and the files as they are.
pub fn seen_by(side: Color, square: Square) -> Square {
    side.fold_wb(square, square.flip_vertical())
}

pub fn of(line: &Line) -> Vec<f32> {
    let (now, mut planes) = (line.position(), vec![0.0; SQUARES * COUNT]);
    let us = now.turn();
    let mut everywhere = Vec::new();
    for slot in 0..SLOTS {
        let (board, is_repeated) = match line.plies().len().checked_sub(slot) {
            Some(ply) => (line.position_at(ply).board().clone(), is_repeated(line, ply)),
            None => (before(line.start()), false),
        };
        for (square, piece) in board {
            let plane = 6 * usize::from(piece.color != us) + usize::from(piece.role) - 1;
            planes[seen_by(us, square).to_usize() * COUNT + slot * PER_SLOT + plane] = 1.0;
        }
        everywhere.push(((slot + 1) * PER_SLOT - 1, f32::from(is_repeated)));
    }
    let may_castle = |color| {
        [CastlingSide::QueenSide, CastlingSide::KingSide].map(|side| now.castles().has(color, side))
    };
    let rights = [us, !us].into_iter().flat_map(may_castle).map(f32::from);
    let facts = rights.chain([f32::from(us.is_black()), now.halfmoves() as f32, 0.0, 1.0]);
    everywhere.extend((SLOTS * PER_SLOT..).zip(facts));
    for square in planes.chunks_mut(COUNT) {
        everywhere.iter().for_each(|&(plane, value)| square[plane] = value);
    }
    planes
}

/// As Leela counts it: an en passant square matters even if the pawn that could take is pinned.
fn is_repeated(line: &Line, ply: usize) -> bool {
    let identity = |ply| {
        let at = line.position_at(ply);
        let passant = if ply == 0 { at.maybe_ep_square() } else { at.pseudo_legal_ep_square() };
        (at.board(), at.castles().castling_rights(), passant)
    };
    (ply % 2..ply).step_by(2).any(|earlier| identity(earlier) == identity(ply))
}

/// What stands in for the positions before the first that is known.
fn before(start: &Position) -> Board {
    if *start == Position::default() {
        return Board::empty();
    }
    let mut board = start.board().clone();
    if let Some(passed) = start.maybe_ep_square() {
        let mover = !start.turn();
        let on = |rank| Square::from_coords(passed.file(), mover.relative_rank(rank));
        board.discard_piece_at(on(rules::Rank::Fourth));
        board.set_piece_at(on(rules::Rank::Second), mover.pawn());
    }
    board
}
