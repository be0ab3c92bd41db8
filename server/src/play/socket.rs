//! The socket that every page keeps open: news for its person, and the game that it watches.

use std::collections::VecDeque;
use std::future::pending;
use std::sync::Arc;

use app::socket::{ClientMessage, ServerMessage};
use app::{GameId, PersonId};
use axum::Extension;
use axum::extract::State;
use axum::extract::ws::WebSocketUpgrade;
use axum::response::Response;

use super::Play;
use super::audience::{Admitted, Feed};
use crate::notifier::Page;
use crate::people::Visitor;
use crate::routes::error::bad_request;
use crate::sockets::{self, Conversation};

pub async fn upgrade(
    State(play): State<Arc<Play>>,
    Extension(visitor): Extension<Visitor>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let viewer = visitor.person;
    let page = play.notifier.open_page(viewer);
    sockets::open(
        upgrade,
        visitor,
        Connection { play, viewer, page, watching: Watching::Nothing, unsent: VecDeque::new() },
    )
}

enum Watching {
    Nothing,
    /// The old feed is kept until there is a new one, so that the viewer is never seen to leave.
    NeedsSnapshot(GameId, Option<Feed>),
    Live(GameId, Feed),
}

struct Connection {
    play: Arc<Play>,
    viewer: PersonId,
    page: Page,
    watching: Watching,
    unsent: VecDeque<ServerMessage>,
}

impl Conversation for Connection {
    async fn hear(&mut self, text: &str) -> Option<String> {
        match serde_json::from_str(text) {
            Ok(ClientMessage::Watch(game)) => self.start_over(game),
            Ok(ClientMessage::Unwatch) => self.unwatch(),
            Err(cause) => {
                return Some(
                    ServerMessage::Failed { game: None, error: bad_request(cause) }.to_json(),
                );
            }
        }
        None
    }

    async fn next(&mut self) -> String {
        loop {
            if let Watching::NeedsSnapshot(game, _) = self.watching {
                self.watch(game).await;
            }
            if let Some(message) = self.unsent.pop_front() {
                return message.to_json();
            }
            let event = async {
                let Watching::Live(game, feed) = &mut self.watching else { return pending().await };
                feed.next().await.ok_or(*game)
            };
            let event = tokio::select! {
                event = event => event,
                news = self.page.news() => return ServerMessage::News(news).to_json(),
            };
            match event {
                Ok(json) => return json.to_string(),
                Err(game) => self.start_over(game),
            }
        }
    }
}

impl Connection {
    fn start_over(&mut self, game: GameId) {
        let old = match std::mem::replace(&mut self.watching, Watching::Nothing) {
            Watching::Nothing => None,
            Watching::NeedsSnapshot(_, feed) => feed,
            Watching::Live(_, feed) => Some(feed),
        };
        self.watching = Watching::NeedsSnapshot(game, old);
        self.unsent.clear();
    }

    fn unwatch(&mut self) {
        self.watching = Watching::Nothing;
        self.page.shows(false, None);
    }

    async fn watch(&mut self, game: GameId) {
        match self.play.watch(self.viewer, game).await {
            Ok((Admitted { snapshot, presence, feed }, lines)) => {
                let is_playing = snapshot.info.seat_of(self.viewer).is_some()
                    && snapshot.state.status.ending.is_none();
                self.page.shows(true, is_playing.then_some(game));
                self.watching = Watching::Live(game, feed);
                self.unsent.push_back(ServerMessage::Snapshot {
                    viewer: self.viewer,
                    snapshot: Box::new(snapshot),
                });
                self.unsent
                    .extend(presence.map(|presence| ServerMessage::Presence { game, presence }));
                self.unsent
                    .extend((!lines.is_empty()).then_some(ServerMessage::Chat { game, lines }));
            }
            Err(error) => {
                self.unwatch();
                self.unsent.push_back(ServerMessage::Failed { game: Some(game), error });
            }
        }
    }
}
