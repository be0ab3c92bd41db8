//! Which games can be reviewed.

use engine::EngineError;
use rules::tree::MoveTree;
use rules::{Line, Variant};

/// The most half-moves in a review. The longest tournament game had 538.
pub const MAX_PLIES: usize = 1_200;

/// Why a game can never be reviewed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Unreviewable {
    /// No engine weighs the other board.
    #[error("it is a bughouse match")]
    Bughouse,
    #[error("it starts from a position that no game could reach")]
    Unreachable,
    #[error("it has no moves")]
    NoMoves,
    #[error("it has more than {} moves", MAX_PLIES / 2)]
    TooLong,
}

#[derive(Debug, thiserror::Error)]
pub enum ReviewError {
    #[error(transparent)]
    Unreviewable(#[from] Unreviewable),
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// What a review covers of a game: its main line, as far as any null move.
pub fn reviewable(tree: &MoveTree) -> Result<Line, Unreviewable> {
    let mut line = Line::new(tree.start().clone());
    for played in tree.main_line().map_while(|id| tree[id].played()).take(MAX_PLIES + 1) {
        line.push(played);
    }
    check(&line).map(|()| line)
}

/// Whether the moves of a game can be reviewed.
pub fn check(game: &Line) -> Result<(), Unreviewable> {
    match game.plies().len() {
        _ if game.start().variant() == Variant::Bughouse => Err(Unreviewable::Bughouse),
        _ if !game.start().is_reachable() => Err(Unreviewable::Unreachable),
        0 => Err(Unreviewable::NoMoves),
        1..=MAX_PLIES => Ok(()),
        _ => Err(Unreviewable::TooLong),
    }
}
