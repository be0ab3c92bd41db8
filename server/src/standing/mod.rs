//! Ratings, profiles and leaderboards.

mod computer;
mod glicko;
mod profile;
mod ratings;

use app::people::AccountFault;
use app::services::StandingService;
use app::standing::{LEADERBOARD_PATH, Leaderboard, Profile};
use app::{PersonId, Result};
use async_trait::async_trait;
use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use library::sqlite::OpenError;

pub use ratings::{forget, rating, settle};

use crate::http::Routes;
use crate::http::error::Failure;
use crate::services::{Parts, Services};
use crate::store::Store;
use crate::time;

pub struct Standing {
    /// With its own reader, because these queries go through many games.
    store: Store,
}

impl Standing {
    pub fn open(parts: &Parts) -> Result<Self, OpenError> {
        parts.store.with_own_reader(&parts.data.database()).map(|store| Self { store })
    }
}

#[async_trait]
impl StandingService for Standing {
    async fn leaderboard(&self) -> Result<Leaderboard> {
        let read = self.store.read(|db| {
            let club = ratings::rankings(db, time::timestamp())?;
            Ok(Leaderboard { club, computer: computer::ranking(db)? })
        });
        read.await
    }

    async fn profile(&self, caller: PersonId, person: PersonId) -> Result<Profile> {
        let read = self.store.read(move |db| profile::load(db, caller, person, time::timestamp()));
        Ok(read.await?.ok_or(AccountFault::NoSuchPerson)?)
    }
}

pub fn routes() -> Routes {
    vec![(LEADERBOARD_PATH, get(leaderboard))]
}

async fn leaderboard(State(services): State<Services>) -> Result<impl IntoResponse, Failure> {
    Ok(([(header::CACHE_CONTROL, "no-store")], Json(services.standing.leaderboard().await?)))
}
