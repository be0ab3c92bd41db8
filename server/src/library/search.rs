//! The feed of a search that takes a while.

use std::sync::Arc;

use app::library::{Filter, Page};
use app::{PersonId, Result};
use axum::Extension;
use axum::extract::State;
use axum::extract::ws::WebSocketUpgrade;
use axum::response::Response;
use futures::{Stream, StreamExt, stream};
use tokio::sync::mpsc;

use super::LibraryService;
use crate::people::Visitor;
use crate::sockets::feed;

pub async fn follow(
    State(library): State<Arc<LibraryService>>,
    Extension(visitor): Extension<Visitor>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let caller = visitor.person;
    feed::serve(upgrade, visitor, move |filter| pages(Arc::clone(&library), caller, filter).boxed())
}

/// The page as it fills, and then whole. Dropping the stream stops the search.
fn pages(
    library: Arc<LibraryService>,
    caller: PersonId,
    filter: Filter,
) -> impl Stream<Item = Result<Page>> {
    let (sender, mut received) = mpsc::channel(1);
    tokio::spawn(async move {
        let partial = sender.clone();
        let search = library.search(caller, filter.reads_games(), move |library| {
            library.page_in_steps(&filter, |page| {
                // A reader who is behind misses a step.
                partial.try_send(Ok(page.clone())).is_ok() || !partial.is_closed()
            })
        });
        tokio::select! {
            () = sender.closed() => {}
            whole = search => drop(sender.send(whole).await),
        }
    });
    stream::poll_fn(move |context| received.poll_recv(context))
}
