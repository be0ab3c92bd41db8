//! Start positions for the basic mates.

use fastrand::Rng;
use rules::shakmaty::Board;
use rules::{Color, Position, Role, Square, Variant};

/// King and `role`, to move, against a lone king, placed at random. Odd seeds give Black the piece.
pub fn start(role: Role, seed: u64) -> Position {
    let strong = Color::from_white(seed.is_multiple_of(2));
    let mut dice = Rng::with_seed(seed);
    loop {
        let mut board = Board::empty();
        for piece in [role.of(strong), strong.king(), (!strong).king()] {
            board.set_piece_at(Square::new(dice.u32(..64)), piece);
        }
        let fen = format!("{board} {}", strong.char());
        if board.occupied().count() == 3
            && let Ok(position) = Position::from_fen(&fen, Variant::Standard)
        {
            return position;
        }
    }
}
