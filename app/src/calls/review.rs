use rules::{UciMove, Variant};

use crate::analysis::Findability;
use crate::library::Selection;
use crate::review::{Accuracy, Focus, GameRef, QueueProgress, Queued, ReviewState, Trial};

calls! {
    GetReviewState at "review/state", for Visitor:
    fn state(game: GameRef) -> ReviewState;

    /// One for each game, which is `None` if it has no review or only one side moved.
    GetAccuracies at "review/accuracies", for Visitor:
    fn accuracies(games: Vec<GameRef>) -> Vec<Option<Accuracy>>;

    /// For each error of a reviewed game. Without the Maia nets there is none.
    GetFindability at "review/findability", for Visitor:
    fn findability(game: GameRef) -> Vec<Findability>;

    /// Answers once the request is durably queued. A game that has a review keeps it.
    RequestReview at "review/request", for Visitor:
    fn request(game: GameRef) -> ();

    RequestMany at "review/request-many", for Visitor:
    fn request_many(selection: Selection) -> Queued;

    /// Queues the games in `focus` that lack a review, or with `None` those that the caller trains on.
    RequestMissing at "review/request-missing", for Visitor:
    fn request_missing(focus: Option<Focus>) -> Queued;

    GetProgress at "review/progress", for Visitor:
    fn progress() -> QueueProgress;

    /// Withdraws the caller's request for one game, or all their requests. A review that someone
    /// else has asked for too goes on.
    CancelReview at "review/cancel", for Visitor:
    fn cancel(game: Option<GameRef>) -> ();

    /// Judges a guess against the move that was played, or that solves the position.
    Compare at "review/compare", for Visitor:
    fn compare(fen: String, variant: Variant, guess: UciMove, expected: UciMove) -> Trial;

    /// Judges a move in place of an inaccuracy, a mistake or a blunder. A game's first `ply` is 1.
    Retry at "review/retry", for Visitor:
    fn retry(game: GameRef, ply: usize, uci: UciMove) -> Trial;
}
