//! Takes what happens to a person to every feature that keeps something of theirs.

use std::sync::Arc;

use app::library::ImportStage;
use app::{PersonId, Result};
use futures::FutureExt;
use futures::future::{BoxFuture, join};

use crate::archive::Archive;
use crate::club::Club;
use crate::database::{blocking, failure};
use crate::library::LibraryService;
use crate::people::PeopleListener;
use crate::people::departures::{self, Handover};
use crate::play::{games, records};
use crate::ratings;
use crate::resources::Resources;
use crate::reviews::Reviews;
use crate::tournaments::Tournaments;
use crate::training::Trainer;

pub struct Belongings {
    pub resources: Resources,
    pub archive: Arc<Archive>,
    pub club: Arc<Club>,
    pub library: Arc<LibraryService>,
    pub reviews: Arc<Reviews>,
    pub tournaments: Arc<Tournaments>,
    pub trainer: Arc<Trainer>,
}

impl PeopleListener for Belongings {
    fn renamed(&self, person: PersonId) -> BoxFuture<'_, ()> {
        self.archive.wake();
        join(self.club.person_changed(person), self.tournaments.person_changed(person))
            .map(drop)
            .boxed()
    }

    fn hand_over(&self, handover: Handover) -> BoxFuture<'_, Result<()>> {
        self.pass_on(handover).boxed()
    }
}

impl Belongings {
    /// Stays owed while anything can still reach the library in the leaver's name.
    async fn pass_on(&self, handover: Handover) -> Result<()> {
        let (Handover { from, heir }, database) = (handover, &self.resources.database);
        self.club.hand_over(from, heir).await?;
        self.tournaments.hand_over(from, heir).await?;
        if self.library.imports.of(from).iter().any(|import| import.stage != ImportStage::Ended)
            || self.trainer.is_fetching_for(from)
        {
            return Ok(());
        }
        let is_archiving = database.read(move |db| games::any_to_follow_up(db, from, heir)).await?;
        let library = self.resources.library.clone();
        blocking(move || library.hand_over(from, heir).map_err(failure)).await?;
        self.reviews.hand_over(from, heir).await?;
        self.trainer.hand_over(from, heir).await?;
        if is_archiving {
            return Ok(());
        }
        // Ratings go last, because the games that the leaver has just forfeited were rated by them.
        let complete = database.write(move |db| {
            match heir {
                Some(_) => ratings::merge(db, from)?,
                None => records::forget_name(db, from)?,
            }
            ratings::forget(db, from)?;
            departures::complete(db, handover)
        });
        complete.await.inspect(|()| self.archive.wake())
    }
}
