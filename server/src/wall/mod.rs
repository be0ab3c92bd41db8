//! The wall's live boards, and the board that an organiser shows to everyone.

mod boards;
mod lesson;

use std::sync::Arc;
use std::time::Duration;

use app::calls::Access;
use app::wall::{LESSON_PATH, WALL_PATH};
use app::{PersonId, Result};
use axum::Extension;
use axum::extract::State;
use axum::extract::ws::WebSocketUpgrade;
use axum::response::Response;
use axum::routing::get;
use futures::{Stream, StreamExt, stream};
use sqlite::OpenError;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use self::boards::Games;
use self::lesson::Showing;
use crate::database::Database;
use crate::people::Visitor;
use crate::per_person::PerPerson;
use crate::resources::Resources;
use crate::routes::Routes;
use crate::sockets::feed;

/// The games are read no oftener than this, and also after the longer time, as finished ones leave.
const PAUSE: Duration = Duration::from_millis(150);
const QUIET: Duration = Duration::from_secs(5);
/// Each wall is sent every board, so one person's further ones wait.
const WALLS_EACH: usize = 4;

pub struct Wall {
    resources: Resources,
    /// `None` while no wall is open.
    games: watch::Sender<Option<Arc<Games>>>,
    showing: watch::Sender<Option<Showing>>,
    walls: PerPerson,
    /// Pages that show some of the wall's boards to a person who may be called to play.
    glances: PerPerson,
    followers: PerPerson,
}

pub fn routes() -> Routes<Wall> {
    lesson::calls().stream(WALL_PATH, Access::Visitor, get(watch_wall)).stream(
        LESSON_PATH,
        Access::Visitor,
        get(lesson::follow),
    )
}

impl Wall {
    pub fn start(resources: &Resources) -> Result<Arc<Self>, OpenError> {
        let wall = Arc::new(Self {
            resources: resources.clone(),
            games: watch::Sender::default(),
            showing: watch::Sender::default(),
            walls: PerPerson::new(WALLS_EACH),
            glances: PerPerson::new(WALLS_EACH),
            followers: PerPerson::new(WALLS_EACH),
        });
        tokio::spawn(
            Arc::clone(&wall)
                .keep_fresh(resources.database.with_own_reader(&resources.data.database())?),
        );
        Ok(wall)
    }

    /// Those who have the wall open.
    pub fn projectors(&self) -> Vec<PersonId> {
        self.walls.holders()
    }

    async fn keep_fresh(self: Arc<Self>, database: Database) {
        let notifier = &self.resources.notifier;
        let mut changes = notifier.board_changes();
        loop {
            timeout(QUIET, changes.changed()).await.ok();
            self.end_abandoned_lesson();
            if self.games.is_closed() {
                self.games.send_replace(None);
            } else {
                let watched = notifier.present().into_values().flatten().collect();
                // A failure is logged, and the next round tries again.
                if let Ok(games) = database.read(move |db| Games::read(db, &watched)).await {
                    self.games.send_replace(Some(games.into()));
                }
            }
            sleep(PAUSE).await;
        }
    }

    async fn pictures(
        self: Arc<Self>,
        viewer: PersonId,
        is_wall: bool,
    ) -> impl Stream<Item = Result<app::wall::Wall>> {
        let turns = if is_wall { &self.walls } else { &self.glances };
        let (turn, mut games, showing) =
            (turns.wait(viewer).await, self.games.subscribe(), self.showing.subscribe());
        games.mark_changed();
        self.resources.notifier.lobby_changed();
        stream::unfold(
            (self, turn, games, showing),
            |(wall, turn, mut games, mut showing)| async move {
                let now = loop {
                    tokio::select! {
                        changed = games.changed() => changed.ok()?,
                        changed = showing.changed() => changed.ok()?,
                    }
                    if let Some(now) = games.borrow_and_update().clone() {
                        break now;
                    }
                };
                let lesson = wall.lesson(None, false);
                let shown = if lesson.is_some() { Vec::new() } else { now.at_present() };
                let picture = app::wall::Wall {
                    games: shown,
                    local_name: wall.resources.network.local_name(),
                    lesson,
                };
                Some((Ok(picture), (wall, turn, games, showing)))
            },
        )
    }
}

async fn watch_wall(
    State(wall): State<Arc<Wall>>,
    Extension(visitor): Extension<Visitor>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let viewer = visitor.person;
    feed::serve(upgrade, visitor, move |is_wall: bool| {
        stream::once(Arc::clone(&wall).pictures(viewer, is_wall)).flatten().boxed()
    })
}
