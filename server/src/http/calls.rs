//! Mounts the server functions.

use std::sync::Arc;

use app::Error;
use app::calls::analysis::Save;
use app::services::{
    AnalysisService, ClubService, LibraryService, PeopleService, PlayService, ReviewService,
    StandingService,
};
use axum::Extension;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use leptos::prelude::provide_context;
use leptos::server_fn::ServerFn;

use super::Services;
use super::error::{Failure, bad_request};
use crate::people::Browser;

/// Files go through their own streaming route, so an ordinary call never comes near this.
const MAX_BODY: usize = 256 * 1024;

pub async fn handle(
    State(services): State<Services>,
    Extension(browser): Extension<Browser>,
    request: Request,
) -> Result<Response, Failure> {
    let (mut head, body) = request.into_parts();
    // One call carries a whole annotated game, whose quotes and line ends JSON writes as two bytes.
    let limit = if head.uri.path() == Save::PATH {
        2 * rules::pgn::MAX_GAME_BYTES + MAX_BODY
    } else {
        MAX_BODY
    };
    let body = to_bytes(body, limit).await.map_err(|_| Error::TooLarge { limit: limit as u64 })?;
    let body = if body.is_empty() { Body::from("{}") } else { body.into() };
    // Leptos answers a request that accepts HTML with a redirect, as if it came from a form.
    head.headers.remove(header::ACCEPT);
    let provide = move || {
        // Only the calls that sign in or up get this far with no person, and they ask for none.
        if let Ok(visitor) = browser.visitor() {
            provide_context(visitor.person);
        }
        provide_context::<Arc<dyn PeopleService>>(Arc::new(browser.clone()));
        provide_context::<Arc<dyn PlayService>>(services.play.clone());
        provide_context::<Arc<dyn LibraryService>>(services.shelves.clone());
        provide_context::<Arc<dyn AnalysisService>>(services.analyst.clone());
        provide_context::<Arc<dyn ClubService>>(services.club.clone());
        provide_context::<Arc<dyn ReviewService>>(services.reviews.clone());
        provide_context::<Arc<dyn StandingService>>(services.standing.clone());
    };
    let call =
        leptos_axum::handle_server_fns_with_context(provide, Request::from_parts(head, body));
    let response = call.await.into_response();
    if response.status().is_success() {
        return Ok(response);
    }
    // Leptos sends every error as a 500. Reading it back keeps the statuses in one mapping.
    let encoded = to_bytes(response.into_body(), usize::MAX).await.map_err(bad_request)?;
    Err(serde_json::from_slice(&encoded).unwrap_or_else(bad_request).into())
}
