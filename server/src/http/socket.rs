//! A page's WebSocket. Each has its own task, so a viewer who stops reading holds up nobody.

use std::future::pending;
use std::time::Duration;

use app::socket::{ClientMessage, HEARTBEAT, ServerMessage};
use app::{GameId, PersonId};
use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use tokio::sync::broadcast::error::RecvError;
use tokio::time::{sleep, timeout};

use super::Services;
use super::error::bad_request;
use crate::people::Visitor;
use crate::play::Feed;

/// Clients only ever say which game they watch.
const MAX_MESSAGE: usize = 4096;
/// A client that takes no data for this long is dropped. It resyncs when it comes back.
const SEND_TIMEOUT: Duration = Duration::from_secs(15);

pub async fn upgrade(
    State(services): State<Services>,
    Extension(visitor): Extension<Visitor>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let connection = Connection { services, viewer: visitor.person, watching: None };
    upgrade
        .max_message_size(MAX_MESSAGE)
        .max_frame_size(MAX_MESSAGE)
        .read_buffer_size(MAX_MESSAGE)
        .on_upgrade(|socket| connection.run(socket))
}

struct Connection {
    services: Services,
    viewer: PersonId,
    watching: Option<(GameId, Feed)>,
}

impl Connection {
    async fn run(mut self, mut socket: WebSocket) {
        loop {
            let outgoing = tokio::select! {
                incoming = socket.recv() => match incoming {
                    Some(Ok(Message::Text(text))) => self.answer(&text).await,
                    Some(Ok(_)) => None,
                    Some(Err(_)) | None => return,
                },
                (game, change) = self.next_change() => match change {
                    Ok(json) => Some(json),
                    Err(RecvError::Lagged(_) | RecvError::Closed) => Some(self.watch(game).await),
                },
                () = sleep(HEARTBEAT) => Some(ServerMessage::Heartbeat.to_json()),
            };
            if let Some(json) = outgoing
                && !matches!(
                    timeout(SEND_TIMEOUT, socket.send(Message::text(json))).await,
                    Ok(Ok(()))
                )
            {
                return;
            }
        }
    }

    async fn next_change(&mut self) -> (GameId, Result<String, RecvError>) {
        match &mut self.watching {
            Some((game, feed)) => (*game, feed.recv().await.map(|json| json.to_string())),
            None => pending().await,
        }
    }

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
