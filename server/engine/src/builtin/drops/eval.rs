//! What a position with pockets is worth, in centipawns.

use rules::shakmaty::{Board, ByRole, attacks};
use rules::{Bitboard, ByColor, Color, Position, Role, Rules, Square, Variant};

use super::threats::checking_squares;
use crate::builtin::eval::{centrality, count};

/// Short-range pieces gain most from being dropped, so the values lie closer than in chess.
pub const WORTH: ByRole<i32> =
    ByRole { pawn: 100, knight: 260, bishop: 250, rook: 310, queen: 560, king: 0 };
/// For the first of its kind in a pocket: each kind is another way to attack or defend.
const IN_HAND: ByRole<i32> =
    ByRole { pawn: 45, knight: 55, bishop: 30, rook: 35, queen: 60, king: 0 };
/// What a piece in hand adds to an attack on the king.
const FIREPOWER: ByRole<i32> = ByRole { pawn: 1, knight: 3, bishop: 2, rook: 3, queen: 5, king: 0 };
const MAX_FIREPOWER: i32 = 16;
/// In bughouse, pieces may arrive at any moment.
const FIREPOWER_TO_COME: i32 = 4;
/// By the ranks that a pawn has advanced from its side's back rank.
const PAWN_ADVANCE: [i32; 8] = [0, 0, 2, 8, 18, 36, 60, 0];
const TEMPO: i32 = 25;

/// What pieces are worth beyond their use on this board, because of who would get them.
pub type Premiums = ByColor<ByRole<i32>>;

/// For the side to move.
pub fn evaluate(position: &Position, premiums: &Premiums) -> i32 {
    let [us, them] = [position.turn(), !position.turn()].map(|color| Camp::new(position, color));
    let side =
        |own: &Camp, other| own.material(position, premiums) + own.activity - own.danger(other);
    TEMPO + side(&us, &them) - side(&them, &us)
}

struct Camp<'a> {
    board: &'a Board,
    color: Color,
    king: Square,
    pocket: ByRole<u8>,
    /// The squares that its men attack, the king apart.
    covered: Bitboard,
    /// Its attacks on the squares around the other king.
    pressure: i32,
    firepower: i32,
    activity: i32,
}

impl<'a> Camp<'a> {
    fn new(position: &'a Position, color: Color) -> Self {
        let board = position.board();
        let king_of = |color| board.king_of(color).expect("a legal position has both kings");
        let pocket = position.pockets().map(|pockets| pockets[color]).unwrap_or_default();
        let in_hand = Role::ALL.map(|role| i32::from(pocket[role].min(3)) * FIREPOWER[role]);
        let to_come = if position.variant() == Variant::Bughouse { FIREPOWER_TO_COME } else { 0 };
        let queens = 2 * count(board.by_piece(color.queen()));
        let mut camp = Self {
            board,
            color,
            king: king_of(color),
            pocket,
            covered: Bitboard::EMPTY,
            pressure: 0,
            firepower: (in_hand.iter().sum::<i32>() + to_come + queens).min(MAX_FIREPOWER),
            activity: 0,
        };
        let target = king_of(!color);
        for role in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            for square in board.by_piece(role.of(color)) {
                camp.add_man(role, square, target);
            }
        }
        camp
    }

    fn add_man(&mut self, role: Role, square: Square, target: Square) {
        let reach = attacks::attacks(square, role.of(self.color), self.board.occupied());
        self.covered |= reach;
        self.pressure += count(reach & attacks::king_attacks(target));
        let rank = self.color.relative_rank(square.rank()).to_usize();
        let mobility = count(reach & !self.board.by_color(self.color));
        let nearness = 7 - square.distance(target).cast_signed();
        let asleep = if rank == 0 { 20 } else { 0 };
        self.activity += match role {
            Role::Pawn => {
                PAWN_ADVANCE[rank] + if Bitboard::CENTER.contains(square) { 20 } else { 0 }
            }
            Role::Knight => 2 * mobility + 4 * centrality(square) + 4 * nearness - asleep - 20,
            Role::Bishop => 3 * mobility + 2 * nearness - asleep - 5,
            _ => mobility + nearness,
        };
    }

    fn material(&self, position: &Position, premiums: &Premiums) -> i32 {
        let premium = premiums[self.color];
        let promoted = position.promoted() & self.board.by_color(self.color);
        let of_role = |role: Role| {
            let (men, in_hand) =
                (self.board.by_piece(role.of(self.color)), i32::from(self.pocket[role]));
            (count(men) + in_hand) * WORTH[role]
                + (count(men & !promoted) + in_hand) * premium[role]
                + in_hand.min(1) * IN_HAND[role]
        };
        Role::ALL.into_iter().map(of_role).sum::<i32>() + count(promoted) * premium.pawn
    }

    /// Weak squares around the king, weighed by what the enemy has to drop on them.
    fn danger(&self, enemy: &Self) -> i32 {
        let (ring, empty) = (attacks::king_attacks(self.king), !self.board.occupied());
        let undefended = ring & !self.covered;
        let safe_for_enemy = empty & !self.covered & (!ring | enemy.covered);
        let safe_checks =
            Role::ALL.into_iter().filter(|&role| enemy.pocket[role] > 0).map(|role| {
                count(checking_squares(self.board, role.of(enemy.color)) & safe_for_enemy).min(2)
            });
        let advance = i32::from(self.color.relative_rank(self.king.rank())).min(3);
        let weakness = 10 * enemy.pressure
            + 22 * count(undefended & enemy.covered)
            + 9 * count(undefended & empty)
            + 4 * count(ring & empty)
            + 22 * safe_checks.sum::<i32>()
            + 18 * advance
            + 6 * centrality(self.king);
        (weakness + weakness * weakness / 300) * (4 + enemy.firepower) / 12
    }
}
