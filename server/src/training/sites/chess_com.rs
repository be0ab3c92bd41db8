//! A user's games from chess.com, a month at a time.

use app::training::TrainingFault;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::request::{Asked, Cursor, Page};
use crate::outside;

#[derive(Deserialize)]
struct Archives {
    archives: Vec<String>,
}

#[derive(Deserialize)]
struct Month {
    games: Vec<Game>,
}

#[derive(Deserialize)]
struct Game {
    pgn: Option<String>,
}

/// With its ETag. `None` if it has not changed.
fn get<T: DeserializeOwned>(
    asked: &Asked,
    path: &str,
    etag: Option<&str>,
) -> app::Result<Option<(T, Option<String>)>> {
    let site = outside::address("ROOKERY_CHESS_COM_FROM", "https://api.chess.com");
    let url = format!("{site}/pub/player/{}/games/{path}", asked.name.to_ascii_lowercase());
    let read = |(body, etag)| {
        Ok((serde_json::from_reader(std::io::BufReader::new(body)).or(Err(asked.failed()))?, etag))
    };
    asked.get(&url, "application/json", etag)?.map(read).transpose()
}

/// The months to fetch, as `YYYY/MM` and latest first. The addresses that are listed are never followed.
pub fn months(asked: &Asked, cursor: &Cursor) -> app::Result<Vec<String>> {
    let listed = get::<Archives>(asked, "archives", None)?
        .into_iter()
        .flat_map(|(listed, _)| listed.archives);
    let is_month = |text: &&str| {
        text.bytes()
            .zip(b"0000/00")
            .all(|(byte, &like)| byte == like || like == b'0' && byte.is_ascii_digit())
    };
    let mut months: Vec<_> = listed
        .filter_map(|url| url.get(url.len().checked_sub(7)?..).filter(is_month).map(str::to_owned))
        .collect();
    months.retain(|month| cursor.month.as_ref().is_none_or(|last| month >= last));
    months.sort_unstable_by(|a, b| b.cmp(a));
    months.dedup();
    Ok(months)
}

/// Takes the earliest of the months.
pub fn page(asked: &Asked, cursor: Cursor, months: &mut Vec<String>) -> app::Result<Page> {
    let mut page = Page { games: Vec::new(), cursor, is_last: months.len() <= 1, failure: None };
    if let Some(month) = months.pop() {
        let etag =
            page.cursor.etag.as_deref().filter(|_| page.cursor.month.as_ref() == Some(&month));
        // A month that is listed and not there must not stand in the way of the later ones.
        let is_missing =
            |fault: &app::Error| *fault == TrainingFault::NoSuchUser(asked.site).into();
        if let Some((Month { games }, etag)) = get(asked, &month, etag)
            .or_else(|fault| if is_missing(&fault) { Ok(None) } else { Err(fault) })?
        {
            page.games = games.into_iter().filter_map(|game| game.pgn).collect();
            (page.cursor.month, page.cursor.etag) = (Some(month), etag);
        }
    }
    Ok(page)
}
