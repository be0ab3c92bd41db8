//! Following a tournament. Its view is made once after each change, however many look at it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use app::play::Timestamp;
use app::tournament::{Tournament, TournamentId};
use app::{PersonId, Result};
use axum::Extension;
use axum::extract::State;
use axum::extract::ws::WebSocketUpgrade;
use axum::response::Response;
use futures::{StreamExt, stream};
use rules::clock::Millis;
use tokio::time::sleep;

use super::Tournaments;
use crate::database::blocking;
use crate::people::Visitor;
use crate::sockets::feed;
use crate::time;

/// Between two updates of one page. A crowd hears less often.
const PAUSE: Duration = Duration::from_millis(100);
const PAUSE_PER_VIEWER: Duration = Duration::from_millis(10);

#[derive(PartialEq)]
pub struct Views {
    public: Tournament,
    directors: Tournament,
    due_at: Option<Timestamp>,
}

/// The latest views of one tournament, and the change that they are up to.
type Latest = Arc<tokio::sync::Mutex<Option<(u64, Arc<Views>)>>>;

/// Who has each tournament's page open, once for each page.
#[derive(Default)]
pub struct Audience(Mutex<HashMap<TournamentId, (Vec<PersonId>, Latest)>>);

impl Audience {
    pub fn has(&self, id: TournamentId, person: PersonId) -> bool {
        self.lock().get(&id).is_some_and(|(viewers, _)| viewers.contains(&person))
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<TournamentId, (Vec<PersonId>, Latest)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Viewer {
    all: Arc<Tournaments>,
    id: TournamentId,
    person: PersonId,
    latest: Latest,
}

impl Viewer {
    fn arrive(all: Arc<Tournaments>, id: TournamentId, person: PersonId) -> Self {
        let mut audience = all.audience.lock();
        let (viewers, latest) = audience.entry(id).or_default();
        viewers.push(person);
        let latest = Arc::clone(latest);
        drop(audience);
        Self { all, id, person, latest }
    }

    /// The same `Arc` as before, if nothing that shows has changed.
    async fn views(&self) -> Result<Arc<Views>> {
        let mut latest = self.latest.lock().await;
        let change = *self.all.changes.borrow();
        if let Some((_, views)) = latest.as_ref().filter(|&&(seen, _)| seen == change) {
            return Ok(Arc::clone(views));
        }
        let new = self.all.views(self.id).await?;
        let views = latest
            .take()
            .map(|(_, old)| old)
            .filter(|old| **old == new)
            .unwrap_or_else(|| Arc::new(new));
        Ok(Arc::clone(&latest.insert((change, views)).1))
    }

    fn pause(&self) -> Duration {
        let viewers =
            self.all.audience.lock().get(&self.id).map_or(0, |(viewers, _)| viewers.len());
        PAUSE.max(PAUSE_PER_VIEWER * viewers as u32)
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        let mut audience = self.all.audience.lock();
        let Some((viewers, _)) = audience.get_mut(&self.id) else { return };
        viewers
            .iter()
            .position(|&one| one == self.person)
            .into_iter()
            .for_each(|place| _ = viewers.swap_remove(place));
        if viewers.is_empty() {
            audience.remove(&self.id);
        }
    }
}

impl Tournaments {
    pub(super) async fn views(&self, id: TournamentId) -> Result<Views> {
        let state = self.load(id).await?;
        blocking(move || {
            Ok(Views {
                public: state.view(false),
                directors: state.view(true),
                due_at: state.due_at(),
            })
        })
        .await
    }

    pub(super) fn view_for(&self, views: &Views, person: PersonId) -> Result<Tournament> {
        let directs = self.actor(person)?.directs(views.public.owner, &views.public.settings);
        let time_left =
            views.due_at.map(|due| Millis((due.0 - time::timestamp().0).try_into().unwrap_or(0)));
        Ok(Tournament {
            time_left,
            ..if directs { &views.directors } else { &views.public }.clone()
        })
    }
}

pub async fn follow(
    State(all): State<Arc<Tournaments>>,
    Extension(visitor): Extension<Visitor>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let person = visitor.person;
    feed::serve(upgrade, visitor, move |id| {
        let start = (
            Viewer::arrive(Arc::clone(&all), id, person),
            all.changes.subscribe(),
            None::<Arc<Views>>,
        );
        let views = stream::unfold(Some(start), |following| async move {
            let (viewer, mut changes, sent) = following?;
            loop {
                if sent.is_some() {
                    sleep(viewer.pause()).await;
                    changes.changed().await.ok()?;
                }
                match viewer.views().await {
                    Ok(views) if sent.as_ref().is_some_and(|sent| Arc::ptr_eq(sent, &views)) => {}
                    Ok(views) => {
                        return Some((
                            viewer.all.view_for(&views, viewer.person),
                            Some((viewer, changes, Some(views))),
                        ));
                    }
                    Err(fault) => return Some((Err(fault), None)),
                }
            }
        });
        views.boxed()
    })
}
