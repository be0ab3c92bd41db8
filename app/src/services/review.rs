use async_trait::async_trait;
use rules::UciMove;

use crate::library::Selection;
use crate::review::{
    Answered, Attempt, Findings, Focus, GameRef, Insights, QueueProgress, Queued, ReviewState,
    Slice, Training, Trial,
};
use crate::{PersonId, Result};

/// A `ply` of 1 is a game's first move.
#[async_trait]
pub trait ReviewService: Send + Sync {
    async fn state(&self, caller: PersonId, game: GameRef) -> Result<ReviewState>;
    /// Returns once the request is durably queued. A game that has a review keeps it.
    async fn request(&self, caller: PersonId, game: GameRef) -> Result<()>;
    async fn request_many(&self, caller: PersonId, games: Selection) -> Result<Queued>;
    async fn progress(&self, caller: PersonId) -> Result<QueueProgress>;
    /// Withdraws the caller's request for one game, or all their requests. A review that someone
    /// else has asked for too goes on.
    async fn cancel(&self, caller: PersonId, game: Option<GameRef>) -> Result<()>;
    /// Judges a move in place of an inaccuracy, a mistake or a blunder.
    async fn retry(
        &self,
        caller: PersonId,
        game: GameRef,
        ply: usize,
        uci: UciMove,
    ) -> Result<Trial>;

    async fn insights(&self, caller: PersonId, focus: Focus) -> Result<Insights>;
    async fn findings(
        &self,
        caller: PersonId,
        focus: Focus,
        slice: Slice,
        page: u32,
    ) -> Result<Findings>;
    /// Queues the games in `focus` that lack a review, or with `None` those that the caller trains on.
    async fn request_missing(&self, caller: PersonId, focus: Option<Focus>) -> Result<Queued>;

    async fn training(&self, caller: PersonId) -> Result<Training>;
    /// Judges an attempt at a puzzle, and schedules the puzzle by it if it was new or due.
    async fn answer(
        &self,
        caller: PersonId,
        game: GameRef,
        ply: usize,
        attempt: Attempt,
    ) -> Result<Answered>;
    async fn set_alias(&self, caller: PersonId, name: String, adopted: bool) -> Result<()>;
}
