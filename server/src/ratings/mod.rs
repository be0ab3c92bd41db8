//! Ratings, profiles and leaderboards.

mod computer;
mod ledger;
mod profile;
mod replay;

use std::sync::Arc;

use app::calls::Access;
use app::calls::ratings::{GetLeaderboard, GetProfile};
use app::club::ClubFault;
use app::people::AccountFault;
use app::play::RatingChange;
use app::ratings::{LEADERBOARD_PATH, Leaderboard, Profile};
use app::{PersonId, Result};
use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use rusqlite::Connection;
use sqlite::OpenError;

pub use ledger::{forget, rating};
pub use replay::merge;

use crate::database::{Abort, Database};
use crate::play::setup::Begun;
use crate::play::{Ended, GameListener};
use crate::resources::Resources;
use crate::routes::Routes;
use crate::routes::error::Failure;
use crate::time;

pub struct Ratings {
    /// With its own reader, because these queries go through many games.
    database: Database,
}

pub fn routes() -> Routes<Ratings> {
    // A screen on the club's wall that polls the leaderboard should not make a guest each time.
    Routes::new().call(Ratings::leaderboard).call(Ratings::profile).stream(
        LEADERBOARD_PATH,
        Access::Reader,
        get(wall_screen),
    )
}

impl Ratings {
    pub fn open(resources: &Resources) -> Result<Self, OpenError> {
        Ok(Self { database: resources.database.with_own_reader(&resources.data.database())? })
    }

    async fn leaderboard(self: Arc<Self>, _: PersonId, _: GetLeaderboard) -> Result<Leaderboard> {
        self.database.read(leaderboard).await
    }

    async fn profile(
        self: Arc<Self>,
        caller: PersonId,
        GetProfile { person }: GetProfile,
    ) -> Result<Profile> {
        let read =
            self.database.read(move |db| profile::load(db, caller, person, time::timestamp()));
        Ok(read.await?.ok_or(AccountFault::NoSuchPerson)?)
    }
}

impl GameListener for Ratings {
    /// Notes each person's rating as it is at the start.
    fn starting(&self, db: &Connection, Begun { info, .. }: &mut Begun) -> Result<(), Abort> {
        let people: Vec<_> = info
            .seats()
            .map(|(_, player)| player.person().filter(|_| info.is_between_people()))
            .collect();
        let clock = info.rated_clock();
        for (stats, person) in info.seat_stats.iter_mut().zip(people) {
            let rating = person.map(|person| rating(db, person, info.variant, clock));
            stats.rating = rating.transpose()?.flatten();
            if info.rated && stats.rating.is_none() {
                return Err(ClubFault::NeedsAccount.into());
            }
        }
        Ok(())
    }

    fn ending(&self, db: &Connection, game: &mut Ended) -> rusqlite::Result<()> {
        if game.info.rated && game.is_corrected {
            game.rating_changes = replay::correct(db, game.info)?;
        } else if game.info.rated && game.was_played {
            let changes = ledger::settle(db, game.info, game.ending, game.at)?.into_iter();
            game.rating_changes =
                changes.map(|(seat, points)| RatingChange { seat, points }).collect();
        }
        Ok(())
    }
}

fn leaderboard(db: &Connection) -> rusqlite::Result<Leaderboard> {
    Ok(Leaderboard {
        club: ledger::rankings(db, time::timestamp())?,
        computer: computer::ranking(db)?,
    })
}

async fn wall_screen(State(ratings): State<Arc<Ratings>>) -> Result<impl IntoResponse, Failure> {
    Ok(([(header::CACHE_CONTROL, "no-store")], Json(ratings.database.read(leaderboard).await?)))
}
