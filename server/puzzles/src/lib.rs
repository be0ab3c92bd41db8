//! Where puzzles come from: a [`Miner`] finds them in games, [`built_in`] has those that it found in
//! games between Rookery's bots, and a [`Shelf`] keeps lichess's. `docs/training-method.md` has the methods.

pub mod built_in;
mod miner;
pub mod rating;
pub mod rows;
mod shelf;
mod themes;

pub use miner::Miner;
pub use shelf::{MAX_PUZZLES, Shelf, Shelver};
