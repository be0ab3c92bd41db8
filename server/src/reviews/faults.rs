//! The reviewer's errors, as callers are told them.

use app::Error;
use app::review::ReviewFault;
use engine::EngineError;
use review::{ReviewError, Unreviewable};

pub fn of_game(cause: Unreviewable) -> Error {
    Error::Review(match cause {
        Unreviewable::Drops => ReviewFault::Drops,
        Unreviewable::Unreachable => ReviewFault::UnreachableStart,
        Unreviewable::NoMoves => ReviewFault::NoMoves,
        Unreviewable::TooLong => ReviewFault::TooLong,
    })
}

pub fn of_review(cause: ReviewError) -> Error {
    match cause {
        ReviewError::Unreviewable(cause) => of_game(cause),
        ReviewError::Engine(EngineError::StockfishMissing(_)) => Error::StockfishMissing,
        ReviewError::Engine(EngineError::ShutDown) => Error::Unreachable,
        ReviewError::Engine(cause) => Error::Engine(cause.to_string()),
    }
}
