//! Motion as the difference between two boards, so castling and takebacks need no special case.

use rules::shakmaty::Board;
use rules::{Piece, Role, Square};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// `piece` is what arrives, which after a promotion is not what left.
    Slide {
        from: Square,
        to: Square,
        piece: Piece,
    },
    Appear(Square, Piece),
    Vanish(Square),
}

/// The fewest steps from `old` to `new`. Every `from` and `Vanish` names a square of `old`.
pub fn diff(old: &Board, new: &Board) -> Vec<Step> {
    let only_in = |a: &Board, b: &Board| -> Vec<(Square, Piece)> {
        a.iter().filter(|&(square, piece)| b.piece_at(square) != Some(piece)).collect()
    };
    let (mut gone, mut arrived) = (only_in(old, new), only_in(new, old));
    let mut steps = Vec::new();
    let same = |(_, was): (Square, Piece), (_, is): (Square, Piece)| was == is;
    for matches in [same, is_promotion] {
        arrived.retain(|&(to, piece)| {
            let candidates =
                gone.iter().enumerate().filter(|&(_, &left)| matches(left, (to, piece)));
            let nearest =
                candidates.min_by_key(|(_, (from, _))| from.distance(to)).map(|(index, _)| index);
            steps.extend(nearest.map(|index| Step::Slide {
                from: gone.remove(index).0,
                to,
                piece,
            }));
            nearest.is_none()
        });
    }
    steps.extend(gone.into_iter().map(|(square, _)| Step::Vanish(square)));
    steps.extend(arrived.into_iter().map(|(square, piece)| Step::Appear(square, piece)));
    steps
}

/// In either direction, since moves are also taken back.
fn is_promotion((from, was): (Square, Piece), (to, is): (Square, Piece)) -> bool {
    was.color == is.color
        && from.distance(to) == 1
        && (was.role == Role::Pawn && rules::promotes(was, to)
            || is.role == Role::Pawn && rules::promotes(is, from))
}

#[cfg(test)]
mod tests {
    use rules::Color::{Black, White};
    use rules::Square::*;

    use super::*;

    fn steps(old: &str, new: &str) -> Vec<Step> {
        diff(&old.parse().unwrap(), &new.parse().unwrap())
    }

    #[test]
    fn castling_slides_two_pieces_and_touches_no_other() {
        assert_eq!(
            steps("4k3/8/8/8/8/8/8/R3K2R", "4k3/8/8/8/8/8/8/R4RK1"),
            [
                Step::Slide { from: H1, to: F1, piece: White.rook() },
                Step::Slide { from: E1, to: G1, piece: White.king() },
            ]
        );
    }

    #[test]
    fn a_promotion_with_capture_slides_and_so_does_its_takeback() {
        let (before, after) = ("r3k3/1P6/8/8/8/8/8/4K3", "Q3k3/8/8/8/8/8/8/4K3");
        assert_eq!(
            steps(before, after),
            [Step::Slide { from: B7, to: A8, piece: White.queen() }, Step::Vanish(A8)]
        );
        assert_eq!(
            steps(after, before),
            [Step::Slide { from: A8, to: B7, piece: White.pawn() }, Step::Appear(A8, Black.rook())]
        );
    }

    #[test]
    fn of_two_like_pieces_the_nearer_one_moves() {
        assert_eq!(
            steps("8/8/8/8/8/8/8/N6N", "8/8/8/8/8/6N1/8/8"),
            [Step::Slide { from: H1, to: G3, piece: White.knight() }, Step::Vanish(A1)]
        );
    }
}
