//! King and queen, or king and rook, against a lone king that defends perfectly.

use std::sync::LazyLock;

use fastrand::Rng;
use rules::shakmaty::Board;
use rules::shakmaty::attacks::{attacks, king_attacks};
use rules::{Bitboard, Color, Move, Position, Role, Rules, Square, Variant};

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

/// The lone king's move that takes the piece or else puts off mate the longest.
pub fn defend(position: &Position) -> Option<Move> {
    static QUEEN: LazyLock<Distances> = LazyLock::new(|| Distances::solve(Role::Queen, 10));
    static ROOK: LazyLock<Distances> = LazyLock::new(|| Distances::solve(Role::Rook, 16));
    let board = position.board();
    let distances = if board.queens().any() { &QUEEN } else { &ROOK };
    let (king, piece) = (board.king_of(!position.turn())?, board.sliders().first()?);
    position.legal_moves().into_iter().max_by_key(|step| distances.get(king, piece, step.to()))
}

/// Moves to mate with the strong side to move, by the squares of its king, its piece and the
/// lone king.
struct Distances(Vec<[[u8; 64]; 64]>);

impl Distances {
    const NEVER: u8 = u8::MAX;

    /// Works back from the mates. `longest` is the textbook's figure, as a check.
    fn solve(role: Role, longest: u8) -> Self {
        let mut distances = Self(vec![[[Self::NEVER; 64]; 64]; 64]);
        let mut moves = 1;
        while distances.extend(role, moves) {
            moves += 1;
        }
        assert_eq!(moves - 1, longest);
        distances
    }

    /// Marks the positions that mate in `moves`, and says whether there are any.
    fn extend(&mut self, role: Role, moves: u8) -> bool {
        let mut found = false;
        let reach = |piece, blockers| attacks(piece, role.of(Color::White), blockers);
        for (king, piece) in
            Square::ALL.into_iter().flat_map(|king| Square::ALL.map(|piece| (king, piece)))
        {
            let own = Bitboard::from(king) | piece;
            let guarded = king_attacks(king) | reach(piece, own);
            for lone in !(own | king_attacks(king)) {
                let escapes = king_attacks(lone) & !guarded;
                let is_lost = escapes.into_iter().all(|to| self.get(king, piece, to) < moves);
                if king == piece || !is_lost || escapes.is_empty() && !guarded.contains(lone) {
                    continue;
                }
                // Every position from which one move of the strong side leads here.
                let by_king = (king_attacks(king) & !own).into_iter().map(|from| (from, piece));
                let by_piece = (reach(piece, own | lone) & !own).without(lone);
                for (king, piece) in by_king.chain(by_piece.into_iter().map(|from| (king, from))) {
                    let is_legal = !(king_attacks(king) | reach(piece, king.into())).contains(lone);
                    let distance = &mut self.0[king.to_usize()][piece.to_usize()][lone.to_usize()];
                    if is_legal && *distance == Self::NEVER {
                        (*distance, found) = (moves, true);
                    }
                }
            }
        }
        found
    }

    fn get(&self, king: Square, piece: Square, lone: Square) -> u8 {
        self.0[king.to_usize()][piece.to_usize()][lone.to_usize()]
    }
}
