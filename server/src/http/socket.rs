//! A page's WebSocket. Each has its own task, so a viewer who stops reading holds up nobody.

use std::future::pending;

use app::socket::{ClientMessage, ServerMessage};
use app::{GameId, PersonId};
use axum::Extension;
use axum::extract::State;
use axum::extract::ws::WebSocketUpgrade;
use axum::response::Response;

use super::Services;
use super::error::bad_request;
use super::wire::{self, Conversation};
use crate::people::Visitor;
use crate::play::Feed;

pub async fn upgrade(
    State(services): State<Services>,
    Extension(visitor): Extension<Visitor>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let connection = Connection { services, viewer: visitor.person, watching: None };
    wire::open(upgrade, visitor, connection)
}

struct Connection {
    services: Services,
    viewer: PersonId,
    watching: Option<(GameId, Feed)>,
}

impl Conversation for Connection {
    async fn hear(&mut self, text: &str) -> Option<String> {
        self.answer(text).await
    }

    async fn next(&mut self) -> String {
        let Some((game, feed)) = &mut self.watching else { return pending().await };
        let game = *game;
        match feed.recv().await {
            Ok(json) => json.to_string(),
            Err(_) => self.watch(game).await,
        }
    }
}

impl Connection {
    async fn answer(&mut self, text: &str) -> Option<String> {
        match serde_json::from_str(text) {
            Ok(ClientMessage::Watch(game)) => Some(self.watch(game).await),
            Ok(ClientMessage::Unwatch) => {
                self.watching = None;
                None
            }
            Err(cause) => {
                Some(ServerMessage::Failed { game: None, error: bad_request(cause) }.to_json())
            }
        }
    }

    async fn watch(&mut self, game: GameId) -> String {
        self.watching = None;
        let message = match self.services.play.watch(game).await {
            Ok((snapshot, feed)) => {
                self.watching = Some((game, feed));
                ServerMessage::Snapshot { viewer: self.viewer, snapshot: Box::new(snapshot) }
            }
            Err(error) => ServerMessage::Failed { game: Some(game), error },
        };
        message.to_json()
    }
}
