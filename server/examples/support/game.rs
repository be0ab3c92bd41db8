//! Two people who play a game at a set pace, and time each move.

use std::time::Duration;

use futures::{SinkExt, StreamExt};
use serde_json::json;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::tungstenite::Message;

use super::{Browser, Fallible, random_moves, watch};

pub struct Player {
    pub browser: Browser,
    /// When each change of the game reached this player's socket.
    changes: mpsc::UnboundedReceiver<Instant>,
}

impl Player {
    async fn watching(browser: Browser, game: &str) -> Fallible<Self> {
        let mut socket = browser.socket().await?;
        socket.send(watch(game)).await?;
        let starts = |message: &Message, with: &str| {
            message.to_text().is_ok_and(|text| text.starts_with(with))
        };
        while !starts(&socket.next().await.ok_or("the socket closed")??, r#"{"snapshot""#) {}
        let (arrivals, changes) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            while let Some(Ok(message)) = socket.next().await {
                if starts(&message, r#"{"change""#) {
                    arrivals.send(Instant::now()).ok();
                }
            }
        });
        Ok(Self { browser, changes })
    }

    async fn next_change(&mut self) -> Fallible<Instant> {
        Ok(timeout(Duration::from_secs(30), self.changes.recv())
            .await?
            .ok_or("the socket closed")?)
    }
}

pub struct Game {
    pub id: String,
    pub players: [Player; 2],
    pub moves: Vec<String>,
}

impl Game {
    pub async fn set_up(address: &str, seed: u32, plies: u32, seconds: u32) -> Fallible<Self> {
        let (mut white, mut black) = (Browser::open(address).await?, Browser::open(address).await?);
        let each = json!({"base": seconds, "increment": 0});
        let table = json!({"setup": {"terms": {"time_control": {"white": each, "black": each}}, "seats": ["me", "anyone"]}});
        let id = white.call("club/open-table", &table.to_string()).await?;
        black.call("club/join-table", &json!({"table": id}).to_string()).await?;
        let id = id.as_str().ok_or("no id")?.to_owned();
        let players = [Player::watching(white, &id).await?, Player::watching(black, &id).await?];
        Ok(Self { id, players, moves: random_moves(seed.into(), plies as usize) })
    }

    /// The time from sending each move until the opponent's socket has it.
    pub async fn play(&mut self, first: Instant, per_move: Duration) -> Fallible<Vec<Duration>> {
        let mut delays = Vec::new();
        for (ply, uci) in (0_u32..).zip(&self.moves) {
            sleep_until(first + per_move * ply).await;
            let [mover, opponent] = &mut self.players;
            let seat = json!({"board": 0, "color": if ply % 2 == 0 { "white" } else { "black" }});
            let act = json!({"seat": seat, "revision": ply, "action": {"move": {"uci": uci}}});
            let body = json!({"game": self.id, "command": {"act": act}}).to_string();
            let sent = Instant::now();
            mover.browser.call("play/command", &body).await?;
            delays.push(opponent.next_change().await? - sent);
            mover.next_change().await?;
            self.players.reverse();
        }
        Ok(delays)
    }
}
