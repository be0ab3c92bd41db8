//! The errors of the reviewer and its engines, as callers are told them.

use app::Error;
use app::add_ons::AddOnFault;
use app::analysis::AnalysisFault;
use app::review::ReviewFault;
use engine::EngineError;
use review::{ReviewError, Unreviewable};

pub fn of_game(cause: Unreviewable) -> Error {
    Error::Review(match cause {
        Unreviewable::Bughouse => ReviewFault::Bughouse,
        Unreviewable::Unreachable => ReviewFault::UnreachableStart,
        Unreviewable::NoMoves => ReviewFault::NoMoves,
        Unreviewable::TooLong => ReviewFault::TooLong,
    })
}

pub fn of_review(cause: ReviewError) -> Error {
    match cause {
        ReviewError::Unreviewable(cause) => of_game(cause),
        ReviewError::Engine(cause) => of_engine(cause),
    }
}

pub fn of_engine(cause: EngineError) -> Error {
    match cause {
        EngineError::NetMissing => AddOnFault::NoNets.into(),
        EngineError::NotStandard => AddOnFault::NotStandard.into(),
        EngineError::StockfishMissing(_) => Error::StockfishMissing,
        EngineError::FairyMissing => AnalysisFault::FairyMissing.into(),
        EngineError::UnreachablePosition => AnalysisFault::UnreachablePosition.into(),
        EngineError::DropVariant => AnalysisFault::NoEngine.into(),
        EngineError::NoLegalMove => Error::AlreadyOver,
        EngineError::Failed(_) | EngineError::Unfit(_) | EngineError::BadNet(..) => {
            Error::Engine(cause.to_string())
        }
        EngineError::ShutDown => Error::Unreachable,
    }
}
