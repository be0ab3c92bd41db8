//! What the integration tests share. They all need Stockfish to be installed.

use std::path::PathBuf;
use std::time::Duration;

use rookery_engine::Timeouts;

#[path = "../../src/testing.rs"]
mod testing;
pub use testing::{START, line};

const HOUR: Duration = Duration::from_secs(3_600);
/// Timeouts that no load on the machine can trip.
pub const PATIENT: Timeouts = Timeouts { start: HOUR, reply: HOUR, search: HOUR, idle: HOUR };

pub fn stockfish() -> PathBuf {
    rookery_engine::locate(None).expect("these tests need Stockfish")
}
