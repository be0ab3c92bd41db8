//! A game's moves and an engine's lines, as a review shows them.

use std::time::Duration;

use app::review::allowance;
use rules::pgn::PgnGame;
use rules::review::{MoveReview, Review};
use rules::{ByColor, Line, Move, Position, Rules, UciMove};

/// The main line, up to any null move.
pub fn main_line(game: &PgnGame) -> Line {
    let mut line = Line::new(game.tree.start().clone());
    let moves = game.tree.main_line().map_while(|node| game.tree[node].played());
    moves.for_each(|played| line.push(played));
    line
}

/// As many of the moves as are legal.
pub fn follow(start: &Position, moves: &[UciMove]) -> Line {
    let mut line = Line::new(start.clone());
    for &uci in moves {
        let Ok(legal) = line.position().judge(uci) else { break };
        line.push(legal);
    }
    line
}

/// `12. Nf3` or `12… Nc6`
pub fn numbered(before: &Position, played: Move) -> String {
    crate::sheet::numbered(before, &before.san(played))
}

/// The time spent on each move of the main line, where its notes tell.
pub fn time_used(game: &PgnGame) -> Vec<Option<Duration>> {
    let seconds = |count: u32| Duration::from_secs(count.into());
    let allowances = ByColor { white: "WhiteTimeControl", black: "BlackTimeControl" }
        .map(|own| allowance(game.tags.get(own).or_else(|| game.tags.get("TimeControl"))?));
    let mut left = allowances.map(|allowance| allowance.map(|allowance| seconds(allowance.base)));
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

/// The first ply after `ply` whose move passes the test, going round to the start if need be.
pub fn next_where(
    review: &Review,
    ply: usize,
    test: impl Fn(&MoveReview) -> bool,
) -> Option<usize> {
    let mut plies = review.reviewed().filter(|(_, one)| test(one)).map(|(index, _)| index + 1);
    let first = plies.next()?;
    Some(if first > ply { first } else { plies.find(|&other| other > ply).unwrap_or(first) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(pgn: &str) -> PgnGame {
        rules::pgn::read(pgn.as_bytes()).next().expect("a game").expect("legal moves")
    }

    fn seconds(pgn: &str) -> Vec<Option<u64>> {
        time_used(&game(pgn)).into_iter().map(|used| Some(used?.as_secs())).collect()
    }

    #[test]
    fn time_used_allows_for_the_increment_and_a_free_first_move() {
        let pgn = "[TimeControl \"60+2\"]\n\n1. e4 {[%clk 0:01:00]} e5 {[%clk 0:00:57]} \
                   2. Nf3 {[%clk 0:01:00]} Nc6 {[%clk 0:00:40]} 3. Bb5 {[%clk 0:09:00]} *";
        assert_eq!(seconds(pgn), [0, 5, 2, 19, 0].map(Some));
    }

    #[test]
    fn time_used_is_unknown_without_a_reading_before_and_after() {
        let pgn = "1. e4 {[%clk 0:01:00]} e5 2. Nf3 {[%clk 0:00:50]} Nc6 {[%emt 0:00:07]} *";
        assert_eq!(seconds(pgn), [None, None, Some(10), Some(7)]);
    }

    #[test]
    fn a_line_is_followed_as_far_as_it_is_legal() {
        let start = main_line(&game("1. e4 *")).position().clone();
        let moves = ["e7e5", "g1f3", "b8c6", "e1e3", "f1b5"].map(|uci| uci.parse().unwrap());
        assert!(follow(&start, &moves).uci_moves().eq(moves.into_iter().take(3)));
    }
}
