use std::io;
use std::sync::Arc;
use std::time::Duration;

use crate::NotFound;

/// Why there is no answer from an engine.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error(transparent)]
    StockfishMissing(#[from] NotFound),
    #[error("variants with drops are analysed by Fairy-Stockfish, which is not installed")]
    FairyMissing,
    #[error("Stockfish cannot play a position that no game could reach")]
    UnreachablePosition,
    #[error("Stockfish cannot play a variant with drops")]
    DropVariant,
    #[error("the Maia nets have not been added; `rookery add maia` adds them")]
    NetMissing,
    #[error("{0} cannot be used ({1}); `rookery add maia` replaces it")]
    BadNet(String, String),
    #[error("the Maia nets know only standard chess")]
    NotStandard,
    #[error("the position has no legal move")]
    NoLegalMove,
    /// Every attempt failed, each on another process. This is what the last one did.
    #[error("Stockfish keeps failing: {0}")]
    Failed(#[from] Fault),
    /// Another process of the same program would do no better.
    #[error("the engine cannot be used: {0}")]
    Unfit(Fault),
    #[error("the engines have shut down")]
    ShutDown,
}

/// What an engine process did to be replaced.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("it could not be started ({0})")]
    Start(io::Error),
    #[error("it did not answer as a UCI engine within {} s", .0.as_secs())]
    NeverReady(Duration),
    #[error("{name} is not Stockfish: it has no option \"{option}\"")]
    LacksOption { name: Arc<str>, option: &'static str },
    #[error("it exited")]
    Exited,
    #[error("it stopped answering")]
    Hung,
    #[error("its output is not UCI")]
    Rubbish,
    #[error("its move is not legal")]
    IllegalMove,
}
