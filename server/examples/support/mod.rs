//! What the benchmarks and the fault run share: a server, its visitors and a table of results.

pub mod game;
mod server;
mod wire;

use rules::{Line, Rules};
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

pub use server::Server;
pub use wire::*;

pub const TABLE_HEAD: &str = "| Measure | Result | Target | |\n|---|---|---|---|";

pub fn row(measure: &str, result: &str, target: &str, met: bool) -> bool {
    println!("| {measure} | {result} | {target} | {} |", if met { "met" } else { "MISSED" });
    met
}

pub fn watch(game: &str) -> Message {
    Message::text(json!({"watch": game}).to_string())
}

/// Legal moves that do not end the game.
pub fn random_moves(seed: u64, plies: usize) -> Vec<String> {
    let (mut random, mut line) = (fastrand::Rng::with_seed(seed), Line::default());
    while line.plies().len() < plies {
        line.push(random.choice(line.position().legal_moves()).expect("the game goes on"));
        if line.forced_ending().is_some() {
            line.truncate(0);
        }
    }
    line.uci_moves().map(|uci| uci.to_string()).collect()
}
