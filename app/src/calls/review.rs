//! Reviews, insights and training.

use super::Api;
use leptos::server;
use rules::UciMove;

use crate::Error;
use crate::library::Selection;
use crate::review::{
    Answered, Attempt, Findings, Focus, GameRef, Insights, QueueProgress, Queued, ReviewState,
    Slice, Training, Trial,
};
#[cfg(feature = "ssr")]
use crate::{calls::service, services::ReviewService};

#[server(name = GetReviewState, endpoint = "review/state", protocol = Api)]
pub async fn state(game: GameRef) -> Result<ReviewState, Error> {
    let (reviews, caller) = service::<dyn ReviewService>();
    reviews.state(caller, game).await
}

#[server(name = RequestReview, endpoint = "review/request", protocol = Api)]
pub async fn request(game: GameRef) -> Result<(), Error> {
    let (reviews, caller) = service::<dyn ReviewService>();
    reviews.request(caller, game).await
}

#[server(endpoint = "review/request-many", protocol = Api)]
pub async fn request_many(selection: Selection) -> Result<Queued, Error> {
    let (reviews, caller) = service::<dyn ReviewService>();
    reviews.request_many(caller, selection).await
}

#[server(endpoint = "review/request-missing", protocol = Api)]
pub async fn request_missing(focus: Option<Focus>) -> Result<Queued, Error> {
    let (reviews, caller) = service::<dyn ReviewService>();
    reviews.request_missing(caller, focus).await
}

#[server(name = GetProgress, endpoint = "review/progress", protocol = Api)]
pub async fn progress() -> Result<QueueProgress, Error> {
    let (reviews, caller) = service::<dyn ReviewService>();
    reviews.progress(caller).await
}

#[server(name = CancelReview, endpoint = "review/cancel", protocol = Api)]
pub async fn cancel(game: Option<GameRef>) -> Result<(), Error> {
    let (reviews, caller) = service::<dyn ReviewService>();
    reviews.cancel(caller, game).await
}

#[server(endpoint = "review/retry", protocol = Api)]
pub async fn retry(game: GameRef, ply: usize, uci: UciMove) -> Result<Trial, Error> {
    let (reviews, caller) = service::<dyn ReviewService>();
    reviews.retry(caller, game, ply, uci).await
}

#[server(name = GetInsights, endpoint = "insights/summary", protocol = Api)]
pub async fn insights(focus: Focus) -> Result<Insights, Error> {
    let (reviews, caller) = service::<dyn ReviewService>();
    reviews.insights(caller, focus).await
}

#[server(name = GetFindings, endpoint = "insights/findings", protocol = Api)]
pub async fn findings(focus: Focus, slice: Slice, page: u32) -> Result<Findings, Error> {
    let (reviews, caller) = service::<dyn ReviewService>();
    reviews.findings(caller, focus, slice, page).await
}

#[server(name = GetTraining, endpoint = "training/next", protocol = Api)]
pub async fn training() -> Result<Training, Error> {
    let (reviews, caller) = service::<dyn ReviewService>();
    reviews.training(caller).await
}

#[server(name = AnswerPuzzle, endpoint = "training/answer", protocol = Api)]
pub async fn answer(game: GameRef, ply: usize, attempt: Attempt) -> Result<Answered, Error> {
    let (reviews, caller) = service::<dyn ReviewService>();
    reviews.answer(caller, game, ply, attempt).await
}

#[server(endpoint = "training/set-alias", protocol = Api)]
pub async fn set_alias(name: String, adopted: bool) -> Result<(), Error> {
    let (reviews, caller) = service::<dyn ReviewService>();
    reviews.set_alias(caller, name, adopted).await
}
