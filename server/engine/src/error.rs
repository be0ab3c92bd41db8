use std::io;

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
    #[error("the position has no legal move")]
    NoLegalMove,
    /// Every attempt failed, each on another process. This is what the last one did.
    #[error("Stockfish keeps failing: {0}")]
    Failed(#[from] Fault),
    #[error("the engines have shut down")]
    ShutDown,
}

/// What an engine process did to be replaced.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("it could not be started ({0})")]
    Start(io::Error),
    #[error("it exited")]
    Exited,
    #[error("it stopped answering")]
    Hung,
    #[error("its output is not UCI")]
    Rubbish,
    #[error("its move is not legal")]
    IllegalMove,
}
