mod identity;
mod limits;
mod private;
mod sessions;

use serde_json::{Value, json};

use crate::client::{Client, one_screen};
use crate::server::{Server, eventually, rookery, run};

pub const FOOLS_MATE: &str = "f2f3 e7e5 g2g4 d8h4";

/// A browser that has made no request yet.
pub fn newcomer(server: &Server) -> Client {
    Client::with_cookie(&server.address, "")
}

pub fn sign_in(client: &Client, name: &str, password: &str) -> (u16, Value) {
    client.call("people/sign-in", &json!({"name": name, "password": password}))
}

/// The status and the cause of a refusal.
fn refusal((status, mut body): (u16, Value)) -> (u16, Value) {
    (status, body["detail"].take())
}

/// Runs `rookery user` beside the server.
fn user(server: &Server, words: &[&str]) -> Value {
    let (status, out, err) = run(rookery(server.data.path()).arg("user").args(words).arg("--json"));
    assert_eq!(status, Some(0), "{err}");
    serde_json::from_str(&out).expect("JSON")
}

fn finished_game(client: &Client) -> String {
    let game = client.create(one_screen());
    client.play(&game, FOOLS_MATE);
    game
}

fn import(client: &Client, collection: &str, pgn: &str) {
    let path = format!("/api/library/import?file=a.pgn&collection={collection}");
    let id: Value =
        serde_json::from_str(client.request("POST", &path, &[], pgn).body()).expect("JSON");
    client.ok("library/import-report", &json!({"import": id}));
}

/// Waits until the library's collections are these: each its keeper's name, its kind and its size.
fn expect_collections(client: &Client, expected: &Value) {
    eventually(|| {
        let shelves = client.ok("library/collections", &json!({}));
        let brief = |shelf: &Value| {
            json!([
                shelf["keeper"]["name"],
                shelf["collection"]["kind"],
                shelf["collection"]["games"]
            ])
        };
        let mut found: Vec<_> = shelves.as_array()?.iter().map(brief).collect();
        found.sort_by_key(Value::to_string);
        (json!(found) == *expected).then_some(())
    });
}
