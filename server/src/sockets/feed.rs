//! Serves an [`app::feed`] socket.

use std::future::pending;
use std::marker::PhantomData;

use app::Result;
use app::feed::{Answer, Ask};
use axum::extract::ws::WebSocketUpgrade;
use axum::response::Response;
use futures::StreamExt;
use futures::stream::BoxStream;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Conversation;
use crate::people::Visitor;
use crate::routes::error::bad_request;

/// Answers each request with the stream that `open` makes for it. The stream is dropped when the
/// next request comes or the socket closes, and is not polled while the client is behind.
pub fn serve<Request: DeserializeOwned + 'static, Item: Serialize + 'static>(
    upgrade: WebSocketUpgrade,
    visitor: Visitor,
    open: impl FnMut(Request) -> BoxStream<'static, Result<Item>> + Send + 'static,
) -> Response {
    super::open(upgrade, visitor, Feed { open, id: 0, items: None, request: PhantomData })
}

struct Feed<Open, Request, Item> {
    open: Open,
    id: u32,
    items: Option<BoxStream<'static, Result<Item>>>,
    request: PhantomData<fn(Request)>,
}

impl<Open, Request, Item: Serialize> Feed<Open, Request, Item> {
    fn answer(&self, outcome: Result<Item>) -> String {
        serde_json::to_string(&Answer::new(self.id, outcome))
            .expect("wire types have only text for map keys")
    }
}

impl<Open, Request, Item> Conversation for Feed<Open, Request, Item>
where
    Open: FnMut(Request) -> BoxStream<'static, Result<Item>> + Send + 'static,
    Request: DeserializeOwned + 'static,
    Item: Serialize + 'static,
{
    async fn hear(&mut self, text: &str) -> Option<String> {
        self.items = None;
        match serde_json::from_str(text) {
            Ok(Ask { id, request }) => {
                (self.id, self.items) = (id, request.map(&mut self.open));
                None
            }
            Err(cause) => Some(self.answer(Err(bad_request(cause)))),
        }
    }

    async fn next(&mut self) -> String {
        if let Some(items) = &mut self.items
            && let Some(outcome) = items.next().await
        {
            return self.answer(outcome);
        }
        self.items = None;
        pending().await
    }
}
