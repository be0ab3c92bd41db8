//! A game's moves, as a review shows them.

use rules::pgn::PgnGame;
use rules::review::{MoveReview, Review};
use rules::{Line, Move, Position};

/// The main line, up to any null move.
pub fn main_line(game: &PgnGame) -> Line {
    let mut line = Line::new(game.tree.start().clone());
    let moves = game.tree.main_line().map_while(|node| game.tree[node].played());
    moves.for_each(|played| line.push(played));
    line
}

/// `12. Nf3` or `12… Nc6`
pub fn numbered(before: &Position, played: Move) -> String {
    crate::sheet::numbered(before, &before.san(played))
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
