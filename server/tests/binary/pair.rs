//! Two people at a table.

use std::thread;

use serde_json::{Value, json};

use crate::client::{Client, Socket, action, ply};
use crate::server::Server;

pub fn clock(base: u32) -> Value {
    let each = json!({"base": base, "increment": 0});
    json!({"time_control": {"white": each, "black": each}})
}

pub fn open_table(host: &Client, table: Value) -> String {
    host.ok("club/open-table", &json!({"setup": table})).as_str().expect("an id").to_owned()
}

pub fn id_of(client: &Client) -> Value {
    client.ok("play/overview", &json!({}))["me"]["id"].clone()
}

/// The next message of this kind that `wanted` accepts.
pub fn hear(socket: &mut Socket, kind: &str, wanted: impl Fn(&Value) -> bool) -> Value {
    std::iter::repeat_with(|| socket.next()[kind].take())
        .find(|body| !body.is_null() && wanted(body))
        .expect("it never ends")
}

/// Makes the calls at the same moment, and returns their statuses and answers.
pub fn at_once<const N: usize>(calls: [(&Client, &str, Value); N]) -> [(u16, Value); N] {
    let start = std::sync::Barrier::new(N);
    thread::scope(|scope| {
        let start = &start;
        let running = calls.map(|(client, endpoint, arguments)| {
            scope.spawn(move || {
                start.wait();
                client.call(endpoint, &arguments)
            })
        });
        running.map(|call| call.join().expect("the server answers"))
    })
}

pub struct Pair {
    pub white: Client,
    pub black: Client,
    pub game: String,
}

impl Pair {
    pub fn new(server: &Server, terms: Value) -> Self {
        let (white, black) = (server.visitor(), server.visitor());
        let game = open_table(&white, json!({"terms": terms, "seats": ["me", "anyone"]}));
        assert_eq!(black.ok("club/join-table", &json!({"table": game})), "started");
        Self { white, black, game }
    }

    /// Plays on from the usual start, in a game with no takebacks.
    pub fn play(&self, moves: &str) -> &Self {
        for (number, uci) in (self.white.moves(&self.game).len()..).zip(moves.split(' ')) {
            [&self.white, &self.black][number % 2]
                .ok("play/command", &ply(&self.game, number, uci));
        }
        self
    }

    /// The call for an action on the board as it is now.
    pub fn command(&self, color: &str, what: Value) -> (&Client, &'static str, Value) {
        let revision = self.state()["status"]["boards"][0]["revision"].as_u64().expect("a number");
        let client = if color == "white" { &self.white } else { &self.black };
        (client, "play/command", action(&self.game, color, revision as usize, what))
    }

    /// `null`, or what the refusal names.
    pub fn act(&self, color: &str, what: &str) -> Value {
        let (client, endpoint, arguments) = self.command(color, json!(what));
        let answer = client.call(endpoint, &arguments).1;
        answer.get("detail").unwrap_or(&answer["error"]).clone()
    }

    pub fn state(&self) -> Value {
        self.white.snapshot(&self.game)["state"].take()
    }

    pub fn ending(&self) -> Value {
        self.state()["status"]["ending"].take()
    }

    pub fn rematch(&self) -> Value {
        json!({"game": self.game, "command": {"offer_rematch": "swap_colors"}})
    }
}
