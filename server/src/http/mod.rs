//! The HTTP surface: routes, and the checks that every request passes first.

mod assets;
mod calls;
mod downloads;
mod error;
mod guard;
mod session;
mod socket;
mod uploads;

use std::sync::Arc;

use axum::routing::{get, post};
use axum::{Router, middleware};

pub use guard::KnownHosts;

use crate::play::Play;
use crate::shelves::Shelves;
use crate::store::Store;

#[derive(Clone)]
pub struct Services {
    pub club_id: Arc<str>,
    pub store: Store,
    pub play: Arc<Play>,
    pub shelves: Arc<Shelves>,
}

pub fn router(services: Services, hosts: KnownHosts) -> Router {
    let calls = leptos::server_fn::axum::server_fn_paths()
        .fold(Router::new(), |router, (path, _)| router.route(path, post(calls::handle)));
    let identified = calls
        .route(app::socket::PATH, get(socket::upgrade))
        .route(app::library::IMPORT_PATH, post(uploads::import))
        .route_layer(middleware::from_fn_with_state(services.clone(), session::identify));
    identified
        .route("/healthz", get(async || "ok\n"))
        .route("/api/play/pgn/{game}", get(downloads::played_game))
        .route(app::library::EXPORT_PATH, get(downloads::library_games))
        .fallback(assets::serve)
        .layer(middleware::from_fn_with_state(Arc::new(hosts), guard::guard))
        .with_state(services)
}
