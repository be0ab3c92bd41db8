//! What every WebSocket has in common: a size limit, heartbeats, and no patience with a client
//! that stops reading. Each has its own task, so such a client holds up nobody.

pub mod feed;

use std::pin::pin;
use std::time::Duration;

use app::socket::HEARTBEAT;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use tokio::time::{Instant, sleep_until, timeout};

use crate::people::Visitor;
use crate::time;

/// The longest message is a request to analyse a very long game.
const MAX_MESSAGE: usize = 64 << 10;
const READ_BUFFER: usize = 1024;
/// A client that takes no data for this long is dropped. It resyncs when it comes back.
const SEND_TIMEOUT: Duration = Duration::from_secs(15);
/// Browsers answer pings by themselves, so this much silence is a device that slept or left.
const SILENCE: Duration = Duration::from_secs(12);

/// The least time between two of a client's messages. Faster ones wait in its own connection.
const PACE: Duration = Duration::from_millis(10);

/// One side of a socket, in JSON text.
pub trait Conversation: Send + 'static {
    /// Takes in a message, and perhaps answers it.
    fn hear(&mut self, text: &str) -> impl Future<Output = Option<String>> + Send;

    /// Waits for something to say unasked. Must lose nothing when it is cancelled.
    fn next(&mut self) -> impl Future<Output = String> + Send;
}

pub fn open(upgrade: WebSocketUpgrade, visitor: Visitor, talk: impl Conversation) -> Response {
    upgrade
        .max_message_size(MAX_MESSAGE)
        .max_frame_size(MAX_MESSAGE)
        .read_buffer_size(READ_BUFFER)
        .on_upgrade(async move |socket| {
            let mut freezes = time::freezes();
            tokio::select! {
                biased;
                // Whoever is still there connects again, and only then counts as back.
                _ = freezes.changed() => {}
                () = visitor.signed_out() => {}
                _ = converse(socket, talk) => {}
            }
        })
}

async fn converse(mut socket: WebSocket, mut talk: impl Conversation) -> Option<()> {
    let mut beat = pin!(sleep_until(Instant::now() + HEARTBEAT));
    let mut heard = Instant::now() - PACE;
    loop {
        let outgoing = tokio::select! {
            incoming = socket.recv() => {
                if heard.elapsed() < PACE {
                    sleep_until(heard + PACE).await;
                }
                heard = Instant::now();
                match incoming?.ok()? {
                    Message::Text(text) => talk.hear(&text).await,
                    _ => None,
                }
            }
            said = talk.next() => Some(said),
            () = &mut beat => {
                if heard.elapsed() > SILENCE {
                    return None;
                }
                beat.as_mut().reset(Instant::now() + HEARTBEAT);
                send(&mut socket, Message::Ping(Default::default())).await?;
                // A page cannot see pings.
                Some(r#""heartbeat""#.to_owned())
            }
        };
        if let Some(json) = outgoing {
            send(&mut socket, Message::text(json)).await?;
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(SEND_TIMEOUT, socket.send(message)).await.ok()?.ok()
}
