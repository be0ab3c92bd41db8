//! Reads PGN as people really have it, and writes it in export format. Bughouse is in BPGN.
//!
//! Reading has two stages. A [`Splitter`] cheaply cuts a stream into [`RawGame`]s, and
//! [`RawGame::parse`] does the chess, on any thread. [`read`] does both for a text in memory. Turning
//! a file's bytes into text is the caller's business.
//!
//! ```
//! use rookery_rules::pgn;
//!
//! let game = pgn::read("1. e4 e5 2. Sf3 ½–½").next().unwrap().unwrap();
//! assert!(game.to_pgn().contains("1. e4 e5 2. Nf3 1/2-1/2"));
//! ```

mod boundary;
mod bughouse;
mod comment;
mod date;
mod epd;
mod error;
mod extent;
mod header;
mod lexer;
mod movetext;
mod prose;
mod raw_game;
mod readings;
mod result;
mod splitter;
mod tag_pair;
mod tags;
mod times;
mod wrapping;
mod writer;

pub use self::bughouse::{Match, letter as board_letter};
pub use self::comment::without_evals;
pub use self::date::TagDate;
pub use self::error::{Cause, Doubt, PgnError, Warning};
pub use self::raw_game::RawGame;
pub use self::splitter::Splitter;
pub use self::tags::Tags;
use crate::tree::MoveTree;
use crate::{GameResult, Position};

/// The most text in one game, comments included.
pub const MAX_GAME_BYTES: usize = 8 << 20;
/// The most tags in one game.
pub const MAX_TAGS: usize = 500;
/// The most characters in a tag's name or value. The standard allows 255.
pub const MAX_TAG_CHARS: usize = 2000;
/// The most half-moves from the start to the end of any line. The laws allow 17,697.
pub const MAX_PLIES: usize = 20_000;
/// The most half-moves in a game and all its variations.
pub const MAX_MOVES: usize = 250_000;
/// The most variations open at once.
pub const MAX_DEPTH: usize = 500;

/// See [`RawGame::parse_hashing`].
pub type PositionHash = fn(&Position) -> u64;

/// A game as PGN holds it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct PgnGame {
    /// On export `result` and `tree` overrule the tags `Result`, `FEN`, `SetUp` and `Variant`.
    pub tags: Tags,
    pub tree: MoveTree,
    /// The moves of a bughouse match. Its `tree` has only the first board's start.
    pub bughouse: Option<Box<Match>>,
    pub result: GameResult,
    /// What the reader accepted but a person may want to check.
    pub warnings: Vec<Warning>,
}

impl PgnGame {
    pub const fn new(tags: Tags, tree: MoveTree, result: GameResult) -> Self {
        Self { tags, tree, bughouse: None, result, warnings: Vec::new() }
    }

    /// A bughouse match, which is written as BPGN. `result` is that of White on the first board.
    pub fn of_match(tags: Tags, played: Match, result: GameResult) -> Self {
        let tree = MoveTree::new(played.timeline().positions_at(0)[0].clone());
        Self { bughouse: Some(Box::new(played)), ..Self::new(tags, tree, result) }
    }

    /// Whether there is anything beyond the moves that were played.
    pub fn is_annotated(&self) -> bool {
        self.tree.is_annotated() || self.bughouse.as_deref().is_some_and(Match::is_annotated)
    }
}

/// Every game of a file, in order. A broken game does not affect the others.
pub fn read(text: &str) -> impl Iterator<Item = Result<PgnGame, PgnError>> {
    split(text).map(|raw| raw.parse())
}

/// The one game that [`PgnGame::to_pgn`] wrote. The limits of size are for what comes from outside,
/// so they cannot shut out a game that is already stored.
pub fn read_exported(text: &str) -> Result<PgnGame, PgnError> {
    RawGame::alone(text).read(None, |_, _| Ok(())).map(|(game, _)| game)
}

/// Every game of a file, not yet parsed.
pub fn split(text: &str) -> impl Iterator<Item = RawGame> {
    let mut chunks = splitter::pieces(text, 1 << 16);
    let mut splitter = Some(Splitter::new());
    std::iter::from_fn(move || match chunks.next() {
        Some(chunk) => splitter.as_mut().map(|splitter| splitter.feed(chunk)),
        None => splitter.take().map(Splitter::finish),
    })
    .flatten()
}
