//! The draws by which a losing side gets away.

use super::{Prize, Score};
use crate::{Line, Rules};

/// The most plies of a line that ends in stalemate.
const LONGEST_STALEMATE: usize = 8;
/// An engine's line stops at the first repetition, so it may show no more checks than this.
const LEAST_CHECKS: usize = 3;
/// Engines put a little noise on the score of a draw, in centipawns.
const DRAWISH: i32 = 10;

/// The draw that the side with ply `first` and `score` gets, and the plies that show it.
pub fn find(line: &Line, first: usize, score: Score) -> Option<(Prize, usize)> {
    let plies = line.plies().len();
    if score.capped().abs() > DRAWISH {
        return None;
    } else if line.position().is_stalemate() {
        return (plies <= LONGEST_STALEMATE).then_some((Prize::Stalemate, plies));
    }
    let checks = line.plies().iter().skip(first).step_by(2).take_while(|ply| ply.after.is_check());
    let checked = first + 2 * checks.count();
    // A check is given twice, or the line ends where the next would repeat one.
    let repeats = |at: usize| {
        let position = line.position_at(at);
        let earlier = || (0..at).map(|at| line.position_at(at));
        let again = |check| earlier().any(|seen| seen.is_check() && *seen == position.after(check));
        (at - first).is_multiple_of(2) && position.legal_moves().into_iter().any(again)
    };
    let is_endless = checked >= plies && checked >= first + 2 * LEAST_CHECKS;
    let shown =
        (first..=checked.min(plies)).find(|&at| repeats(at)).or(is_endless.then_some(plies))?;
    Some((Prize::PerpetualCheck, shown))
}
