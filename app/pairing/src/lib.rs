//! Who meets whom, and who finishes where. It does no I/O, and has no clock and no dice.
//!
//! The Swiss system is FIDE's Dutch system of February 2026 (C.04.3), and the tie-breaks are those
//! of March 2026 (C.07). FIDE has not endorsed this program.

pub mod arena;
pub mod berger;
pub mod dutch;
mod event;
mod matching;
pub mod standings;
pub mod trf;

pub use event::{
    Apart, Bye, Entry, Event, MAX_PLAYERS, MAX_ROUNDS, Outcome, Player, Round, System,
};
pub use standings::TieBreak;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Unpairable {
    #[error("all {0} rounds have been paired")]
    Over(usize),
    #[error("round {0} has a game without a result")]
    Unfinished(usize),
    #[error("there are fewer than two players to pair")]
    TooFew,
    #[error(
        "no pairing is left that keeps the rules: no pair twice, no second bye, and colours within bounds"
    )]
    NoLegalPairing,
}

/// The round after the last that has been paired.
pub fn next_round(event: &Event) -> Result<Round, Unpairable> {
    let done = event.rounds_paired();
    if event.rounds.is_some_and(|all| done >= all) {
        return Err(Unpairable::Over(done));
    }
    match event.system {
        System::Swiss => dutch::pair(event),
        System::RoundRobin { cycles } => berger::round(event.players.len(), cycles, done),
    }
}
