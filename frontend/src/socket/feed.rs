//! Follows an [`app::feed`] socket.

use app::feed::{Answer, Ask};
use app::{Error, Result};
use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::wire::{Party, Wire};

/// Asks for `request`, and again whenever it changes or the connection comes back, for as long as
/// the calling component lives. Only answers to the latest request reach `receive`.
pub fn follow<Request, Item>(
    path: &'static str,
    request: impl Fn() -> Option<Request> + Send + Sync + 'static,
    receive: impl Fn(Result<Item>) + Send + Sync + 'static,
) where
    Request: Serialize + Clone + PartialEq + Send + Sync + 'static,
    Item: DeserializeOwned + 'static,
{
    let request = Memo::new(move |_| request());
    let asked = Memo::new(move |last: Option<&Ask<Request>>| Ask {
        id: last.map_or(0, |last| last.id + 1),
        request: request.get(),
    });
    let wire = Wire::open(path, Box::new(Follower { asked, receive: Callback::new(receive) }));
    Effect::watch(move || asked.track(), move |(), _, _| wire.nudge(), false);
}

struct Follower<Request: Send + Sync + 'static, Item: 'static> {
    asked: Memo<Ask<Request>>,
    receive: Callback<Result<Item>>,
}

impl<Request: Serialize + Send + Sync, Item: DeserializeOwned> Party for Follower<Request, Item> {
    fn wish(&self) -> Option<String> {
        self.asked.try_with_untracked(serde_json::to_string)?.ok()
    }

    fn hear(&self, json: &str) {
        let answer = app::json::from_str::<Answer<Item>>(json);
        let asked = self.asked.try_with_untracked(|asked| asked.id);
        if let Some(outcome) = answer.zip(asked).and_then(|(answer, id)| answer.about(id)) {
            self.receive.try_run(outcome);
        }
    }

    fn lost(&self) {
        self.receive.try_run(Err(Error::Unreachable));
    }
}
