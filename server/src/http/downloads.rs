//! PGN going out.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use app::library::{Filter, Selection};
use app::{Error, Result};
use axum::body::Body;
use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};

use futures::{StreamExt, stream};
use tokio::runtime::Handle;
use tokio::sync::mpsc;

use super::Services;
use super::error::{Failure, bad_request};

const CHUNK_BYTES: usize = 64 << 10;
/// An export holds a view of the library open, so a reader who stalls is dropped.
const STALLED: Duration = Duration::from_secs(60);

pub async fn played_game(
    State(services): State<Services>,
    Path(game): Path<String>,
) -> Result<Response, Failure> {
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
    let (chunks, mut received) = mpsc::channel(4);
    let pipe = Pipe(chunks.clone());
    tokio::spawn(async move {
        let out = BufWriter::with_capacity(CHUNK_BYTES, pipe);
        if let Err(error) = services.shelves.export(selection, out).await {
            drop(chunks.send(Err(error)).await);
        }
    });
    // A fault before the first byte gets its status. A later one breaks the download visibly.
    let first = received.recv().await.transpose()?;
    let rest = stream::poll_fn(move |context| received.poll_recv(context));
    Ok(attachment("rookery-games.pgn", Body::from_stream(stream::iter(first.map(Ok)).chain(rest))))
}

/// Carries bytes from a blocking thread to a response, at the reader's pace.
struct Pipe(mpsc::Sender<Result<Vec<u8>>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = Handle::current().block_on(self.0.send_timeout(Ok(bytes.to_vec()), STALLED));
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
