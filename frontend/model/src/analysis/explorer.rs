//! Where a player does worst in their openings.

use app::library::{ExploredMove, Tally};
use rules::Color;

/// Fewer games with a result say too little about a move.
const MIN_GAMES: u32 = 4;

const fn decided(tally: Tally) -> u32 {
    tally.white + tally.draws + tally.black
}

/// One side's share of the points, in per cent, where any game has a result.
pub fn score(tally: Tally, side: Color) -> Option<u32> {
    let half_points = u64::from(2 * side.fold_wb(tally.white, tally.black) + tally.draws);
    let games = u64::from(decided(tally));
    (half_points * 100 + games).checked_div(2 * games).map(|share| share as u32)
}

/// The move after which the side scores least, if that is less than in the position as a whole.
pub fn worst(moves: &[ExploredMove], all: Tally, side: Color) -> Option<&ExploredMove> {
    let known = moves.iter().filter(|one| decided(one.tally) >= MIN_GAMES);
    let worst = known.min_by_key(|one| score(one.tally, side))?;
    (score(worst.tally, side) < score(all, side)).then_some(worst)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(white: u32, draws: u32, black: u32) -> Tally {
        Tally { games: white + draws + black, white, draws, black }
    }

    fn explored(san: &str, tally: Tally) -> ExploredMove {
        let uci = "e2e4".parse().unwrap();
        ExploredMove { san: san.into(), uci, tally, rating: None, first: None, last: None }
    }

    #[test]
    fn the_worst_move_has_enough_games_and_is_below_the_whole() {
        let moves = [("e4", tally(8, 2, 2)), ("d4", tally(1, 2, 3)), ("b4", tally(0, 0, 2))];
        let moves = moves.map(|(san, tally)| explored(san, tally));
        let named = |side| worst(&moves, tally(9, 4, 7), side).map(|one| one.san.as_str());
        assert_eq!((named(Color::White), named(Color::Black)), (Some("d4"), Some("e4")));
        assert_eq!(score(moves[1].tally, Color::White), Some(33));
        assert!(worst(&moves[..1], moves[0].tally, Color::White).is_none());
    }
}
