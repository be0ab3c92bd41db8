//! The feed of a review, and its download.

use std::sync::Arc;

use app::Result;
use app::calls::Access;
use app::review::{FEED_PATH, GameRef, PGN_PATH, ReviewState};
use axum::Extension;
use axum::extract::rejection::QueryRejection;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::{Query, State};
use axum::response::Response;
use axum::routing::get;
use futures::{Stream, StreamExt, stream};

use super::Reviews;
use crate::people::Visitor;
use crate::routes::Routes;
use crate::routes::downloads::{Wanted, attachment};
use crate::routes::error::{Failure, bad_request};
use crate::sockets::feed;

pub fn routes() -> Routes<Reviews> {
    super::calls::calls().stream(FEED_PATH, Access::Visitor, get(follow)).stream(
        PGN_PATH,
        Access::Visitor,
        get(download),
    )
}

async fn follow(
    State(reviews): State<Arc<Reviews>>,
    Extension(visitor): Extension<Visitor>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let viewer = visitor.person;
    feed::serve(upgrade, visitor, move |game| {
        let reviews = Arc::clone(&reviews);
        stream::once(states(reviews, viewer, game)).flatten().boxed()
    })
}

/// The state now and after each change, until the review is stored. One of an older method comes
/// first as it is, and then as it is made again.
async fn states(
    reviews: Arc<Reviews>,
    viewer: app::PersonId,
    game: GameRef,
) -> impl Stream<Item = Result<ReviewState>> {
    let opened = async {
        let loaded = reviews.load(game).await?;
        reviews.renew(&loaded).await.map(|outdated| (loaded, outdated))
    };
    let (game, outdated) = match opened.await {
        Ok(opened) => opened,
        Err(error) => return stream::iter([Err(error)]).left_stream(),
    };
    let mut live = reviews.queue.audience.join(game.key);
    live.mark_changed();
    reviews.queue.wake(&[]);
    let states = stream::unfold(Some((reviews, game, live)), move |watching| async move {
        let (reviews, game, mut live) = watching?;
        live.changed().await.ok()?;
        let shown = live.borrow_and_update().clone();
        let state = reviews.state_of(viewer, &game, Some(shown)).await;
        let goes_on = !matches!(state, Ok(ReviewState::Done(_)));
        Some((state, goes_on.then_some((reviews, game, live))))
    });
    stream::iter(outdated.map(|review| Ok(ReviewState::Done(review)))).chain(states).right_stream()
}

async fn download(
    State(reviews): State<Arc<Reviews>>,
    Extension(visitor): Extension<Visitor>,
    wanted: Result<Query<Wanted>, QueryRejection>,
) -> Result<Response, Failure> {
    let game: GameRef = wanted.map_err(bad_request)?.game.parse()?;
    let annotated = reviews.annotated(visitor.person, game).await?;
    Ok(attachment(&format!("rookery-review-{game}.pgn"), annotated.to_pgn().into()))
}
