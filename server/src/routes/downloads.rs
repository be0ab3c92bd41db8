//! What the routes that send a file have in common.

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
    text_file(name, "application/x-chess-pgn", pgn)
}

pub fn text_file(name: &str, kind: &str, text: Body) -> Response {
    let head = [
        (header::CONTENT_TYPE, format!("{kind}; charset=utf-8")),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
        (header::CACHE_CONTROL, "no-store".to_owned()),
    ];
    (head, text).into_response()
}
