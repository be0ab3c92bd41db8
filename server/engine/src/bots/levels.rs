//! What each level is made of. After a change, run the `ladder` example and update
//! `docs/levels.md` and `docs/benchmarks.md`.

use app::Level;
use rules::{Position, Role, Rules};

use super::choice::Choosing;
use crate::builtin::Faults;

/// An engine and its settings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Player {
    BuiltIn { depth: u8, nodes: u64, faults: Faults },
    Stockfish { nodes: u64, choosing: Choosing },
}

const LEVELS: [Player; 10] = [
    built_in(1, 2_000, Faults { blindness: 52, vagueness: 85, greed: 70 }),
    built_in(2, 4_000, Faults { blindness: 36, vagueness: 65, greed: 50 }),
    built_in(2, 6_000, Faults { blindness: 21, vagueness: 46, greed: 30 }),
    built_in(3, 12_000, Faults { blindness: 14, vagueness: 30, greed: 15 }),
    built_in(4, 25_000, Faults { blindness: 7, vagueness: 16, greed: 5 }),
    stockfish(10_000, Choosing::among(5, 70)),
    stockfish(10_000, Choosing::among(5, 40)),
    stockfish(10_000, Choosing::among(5, 23)),
    stockfish(15_000, Choosing::BEST),
    stockfish(300_000, Choosing::BEST),
];

/// Levels 6 to 10 where there are drops, which Stockfish cannot play.
const UPPER_WITH_DROPS: [Player; 5] = [
    built_in(4, 30_000, Faults { blindness: 2, vagueness: 14, greed: 0 }),
    built_in(5, 50_000, Faults { vagueness: 12, ..Faults::NONE }),
    built_in(7, 100_000, Faults { vagueness: 10, ..Faults::NONE }),
    built_in(20, 220_000, Faults { vagueness: 8, ..Faults::NONE }),
    built_in(20, 500_000, Faults { vagueness: 6, ..Faults::NONE }),
];

/// The first level that has learnt to mate a lone king.
const KNOWS_THE_MATES: u8 = 3;
/// What each engine needs to mate well inside 50 moves.
const MATING_BUILT_IN: Player = built_in(8, 30_000, Faults::NONE);
const MATING_STOCKFISH_NODES: u64 = 100_000;

const fn built_in(depth: u8, nodes: u64, faults: Faults) -> Player {
    Player::BuiltIn { depth, nodes, faults }
}

const fn stockfish(nodes: u64, choosing: Choosing) -> Player {
    Player::Stockfish { nodes, choosing }
}

impl Player {
    /// How `level` plays in this position. Mating a lone king is a drill rather than a judgement,
    /// so a level that knows it does it without its faults.
    pub fn of(level: Level, position: &Position) -> Self {
        let faces_lone_king = !position.them().more_than_one();
        let has_one_rook = position.us().count() == 2 && position.our(Role::Rook).any();
        let index = usize::from(level.number() - 1);
        match LEVELS[index] {
            Self::Stockfish { .. } if position.variant().has_drops() => {
                UPPER_WITH_DROPS[index + UPPER_WITH_DROPS.len() - LEVELS.len()]
            }
            usual if !faces_lone_king || level.number() < KNOWS_THE_MATES => usual,
            Self::BuiltIn { .. } => MATING_BUILT_IN,
            // From an empty hash table Stockfish sees no mate with one rook, and shuffles.
            Self::Stockfish { .. } if has_one_rook => MATING_BUILT_IN,
            Self::Stockfish { nodes, .. } => {
                stockfish(nodes.max(MATING_STOCKFISH_NODES), Choosing::BEST)
            }
        }
    }
}

/// What a level spends on looking for a mate in three before it weighs its moves.
pub fn mate_nodes(level: Level, position: &Position) -> Option<u64> {
    (level == Level::STRONGEST && position.variant().has_drops()).then_some(600_000)
}

/// How far into a game a level remembers its openings: one move more with each level.
pub fn book_plies(level: Level) -> usize {
    2 * usize::from(level.number())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_that_knows_the_mates_mates_with_one_rook_on_the_built_in_engine() {
        let position =
            Position::from_fen("8/8/8/4k3/8/8/8/R3K3 w", rules::Variant::Standard).unwrap();
        for level in (KNOWS_THE_MATES..=10).map(|number| Level::try_from(number).unwrap()) {
            assert_eq!(Player::of(level, &position), MATING_BUILT_IN);
        }
    }

    #[test]
    fn the_browser_is_told_truly_which_levels_need_stockfish() {
        for level in Level::all() {
            let player = Player::of(level, &Position::default());
            assert_eq!(level.needs_stockfish(), matches!(player, Player::Stockfish { .. }));
        }
    }
}
