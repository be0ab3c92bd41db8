//! The HTTP surface: routes, and the checks that every request passes first.

mod assets;
mod calls;
pub mod downloads;
pub mod error;
pub mod feed;
mod guard;
mod session;
mod socket;
mod uploads;
mod wire;

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::routing::{MethodRouter, get, post};
use axum::{Router, middleware};

pub use guard::KnownHosts;

use crate::services::Services;
use crate::{analysis, reviews, standing};

pub type Routes = Vec<(&'static str, MethodRouter<Services>)>;

/// Everything under `/api`. [`session::identify`] says what each handler is told of its caller.
fn api() -> Routes {
    // Each call's body has a limit of its own.
    let calls = leptos::server_fn::axum::server_fn_paths()
        .map(|(path, _)| (path, post(calls::handle).layer(DefaultBodyLimit::disable())));
    let streams = [
        (app::socket::PATH, get(socket::upgrade)),
        (app::library::IMPORT_PATH, post(uploads::import)),
        (app::library::EXPORT_PATH, get(downloads::library_games)),
        (app::people::EXPORT_PATH, get(downloads::own_games)),
        (app::play::PGN_PATH, get(downloads::played_game)),
    ];
    let areas = [analysis::routes(), reviews::routes(), standing::routes()];
    calls.chain(streams).chain(areas.into_iter().flatten()).collect()
}

/// The path of every call, stream and socket.
pub fn api_paths() -> Vec<&'static str> {
    api().into_iter().map(|(path, _)| path).collect()
}

pub fn router(services: Services, hosts: KnownHosts) -> Router {
    api()
        .into_iter()
        .fold(Router::new(), |router, (path, handler)| router.route(path, handler))
        .route_layer(middleware::from_fn_with_state(services.clone(), session::identify))
        .route("/healthz", get(async || "ok\n"))
        .fallback(assets::serve)
        .layer(middleware::from_fn_with_state(Arc::new(hosts), guard::guard))
        .with_state(services)
}
