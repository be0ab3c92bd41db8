//! What a game's tags and notes say about its clocks.

use std::time::Duration;

use app::review::allowance;
use rules::clock::Allowance;
use rules::pgn::{PgnGame, Tags};
use rules::{ByColor, Rules};

fn seconds(count: u32) -> Duration {
    Duration::from_secs(count.into())
}

fn allowances(tags: &Tags) -> ByColor<Option<Allowance>> {
    ByColor { white: "WhiteTimeControl", black: "BlackTimeControl" }
        .map(|own| allowance(tags.get(own).or_else(|| tags.get("TimeControl"))?))
}

pub fn starting_clocks(tags: &Tags) -> ByColor<Option<Duration>> {
    allowances(tags).map(|allowance| Some(seconds(allowance?.base)))
}

/// The time spent on each move of the main line, where its notes tell.
pub fn time_used(game: &PgnGame) -> Vec<Option<Duration>> {
    let allowances = allowances(&game.tags);
    let mut left = starting_clocks(&game.tags);
    let first = game.tree.start().turn();
    let used = |(index, node): (usize, _)| {
        let (mover, notes) = (first ^ (index % 2 == 1), game.tree.notes(node));
        let before = std::mem::replace(&mut left[mover], notes.clock);
        let increment = seconds(allowances[mover].map_or(0, |allowance| allowance.increment));
        notes.elapsed.or_else(|| {
            let (before, after) = (before?, notes.clock?);
            // Many clocks start only after each side's first move, which then earns nothing.
            let is_free = index < 2 && before == after;
            Some(if is_free { Duration::ZERO } else { (before + increment).saturating_sub(after) })
        })
    };
    game.tree.main_line().enumerate().map(used).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(pgn: &str) -> PgnGame {
        rules::pgn::read(pgn).next().expect("a game").expect("legal moves")
    }

    fn used(pgn: &str) -> Vec<Option<u64>> {
        time_used(&game(pgn)).into_iter().map(|used| Some(used?.as_secs())).collect()
    }

    #[test]
    fn time_used_allows_for_the_increment_and_a_free_first_move() {
        let pgn = "[TimeControl \"60+2\"]\n\n1. e4 {[%clk 0:01:00]} e5 {[%clk 0:00:57]} \
                   2. Nf3 {[%clk 0:01:00]} Nc6 {[%clk 0:00:40]} 3. Bb5 {[%clk 0:09:00]} *";
        assert_eq!(used(pgn), [0, 5, 2, 19, 0].map(Some));
    }

    #[test]
    fn time_used_is_unknown_without_a_reading_before_and_after() {
        let pgn = "1. e4 {[%clk 0:01:00]} e5 2. Nf3 {[%clk 0:00:50]} Nc6 {[%emt 0:00:07]} *";
        assert_eq!(used(pgn), [None, None, Some(10), Some(7)]);
    }
}
