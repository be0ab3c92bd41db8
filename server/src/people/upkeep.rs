//! Follows up sign-outs and departures. They are noted in the store with the change itself, so a
//! crash only delays this, and `rookery user` reaches a running server from another process.

use std::sync::Arc;
use std::time::Duration;

use app::Result;
use app::library::ImportStage;
use library::Library;
use tokio::time::{sleep, timeout};

use super::People;
use crate::club::Club;
use crate::reviews::Reviews;
use crate::shelves::Shelves;
use crate::standing;
use crate::store::people::departures::{self, Handover};
use crate::store::people::sessions;
use crate::store::{blocking, failure};

const POLL: Duration = Duration::from_secs(1);
/// After this a request is answered, and the rest goes on without it.
const PATIENCE: Duration = Duration::from_secs(3);

/// The services that keep something of a person's.
pub struct Keepers {
    pub club: Arc<Club>,
    pub reviews: Arc<Reviews>,
    pub shelves: Arc<Shelves>,
    pub library: Library,
}

impl People {
    pub(super) async fn keep_up(self: Arc<Self>) {
        loop {
            self.catch_up().await;
            sleep(POLL).await;
        }
    }

    /// Does what is owed. A failure is logged where it arises, and the next round tries again.
    pub(super) async fn catch_up(self: &Arc<Self>) {
        let people = Arc::clone(self);
        let handovers = tokio::spawn(async move {
            let _turn = people.handing_over.lock().await;
            for handover in people.store.read(departures::owed).await.unwrap_or_default() {
                drop(people.hand_over(handover).await);
            }
        });
        drop(timeout(PATIENCE, handovers).await);
        // Last, so that a browser's other tabs hear of it no sooner than its new cookie comes.
        if self.store.read(sessions::any_ended).await == Ok(true) {
            for session in self.store.write(sessions::take_ended).await.unwrap_or_default() {
                // There may be no socket to tell.
                self.ended.send(session).ok();
            }
        }
    }

    /// Stays owed while anything can still reach the library in the leaver's name.
    async fn hand_over(&self, handover: Handover) -> Result<()> {
        let (Handover { from, heir }, keepers) = (handover, &self.keepers);
        keepers.club.hand_over(from, heir).await?;
        if keepers.shelves.imports.of(from).iter().any(|import| import.stage != ImportStage::Ended)
        {
            return Ok(());
        }
        let is_filing = self.store.read(move |db| departures::is_filing(db, handover)).await?;
        let library = keepers.library.clone();
        blocking(move || library.hand_over(from, heir).map_err(failure)).await?;
        keepers.reviews.hand_over(from, heir).await?;
        if is_filing {
            return Ok(());
        }
        // Ratings go last, because the games that the leaver has just forfeited were rated by them.
        let complete = self.store.write(move |db| {
            standing::forget(db, from)?;
            departures::complete(db, handover)
        });
        complete.await
    }
}
