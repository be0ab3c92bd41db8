//! A WebSocket that reconnects by itself.

use std::pin::pin;
use std::time::Duration;

use app::socket::HEARTBEAT;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures::future::{Either, select};
use futures::{SinkExt, StreamExt};
use gloo_net::websocket::Message;
use gloo_net::websocket::futures::WebSocket;
use gloo_timers::future::sleep;
use leptos::prelude::*;
use leptos::task::spawn_local;

const FIRST_RETRY: Duration = Duration::from_millis(200);
const LONGEST_RETRY: Duration = Duration::from_secs(2);
const SILENCE: Duration = Duration::from_millis(HEARTBEAT.as_millis() as u64 * 5 / 2);

/// The page's side of a socket, in JSON text.
pub trait Party {
    /// What the page wants now. It is said after each nudge, and on every new connection.
    fn wish(&self) -> Option<String>;
    fn hear(&self, json: &str);
    fn lost(&self);
}

/// Keeps the socket open until the component that made it ends.
#[derive(Clone, Copy)]
pub struct Wire(StoredValue<UnboundedSender<()>>);

impl Wire {
    pub fn open(path: &'static str, party: Box<dyn Party>) -> Self {
        let (nudge, mut nudges) = unbounded();
        spawn_local(async move {
            let mut retry = FIRST_RETRY;
            loop {
                converse(path, &*party, &mut nudges, &mut retry).await;
                if nudges.try_recv().is_err_and(|why| why.is_closed()) {
                    return;
                }
                party.lost();
                // Everyone who lost the server together would otherwise come back together.
                sleep(retry.mul_f64(0.5 + js_sys::Math::random())).await;
                retry = (retry * 2).min(LONGEST_RETRY);
            }
        });
        Self(StoredValue::new(nudge))
    }

    pub fn nudge(self) {
        self.0.try_with_value(|nudge| nudge.unbounded_send(()).ok());
    }
}

/// Returns when the connection fails or falls silent, or the [`Wire`] has gone.
async fn converse(
    path: &str,
    party: &dyn Party,
    nudges: &mut UnboundedReceiver<()>,
    retry: &mut Duration,
) -> Option<()> {
    let origin = location().origin().ok()?;
    let mut socket =
        WebSocket::open(&format!("{}{path}", origin.replacen("http", "ws", 1))).ok()?;
    loop {
        while nudges.try_recv().is_ok() {}
        // Sending waits for the connection, which may hang when a phone changes networks.
        match select(socket.send(Message::Text(party.wish()?)), pin!(sleep(SILENCE))).await {
            Either::Left((sent, _)) => sent.ok()?,
            Either::Right(_) => return None,
        }
        loop {
            let silence = pin!(sleep(SILENCE));
            match select(select(socket.next(), nudges.next()), silence).await {
                Either::Left((Either::Left((incoming, _)), _)) => {
                    if let Message::Text(json) = incoming?.ok()? {
                        *retry = FIRST_RETRY;
                        party.hear(&json);
                    }
                }
                Either::Left((Either::Right((nudge, _)), _)) => break nudge?,
                Either::Right(_) => return None,
            }
        }
    }
}
