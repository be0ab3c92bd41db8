//! Rookery's opponents. [`Bots`] plays the levels and the personas and gives advice, using a [`Pool`]
//! of Stockfish processes, Maia's [`Nets`] and a built-in engine.

mod bots;
mod builtin;
mod error;
mod job;
mod locate;
mod nets;
mod pool;
mod uci;

pub use bots::{Action, Bots, Choice, TimeLeft, Turn, Wishes};
pub use error::{EngineError, Fault};
pub use job::{Analysis, Job, Limits, Priority, Series, Skill, Variation};
pub use locate::{NotFound, locate};
pub use nets::{Nets, Prediction};
pub use pool::{Pool, PoolConfig, Timeouts, processes_that_fit};
pub use rules::review::Score;

/// How many searches can usefully run at once.
fn cores() -> std::num::NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(std::num::NonZeroUsize::MIN)
}

#[cfg(test)]
mod testing;
