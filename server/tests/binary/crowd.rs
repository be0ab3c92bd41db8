//! Many spectators at one game.

use serde_json::{Value, json};

use crate::client::Socket;
use crate::pair::{Pair, clock, hear};
use crate::server::Server;

/// The messages before the next move.
fn until_a_move(socket: &mut Socket) -> Vec<Value> {
    let is_move = |message: &Value| message["change"]["change"]["moves"].is_object();
    std::iter::repeat_with(|| socket.next()).take_while(|message| !is_move(message)).collect()
}

#[test]
fn arrivals_and_a_rename_cost_each_spectator_one_snapshot() {
    const SPECTATORS: u64 = 40;
    let server = Server::start();
    let pair = Pair::new(&server, clock(600));
    let visitors: Vec<_> = (0..SPECTATORS).map(|_| server.visitor()).collect();
    let mut pages: Vec<_> = visitors.iter().map(|visitor| visitor.watch(&pair.game)).collect();
    for page in &mut pages {
        hear(page, "presence", |told| told["presence"]["spectators"] == SPECTATORS);
    }
    pair.white.ok("people/rename", &json!({"name": "Renamed"}));
    for page in &mut pages {
        hear(page, "snapshot", |told| told.to_string().contains("Renamed"));
    }
    pair.play("e2e4");
    for page in &mut pages {
        let meanwhile = until_a_move(page);
        assert!(meanwhile.iter().all(|told| told["snapshot"].is_null()), "{meanwhile:?}");
        assert!(meanwhile.len() <= 3, "{meanwhile:?}");
    }
}
