//! The themes that the rules can read off a puzzle's moves.

use app::training::Theme;
use rules::review::Phase;
use rules::{Line, Role, Rules};

use crate::rating::lead;

/// `line` is the opponent's error and the solution.
pub fn of(line: &Line) -> Vec<Theme> {
    let (board, is_mate) = (line.position_at(1).board(), line.position().is_checkmate());
    let own = || line.plies().iter().skip(1).step_by(2);
    let pieces = board.occupied() & !board.kings() & !board.pawns();
    let tests = [
        (Theme::Mate, is_mate),
        (Theme::MateIn1, is_mate && own().count() == 1),
        (Theme::MateIn2, is_mate && own().count() == 2),
        (Theme::MateIn3, is_mate && own().count() == 3),
        (Theme::DoubleCheck, own().any(|ply| ply.after.checkers().more_than_one())),
        (
            Theme::Sacrifice,
            (4..=line.plies().len()).step_by(2).any(|plies| lead(line, plies) <= lead(line, 1) - 2),
        ),
        (Theme::Promotion, own().any(|ply| ply.played.is_promotion())),
        (Theme::Opening, Phase::of(board) == Phase::Opening),
        (Theme::Middlegame, Phase::of(board) == Phase::Middlegame),
        (Theme::Endgame, Phase::of(board) == Phase::Endgame),
        (Theme::RookEndgame, pieces.any() && pieces == board.by_role(Role::Rook)),
        (Theme::PawnEndgame, pieces.is_empty()),
    ];
    tests.into_iter().filter_map(|(theme, holds)| holds.then_some(theme)).collect()
}
