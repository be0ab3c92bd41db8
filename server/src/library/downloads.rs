//! PGN going out, a chunk at a time.

use std::sync::Arc;
use std::time::Duration;

use app::library::{CollectionKind, Excerpt, Filter, ListedCollection, Owner, Selection};
use app::{Error, PersonId, Result};
use axum::Extension;
use axum::body::Body;
use axum::extract::{Query, State};
use axum::response::Response;
use futures::{StreamExt, stream};
use tokio::sync::mpsc;

use super::LibraryService;
use crate::people::Visitor;
use crate::per_person::Turn;
use crate::play::{PgnFile, history};
use crate::routes::downloads::attachment;
use crate::routes::error::{Failure, bad_request};

/// A reader who takes nothing for this long is dropped.
const STALLED: Duration = Duration::from_secs(60);

pub async fn library_games(
    State(library): State<Arc<LibraryService>>,
    Extension(visitor): Extension<Visitor>,
    Query(query): Query<Vec<(String, String)>>,
) -> Result<Response, Failure> {
    let games = Excerpt::from_pairs(&query).map_err(bad_request)?;
    let turn = library.downloads.wait(visitor.person).await;
    streamed("rookery-games.pgn", turn, move |pipe| async move {
        library.export(visitor.person, games, &pipe).await
    })
    .await
}

/// Everything of the caller's: the games that they played here, then each of their collections.
pub async fn own_games(
    State(library): State<Arc<LibraryService>>,
    Extension(visitor): Extension<Visitor>,
) -> Result<Response, Failure> {
    let person = visitor.person;
    let turn = library.downloads.wait(person).await;
    streamed("my-rookery-games.pgn", turn, move |pipe| async move {
        for game in library.database.read(move |db| history::begun(db, person)).await? {
            let pgn = PgnFile::load(&library.database, game).await?.game.to_pgn();
            pipe.send(pgn).await?;
        }
        for ListedCollection { collection, .. } in library.listed_collections().await? {
            if collection.owner == Owner::Person(person)
                && collection.kind != CollectionKind::Played
            {
                let filter = Filter { collection: Some(collection.id), ..Filter::default() };
                library.export(person, Selection::from(filter).into(), &pipe).await?;
            }
        }
        Ok(())
    })
    .await
}

async fn streamed<Work: Future<Output = Result<()>> + Send + 'static>(
    name: &str,
    turn: Turn,
    write: impl FnOnce(Pipe) -> Work,
) -> Result<Response, Failure> {
    let (chunks, mut received) = mpsc::channel(1);
    let work = write(Pipe(chunks.clone()));
    tokio::spawn(async move {
        let _turn = turn;
        if let Err(error) = work.await {
            drop(chunks.send(Err(error)).await);
        }
    });
    // A fault before the first byte gets its status. A later one breaks the download visibly.
    let first = received.recv().await.transpose()?;
    let rest = stream::poll_fn(move |context| received.poll_recv(context));
    Ok(attachment(name, Body::from_stream(stream::iter(first.map(Ok)).chain(rest))))
}

impl LibraryService {
    /// Waiting for the reader takes no turn, so a slow one holds up nobody else.
    async fn export(&self, reader: PersonId, games: Excerpt, out: &Pipe) -> Result<()> {
        let is_slow = games.selection.reads_games();
        let mut export =
            self.search(reader, is_slow, move |library| library.begin_export(&games)).await?;
        loop {
            let read = self.exports.run(move |library| Ok((export.next_chunk(library)?, export)));
            let (Some(text), rest) = read.await? else { return Ok(()) };
            out.send(text).await?;
            export = rest;
        }
    }
}

/// Carries text to a response, at the reader's pace.
struct Pipe(mpsc::Sender<Result<String>>);

impl Pipe {
    async fn send(&self, text: String) -> Result<()> {
        self.0.send_timeout(Ok(text), STALLED).await.map_err(|_| Error::Unreachable)
    }
}
