//! A user's games from lichess, oldest first, as lines of JSON.

use std::io::{BufRead, BufReader};

use serde::Deserialize;

use super::request::{Asked, Cursor, Page};
use crate::outside;

/// lichess sends strangers about twenty games a second.
const PER_PAGE: usize = 300;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Game {
    created_at: i64,
    #[serde(default)]
    status: String,
    #[serde(default)]
    pgn: String,
}

/// lichess chooses games by when they began, so the next fetch goes back to one that is still being played.
pub fn page(asked: &Asked, mut cursor: Cursor) -> app::Result<Page> {
    let (site, since) = (
        outside::address("ROOKERY_LICHESS_FROM", "https://lichess.org"),
        cursor.since.map(|since| format!("&since={since}")).unwrap_or_default(),
    );
    let url = format!(
        "{site}/api/games/user/{}?sort=dateAsc&max={PER_PAGE}&ongoing=true&pgnInJson=true&clocks=true{since}",
        asked.name
    );
    let (body, mut games, mut lines, mut failure) =
        (asked.get(&url, "application/x-ndjson", None)?, Vec::new(), 0, None);
    for line in body
        .into_iter()
        .flat_map(|(body, _)| BufReader::new(body).lines())
        .filter(|line| !line.as_ref().is_ok_and(|line| line.trim().is_empty()))
    {
        let Some(game) = line.ok().and_then(|line| serde_json::from_str::<Game>(&line).ok()) else {
            failure = Some(asked.failed());
            break;
        };
        (lines, cursor.since) = (lines + 1, Some(game.created_at.saturating_add(1)));
        match game.status.as_str() {
            "created" | "started" => _ = cursor.unfinished.get_or_insert(game.created_at),
            "aborted" | "noStart" => {}
            _ => games.push(game.pgn),
        }
    }
    let is_last = lines < PER_PAGE && failure.is_none();
    if is_last {
        cursor.since = cursor.unfinished.take().or(cursor.since);
    }
    Ok(Page { games, cursor, is_last, failure })
}
