use app::Error;
use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

/// An [`Error`] as a response: its status, and JSON with `error`, `detail` and an English `message`.
pub struct Failure(Error);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        #[derive(Serialize)]
        struct Body {
            #[serde(flatten)]
            error: Error,
            message: String,
        }
        let status =
            StatusCode::from_u16(self.0.http_status()).expect("every error has a real status");
        let wait = match self.0 {
            Error::TooFast { wait_seconds } => Some([(header::RETRY_AFTER, wait_seconds)]),
            _ => None,
        };
        (status, wait, Json(Body { message: self.0.to_string(), error: self.0 })).into_response()
    }
}

pub fn bad_request(cause: impl std::fmt::Display) -> Error {
    Error::BadRequest(cause.to_string())
}
