//! What the routes that send PGN have in common.

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;

/// The query that names one game.
#[derive(Deserialize)]
pub struct Wanted {
    pub game: String,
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
