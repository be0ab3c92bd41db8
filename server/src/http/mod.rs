//! The HTTP surface: every feature's routes, and the checks that a request passes first.

mod assets;
mod guard;
mod session;

use std::sync::Arc;

use app::calls::Access;
use axum::routing::{MethodRouter, get};
use axum::{Router, middleware};

pub use guard::ServerNames;

use crate::features::Features;
use crate::routes::{Route, Routes};
use crate::{
    add_ons, analysis, club, insights, library, organiser, people, play, ratings, reviews,
    tournaments, training, wall,
};

/// A route that waits to be given its feature.
struct Unmounted {
    path: &'static str,
    access: Access,
    handler: Box<dyn FnOnce(&Features) -> Mounted>,
}

type Mounted = MethodRouter<Arc<Features>>;

/// Everything under `/api`.
fn api() -> impl Iterator<Item = Unmounted> {
    let features = [
        served_by(|all| &all.add_ons, add_ons::routes()),
        served_by(|all| &all.analyst, analysis::routes()),
        served_by(|all| &all.club, club::routes()),
        served_by(|all| &all.insights, insights::routes()),
        served_by(|all| &all.library, library::routes()),
        served_by(|all| &all.organisers, organiser::routes()),
        served_by(|all| &all.wall, wall::routes()),
        served_by(|all| &all.people, people::routes()),
        served_by(|all| &all.play, play::routes()),
        served_by(|all| &all.ratings, ratings::routes()),
        served_by(|all| &all.reviews, reviews::routes()),
        served_by(|all| &all.tournaments, tournaments::routes()),
        served_by(|all| &all.trainer, training::routes()),
    ];
    features.into_iter().flatten()
}

fn served_by<Feature: Send + Sync + 'static>(
    feature: fn(&Features) -> &Arc<Feature>,
    Routes(routes): Routes<Feature>,
) -> Vec<Unmounted> {
    let unmounted = |Route { path, access, handler }: Route<Feature>| Unmounted {
        path,
        access,
        handler: Box::new(move |all| handler.with_state(Arc::clone(feature(all)))),
    };
    routes.into_iter().map(unmounted).collect()
}

/// The path of every call, stream and socket.
pub fn api_paths() -> Vec<&'static str> {
    api().map(|route| route.path).collect()
}

pub fn router(features: Arc<Features>, names: ServerNames) -> Router {
    let mount = |router: Router<_>, Unmounted { path, access, handler }| {
        let identify =
            middleware::from_fn_with_state((Arc::clone(&features), access), session::identify);
        router.route(path, handler(&features).layer(identify))
    };
    api()
        .fold(Router::new(), mount)
        .route("/healthz", get(async || "ok\n"))
        .fallback(assets::serve)
        .layer(middleware::from_fn_with_state(Arc::new(names), guard::guard))
        .with_state(features)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_declared_call_has_a_handler() {
        let served = super::api_paths();
        let (handled, orphans): (Vec<_>, Vec<_>) = leptos::server_fn::axum::server_fn_paths()
            .map(|(path, _)| path)
            .partition(|path| served.contains(path));
        assert!(!handled.is_empty());
        assert_eq!(orphans, [""; 0]);
    }
}
