//! Runs a server function.

use std::sync::Arc;

use app::Error;
use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::header;
use axum::response::{IntoResponse, Response};

use super::error::{Failure, bad_request};

pub async fn serve(
    request: Request,
    max_body: usize,
    provide_handler: Arc<dyn Fn() + Send + Sync>,
) -> Result<Response, Failure> {
    let (mut head, body) = request.into_parts();
    let too_large = |_| Error::TooLarge { limit: max_body as u64 };
    let body = to_bytes(body, max_body).await.map_err(too_large)?;
    let body = if body.is_empty() { Body::from("{}") } else { body.into() };
    // Leptos answers a request that accepts HTML with a redirect, as if it came from a form.
    head.headers.remove(header::ACCEPT);
    let request = Request::from_parts(head, body);
    let call = leptos_axum::handle_server_fns_with_context(move || provide_handler(), request);
    let response = call.await.into_response();
    if response.status().is_success() {
        return Ok(response);
    }
    // Leptos sends every error as a 500. Reading it back keeps the statuses in one mapping.
    let encoded = to_bytes(response.into_body(), usize::MAX).await.map_err(bad_request)?;
    Err(serde_json::from_slice(&encoded).unwrap_or_else(bad_request).into())
}
