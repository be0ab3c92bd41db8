use std::num::NonZeroU8;

use rules::game::Refusal;
use rules::review::Score;
use rules::{Line, Position, UciMove, Variant};
use serde::{Deserialize, Serialize};

use super::AnalysisFault;
use crate::Result;

/// A [feed](crate::feed) that answers a [`Question`] with [`Findings`].
pub const FEED_PATH: &str = "/api/analysis/feed";
pub const MAX_LINES: u8 = 5;
/// Earlier moves matter only for repetitions, and 75 moves without progress end a game.
pub const MAX_PLIES: usize = 300;

/// A position to analyse, with the moves that led to it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// The position before `moves`.
    pub fen: String,
    #[serde(default)]
    pub variant: Variant,
    #[serde(default)]
    pub moves: Vec<UciMove>,
    pub lines: u8,
    /// Whether to find what the other side would play if it were its turn.
    #[serde(default)]
    pub threat: bool,
}

impl Question {
    /// About the last position of a line of any length.
    pub fn about(line: &Line, lines: u8, threat: bool) -> Self {
        let skipped = line.plies().len().saturating_sub(MAX_PLIES);
        Self {
            fen: line.position_at(skipped).fen(),
            variant: line.start().variant(),
            moves: line.uci_moves().skip(skipped).collect(),
            lines,
            threat,
        }
    }

    /// Checks everything, and gives the line and the number of variations wanted.
    pub fn validate(&self) -> Result<(Line, NonZeroU8)> {
        let lines = NonZeroU8::new(self.lines)
            .filter(|lines| lines.get() <= MAX_LINES && self.moves.len() <= MAX_PLIES)
            .ok_or(AnalysisFault::BadQuestion)?;
        let mut line = Line::new(Position::from_fen(&self.fen, self.variant)?);
        for &attempt in &self.moves {
            line.push(line.position().judge(attempt).map_err(Refusal::from)?);
        }
        Ok((line, lines))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct EngineLine {
    /// For White.
    pub score: Score,
    pub moves: Vec<UciMove>,
}

/// What the engine has found so far.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    pub engine: String,
    pub depth: u32,
    /// Best first.
    pub lines: Vec<EngineLine>,
    /// Played from the position after a null move. A side in check cannot pass, so it has none.
    pub threat: Option<EngineLine>,
    /// The search has ended, and nothing more will come.
    pub is_final: bool,
}
