//! Where the net's output has each move: on the square that it leaves, in a plane for its step.

use rules::{Color, Move, Role};

use crate::planes::seen_by;

pub const PLANES: usize = 80;
/// In files and ranks.
const DIRECTIONS: [(i32, i32); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
const JUMPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const FIRST_JUMP: usize = 56;
const FIRST_PROMOTION: usize = 64;
/// To promote to a knight is the pawn's plain step.
const PROMOTIONS: [Role; 3] = [Role::Rook, Role::Bishop, Role::Queen];

/// To castle, the king moves onto its rook, as it does in [`Move`].
pub fn index(legal: Move, mover: Color) -> usize {
    let [from, to] =
        [legal.from().unwrap_or(legal.to()), legal.to()].map(|square| seen_by(mover, square));
    let (files, ranks) = (to.file() - from.file(), to.rank() - from.rank());
    let promotion = PROMOTIONS.iter().position(|&role| legal.promotion() == Some(role));
    let jump = JUMPS.iter().position(|&jump| jump == (files, ranks));
    let direction = DIRECTIONS.iter().position(|&step| step == (files.signum(), ranks.signum()));
    let plane = match (promotion, jump) {
        (Some(role), _) => FIRST_PROMOTION + 3 * (files + 1) as usize + role,
        (_, Some(jump)) => FIRST_JUMP + jump,
        _ => 7 * direction.unwrap_or_default() + from.distance(to).saturating_sub(1) as usize,
    };
    from.to_usize() * PLANES + plane
}

#[cfg(test)]
mod tests {
    use rules::{Position, Rules, Variant};

    use super::*;

    fn place(fen: &str, uci: &str) -> (usize, usize) {
        let position = Position::from_fen(fen, Variant::Standard).expect("a position");
        let index =
            index(position.judge(uci.parse().expect("UCI")).expect("legal"), position.turn());
        (index / PLANES, index % PLANES)
    }

    #[test]
    fn castling_goes_onto_the_rook_and_a_knights_promotion_is_the_plain_step() {
        let [white, black] =
            ["w", "b"].map(|turn| format!("r3k2r/1P6/8/8/8/8/1p6/R3K2R {turn} KQkq"));
        let [bare_white, bare_black] =
            ["w", "b"].map(|turn| format!("r3k2r/8/8/8/8/8/8/R3K2R {turn} KQkq"));
        assert_eq!([place(&bare_white, "e1g1"), place(&bare_white, "e1c1")], [(4, 16), (4, 45)]);
        assert_eq!([place(&bare_black, "e8g8"), place(&bare_black, "e8c8")], [(4, 16), (4, 45)]);
        assert_eq!([place(&white, "b7b8n"), place(&black, "b2a1n")], [(49, 0), (49, 49)]);
        assert_eq!([place(&white, "b7b8q"), place(&black, "b2a1r")], [(49, 69), (49, 64)]);
    }
}
