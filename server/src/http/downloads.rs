//! PGN going out.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use app::library::{CollectionKind, Filter, Owner, Selection, Shelf};
use app::services::LibraryService;
use app::{Error, Result};
use axum::Extension;
use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures::{StreamExt, stream};
use serde::Deserialize;
use tokio::runtime::Handle;
use tokio::sync::mpsc;

use super::Services;
use super::error::{Failure, bad_request};
use crate::people::Visitor;
use crate::store::history;

const CHUNK_BYTES: usize = 64 << 10;
/// An export holds a view of the library open, so a reader who stalls is dropped.
const STALLED: Duration = Duration::from_secs(60);

/// The query that names one game.
#[derive(Deserialize)]
pub struct Wanted {
    pub game: String,
}

pub async fn played_game(
    State(services): State<Services>,
    wanted: Result<Query<Wanted>, QueryRejection>,
) -> Result<Response, Failure> {
    let Query(Wanted { game }) = wanted.map_err(bad_request)?;
    let file = services.play.pgn(game.parse().map_err(|_| Error::NoSuchGame)?).await?;
    Ok(attachment(&file.name, file.game.to_pgn().into()))
}

pub async fn library_games(
    State(services): State<Services>,
    Query(query): Query<Vec<(String, String)>>,
) -> Result<Response, Failure> {
    let selection = match query.iter().find(|(key, _)| key == "games") {
        Some((_, ids)) => Selection::Games(
            ids.split(',').map(str::parse).collect::<Result<_, _>>().map_err(bad_request)?,
        ),
        None => Filter::from_pairs(query).into(),
    };
    streamed("rookery-games.pgn", move |pipe| async move {
        services.shelves.export(selection, pipe.buffered()).await
    })
    .await
}

/// Everything of the caller's: the games that they played here, then each of their collections.
pub async fn own_games(
    State(services): State<Services>,
    Extension(visitor): Extension<Visitor>,
) -> Result<Response, Failure> {
    let person = visitor.person;
    streamed("my-rookery-games.pgn", move |pipe| async move {
        for game in services.store.read(move |db| history::begun(db, person)).await? {
            let pgn = services.play.pgn(game).await?.game.to_pgn();
            pipe.send(pgn.into()).await?;
        }
        for Shelf { collection, .. } in services.shelves.collections().await? {
            if collection.owner == Owner::Person(person)
                && collection.kind != CollectionKind::Played
            {
                let filter = Filter { collection: Some(collection.id), ..Filter::default() };
                services.shelves.export(filter.into(), pipe.buffered()).await?;
            }
        }
        Ok(())
    })
    .await
}

async fn streamed<Work: Future<Output = Result<()>> + Send + 'static>(
    name: &str,
    write: impl FnOnce(Pipe) -> Work,
) -> Result<Response, Failure> {
    let (chunks, mut received) = mpsc::channel(4);
    let work = write(Pipe(chunks.clone()));
    tokio::spawn(async move {
        if let Err(error) = work.await {
            drop(chunks.send(Err(error)).await);
        }
    });
    // A fault before the first byte gets its status. A later one breaks the download visibly.
    let first = received.recv().await.transpose()?;
    let rest = stream::poll_fn(move |context| received.poll_recv(context));
    Ok(attachment(name, Body::from_stream(stream::iter(first.map(Ok)).chain(rest))))
}

/// Carries bytes to a response, at the reader's pace.
struct Pipe(mpsc::Sender<Result<Vec<u8>>>);

impl Pipe {
    async fn send(&self, bytes: Vec<u8>) -> Result<()> {
        self.0.send_timeout(Ok(bytes), STALLED).await.map_err(|_| Error::Unreachable)
    }

    /// For a blocking thread to write to.
    fn buffered(&self) -> BufWriter<Self> {
        BufWriter::with_capacity(CHUNK_BYTES, Self(self.0.clone()))
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = Handle::current().block_on(self.send(bytes.to_vec()));
        sent.map(|()| bytes.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// `name` goes into a header as it is, so it must not come from a user.
pub fn attachment(name: &str, pgn: Body) -> Response {
    let head = [
        (header::CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
        (header::CACHE_CONTROL, "no-store".to_owned()),
    ];
    (head, pgn).into_response()
}
