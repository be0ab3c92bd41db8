//! Follows up sign-outs and departures. They are noted in the database with the change itself, so a
//! crash only delays this, and `rookery user` reaches a running server from another process.

use std::sync::Arc;
use std::time::Duration;

use app::{PersonId, Result};
use futures::future::BoxFuture;
use tokio::time::{sleep, timeout};

use super::departures::{self, Handover};
use super::{People, sessions};

const POLL: Duration = Duration::from_secs(1);
/// After this a request is answered, and the rest goes on without it.
const PATIENCE: Duration = Duration::from_secs(3);

/// How the features that keep something of a person's hear of a change.
pub trait PeopleListener: Send + Sync {
    fn renamed(&self, person: PersonId) -> BoxFuture<'_, ()>;

    /// Is asked again and again until it has called [`departures::complete`].
    fn hand_over(&self, handover: Handover) -> BoxFuture<'_, Result<()>>;
}

impl People {
    /// The names are stored, so a live game that fails to hear of them shows them when it reloads.
    pub async fn announce(&self, renamed: Vec<PersonId>) {
        for person in renamed {
            self.listener.renamed(person).await;
        }
    }

    pub(super) async fn keep_up(self: Arc<Self>) {
        loop {
            self.catch_up().await;
            sleep(POLL).await;
        }
    }

    /// Does what is owed. A failure is logged where it arises, and the next round tries again.
    pub async fn catch_up(self: &Arc<Self>) {
        let people = Arc::clone(self);
        let handovers = tokio::spawn(async move {
            let _turn = people.handing_over.lock().await;
            for handover in people.database.read(departures::owed).await.unwrap_or_default() {
                drop(people.listener.hand_over(handover).await);
            }
        });
        drop(timeout(PATIENCE, handovers).await);
        // Last, so that a browser's other tabs hear of it no sooner than its new cookie comes.
        if self.database.read(sessions::any_ended).await == Ok(true) {
            for session in self.database.write(sessions::take_ended).await.unwrap_or_default() {
                // There may be no socket to tell.
                self.ended.send(session).ok();
            }
        }
    }
}
