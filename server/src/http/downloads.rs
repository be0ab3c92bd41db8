//! PGN going out.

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
use tokio::sync::mpsc;

use super::Services;
use super::error::{Failure, bad_request};
use crate::people::Visitor;
use crate::per_person::Turn;
use crate::shelves::Pipe;
use crate::store::history;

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
    Extension(visitor): Extension<Visitor>,
    Query(query): Query<Vec<(String, String)>>,
) -> Result<Response, Failure> {
    let ids = |wanted: &str| {
        let list = query.iter().find(|(key, _)| key == wanted);
        let ids = list.map(|(_, ids)| ids.split(',').map(str::parse).collect::<Result<_, _>>());
        ids.transpose().map_err(bad_request)
    };
    let selection = match (ids("games")?, ids("except")?.unwrap_or_default()) {
        (Some(ids), _) => Selection::Games(ids),
        (None, except) => {
            Selection::MatchingExcept { filter: Filter::from_pairs(query).into(), except }
        }
    };
    let turn = services.shelves.downloads.wait(visitor.person).await;
    streamed("rookery-games.pgn", turn, move |pipe| async move {
        services.shelves.export(selection, &pipe).await
    })
    .await
}

/// Everything of the caller's: the games that they played here, then each of their collections.
pub async fn own_games(
    State(services): State<Services>,
    Extension(visitor): Extension<Visitor>,
) -> Result<Response, Failure> {
    let person = visitor.person;
    let turn = services.shelves.downloads.wait(person).await;
    streamed("my-rookery-games.pgn", turn, move |pipe| async move {
        for game in services.store.read(move |db| history::begun(db, person)).await? {
            let pgn = services.play.pgn(game).await?.game.to_pgn();
            pipe.send(pgn).await?;
        }
        for Shelf { collection, .. } in services.shelves.collections().await? {
            if collection.owner == Owner::Person(person)
                && collection.kind != CollectionKind::Played
            {
                let filter = Filter { collection: Some(collection.id), ..Filter::default() };
                services.shelves.export(filter.into(), &pipe).await?;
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

/// `name` goes into a header as it is, so it must not come from a user.
pub fn attachment(name: &str, pgn: Body) -> Response {
    let head = [
        (header::CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
        (header::CACHE_CONTROL, "no-store".to_owned()),
    ];
    (head, pgn).into_response()
}
