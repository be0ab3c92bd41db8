//! Evaluations that outlive their review, for other games that reach the same positions.

use std::collections::HashMap;

use rules::review::{Outlook, Score};
use rules::{Line, Position, Rules, UciMove};
use serde::{Deserialize, Serialize};

/// By the keys of [`Self::keys`]. A review reads what it can use, and adds what it finds.
#[derive(Debug, Default)]
pub struct Memory(pub HashMap<String, Remembered>);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remembered {
    engine: String,
    nodes: u64,
    score: Score,
    line: Vec<UciMove>,
}

impl Memory {
    /// One for each position of a game. There is none where a repetition in the game's own past
    /// may have changed the score.
    pub fn keys(game: &Line) -> impl Iterator<Item = Option<String>> {
        let mut has_repeated = false;
        (0..=game.plies().len()).map(move |at| {
            let position = game.position_at(at);
            let reversible = at.saturating_sub(position.halfmoves() as usize)..at;
            has_repeated &= !reversible.is_empty();
            has_repeated |= reversible.into_iter().any(|then| game.position_at(then) == position);
            let fen = position.fen();
            let (without_number, _) = fen.rsplit_once(' ')?;
            (!has_repeated).then(|| format!("{} {without_number}", position.variant().pgn_name()))
        })
    }
}

impl Remembered {
    pub(crate) fn new(engine: &str, nodes: u64, position: &Position, found: &Outlook) -> Self {
        let line = found.line.iter().map(|&legal| position.uci(legal)).collect();
        Self { engine: engine.to_owned(), nodes, score: found.score, line }
    }

    /// The finding and its nodes, if it is this engine's: others score on other scales.
    pub(crate) fn read(&self, engine: &str, position: &Position) -> Option<(Outlook, u64)> {
        let mut position = position.clone();
        let mut line = Vec::new();
        for &uci in self.line.iter().filter(|_| self.engine == engine) {
            let legal = position.judge(uci).ok()?;
            position = position.after(legal);
            line.push(legal);
        }
        (!line.is_empty()).then_some((Outlook { score: self.score, line }, self.nodes))
    }
}
