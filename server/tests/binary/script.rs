//! Requests written as lines of text, for the access table and the releases' transcripts.
//!
//! | Line | Request |
//! |---|---|
//! | `POST PATH BODY`, `POST PATH ?QUERY BODY`, `GET PATH ?QUERY` | As it says, under `/api/` |
//! | `WAIT PATH BODY`, `WAIT PATH ?QUERY` | A `POST` or a `GET`, repeated while it gets 409 |
//! | `ACT GAME REVISION ACTION` | An action of White's |
//! | `WS PATH MESSAGE...` | Opens a socket, sends these and reads one answer |

use serde_json::{Value, json};

use crate::client::{Client, action};
use crate::server::eventually;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// The values of `$names`, longest names first.
pub struct Names(Vec<(String, Value)>);

impl Default for Names {
    fn default() -> Self {
        let mut names = Self(Vec::new());
        names.set("$white", json!({"board": 0, "color": "white"}));
        names.set("$start", json!(START));
        names
    }
}

impl Names {
    pub fn set(&mut self, name: &str, value: Value) {
        self.0.retain(|(other, _)| other != name);
        self.0.push((name.to_owned(), value));
        self.0.sort_by_key(|(name, _)| usize::MAX - name.len());
    }

    pub fn fill(&self, text: &str) -> String {
        self.0
            .iter()
            .fold(text.to_owned(), |text, (name, value)| text.replace(name, &value.to_string()))
    }
}

/// The status and the answer, which is a string if it is not JSON.
pub fn send(client: &Client, request: &str) -> (u16, Value) {
    let mut words = request.splitn(3, ' ');
    let [method, target, rest] = [(); 3].map(|()| words.next().unwrap_or_default());
    let http = |method, path: String, body| {
        let path = path.replace('"', "");
        let response = client.request(
            method,
            &format!("/api/{}", path.trim_start_matches("/api/")),
            &[],
            body,
        );
        (response.status().as_u16(), json_or_text(response.body()))
    };
    match (method, rest.strip_prefix('?')) {
        ("GET", _) => http("GET", format!("{target}{rest}"), ""),
        ("POST", None) => http("POST", target.to_owned(), rest),
        ("POST", Some(_)) => {
            let (query, body) = rest.split_once(' ').expect("a body");
            http("POST", format!("{target}{query}"), body)
        }
        ("WAIT", query) => eventually(|| {
            let request =
                format!("{} {target} {rest}", if query.is_some() { "GET" } else { "POST" });
            Some(send(client, &request)).filter(|(status, _)| *status != 409)
        }),
        ("ACT", _) => {
            let (revision, what) = rest.split_once(' ').expect("an action");
            let (revision, what) =
                (revision.parse().expect("a number"), what.parse().expect("JSON"));
            client.call("play/command", &action(target.trim_matches('"'), "white", revision, what))
        }
        ("WS", _) => match http("GET", target.to_owned(), "") {
            refused @ (401, _) => refused,
            _ => converse(client, target, rest),
        },
        _ => panic!("no such method: {request}"),
    }
}

/// The status that the first answer to these messages stands for.
fn converse(client: &Client, path: &str, messages: &str) -> (u16, Value) {
    let mut socket = client.feed(&format!("/api/{path}"));
    for message in serde_json::Deserializer::from_str(messages).into_iter::<Value>() {
        socket.send(&message.expect("JSON").to_string());
    }
    let answer = std::iter::repeat_with(|| socket.next())
        .find(|answer| answer["news"].is_null())
        .expect("an answer");
    let error = serde_json::from_value::<app::Error>(answer["failed"]["error"].clone());
    (error.map_or(200, |error| error.http_status()), answer)
}

pub fn json_or_text(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}
