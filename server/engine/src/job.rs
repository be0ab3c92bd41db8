//! What the pool is asked, and what it answers.

use std::num::NonZeroU8;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rules::{Line, Move, Rules, Variant};
use tokio::time::Instant;

use crate::{EngineError, Score};

/// The order of service, most urgent first. Less urgent work gives up its engine at once.
///
/// A live stream holds its place for one [turn](crate::PoolConfig::turn), which is enough for a
/// first answer. It then deepens in turns, behind new positions and awaited reviews.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    GameMove,
    LiveAnalysis,
    AwaitedReview,
    Background,
}

/// Stockfish's `Skill Level`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Skill(u8);

impl Skill {
    pub const FULL: Self = Self(20);

    /// Held to 0–20, because Stockfish ignores a value out of range without a word.
    pub const fn new(level: u8) -> Self {
        if level < Self::FULL.0 { Self(level) } else { Self::FULL }
    }

    pub const fn level(self) -> u8 {
        self.0
    }
}

/// A search ends at the first of these that it meets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    pub nodes: u64,
    pub depth: Option<u8>,
    /// When the answer is due. Time spent waiting for an engine counts.
    pub deadline: Option<Instant>,
}

impl Limits {
    pub const fn nodes(nodes: u64) -> Self {
        Self { nodes, depth: None, deadline: None }
    }
}

/// The searches that may learn from each other through an engine's hash table, such as those of
/// one review. Before any other, the engine forgets all that it has seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Series(u64);

impl Series {
    pub fn begin() -> Self {
        static BEGUN: AtomicU64 = AtomicU64::new(0);
        Self(BEGUN.fetch_add(1, Ordering::Relaxed))
    }
}

/// One search of the last position of a line. It states every option that any job can set, so
/// nothing carries over from the job before.
#[derive(Debug, Clone)]
pub struct Job {
    pub line: Line,
    pub priority: Priority,
    pub limits: Limits,
    pub skill: Skill,
    /// How many of the best moves to report on.
    pub variations: NonZeroU8,
    pub series: Series,
}

impl Job {
    /// A search for the one best move, at full strength, in a series of its own.
    pub fn new(line: Line, priority: Priority, limits: Limits) -> Self {
        Self {
            line,
            priority,
            limits,
            skill: Skill::FULL,
            variations: NonZeroU8::MIN,
            series: Series::begin(),
        }
    }

    pub(crate) fn program(&self) -> Program {
        Program::of(self.line.start().variant())
    }

    /// Games with drops are the built-in engine's to play, so that they go the same way on every
    /// machine. Only the analysis of Crazyhouse is Fairy-Stockfish's.
    pub(crate) fn check_fit(&self) -> Result<(), EngineError> {
        match self.line.start().variant() {
            Variant::Crazyhouse if self.priority != Priority::GameMove => {
                check_playable(&self.line)
            }
            _ => check_fit_for_stockfish(&self.line),
        }
    }
}

/// Refuses the lines that would crash Stockfish or that it would misread.
pub(crate) fn check_fit_for_stockfish(line: &Line) -> Result<(), EngineError> {
    if line.start().variant().has_drops() {
        Err(EngineError::DropVariant)
    } else {
        check_playable(line)
    }
}

fn check_playable(line: &Line) -> Result<(), EngineError> {
    if !line.start().is_reachable() {
        Err(EngineError::UnreachablePosition)
    } else if line.position().legal_moves().is_empty() {
        Err(EngineError::NoLegalMove)
    } else {
        Ok(())
    }
}

/// The engines that the pool runs. Plain Stockfish misreads a position with pieces in hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Program {
    Stockfish,
    Fairy,
}

impl Program {
    pub const fn of(variant: Variant) -> Self {
        if variant.has_drops() { Self::Fairy } else { Self::Stockfish }
    }

    /// The UCI options that jobs set. An engine ignores one that it lacks, without a word.
    pub const fn options(self) -> &'static [&'static str] {
        match self {
            Self::Stockfish => &["MultiPV", "Skill Level", "UCI_Chess960"],
            Self::Fairy => &["MultiPV", "Skill Level", "UCI_Chess960", "UCI_Variant"],
        }
    }
}

/// A sequence of legal moves that the engine expects, and where it leads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Variation {
    pub depth: u32,
    pub score: Score,
    /// Never empty.
    pub moves: Vec<Move>,
}

/// The result of a [`Job`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Analysis {
    /// The move to play, checked to be legal. Below full skill it need not head a variation.
    pub best: Move,
    /// Best first, and at least one.
    pub variations: Vec<Variation>,
    /// The best variation's score averaged over the search, each depth counting for its nodes, or
    /// the mate that it found. Scores swing from depth to depth, so this is nearer to what a far
    /// longer search would say than [`Self::score`] is.
    pub mean_score: Score,
    /// What the engine calls itself, such as `Stockfish 15.1`. Versions scale scores differently.
    pub engine: Arc<str>,
    /// Whether the engine ran on until it was told to stop.
    pub was_stopped: bool,
}

impl Analysis {
    /// The evaluation for the side to move.
    pub fn score(&self) -> Score {
        self.variations[0].score
    }
}
