//! Reviews a game with the engine pool. What the evaluations mean is in [`rules::review`]; this
//! crate decides where to search, and how hard. `docs/review-method.md` describes both.

mod annotate;
mod game;
mod lanes;
mod memory;
mod pace;
mod plan;
mod reviewer;
mod run;
mod study;

pub use annotate::annotate;
pub use game::{MAX_PLIES, ReviewError, Unreviewable, check, reviewable};
pub use memory::{Memory, Remembered};
pub use reviewer::{Reviewer, Trial};

/// Stored with each review. It rises with any change after which a game is worth reviewing again.
pub const METHOD: u32 = 2;
