//! An arena of 200 on the binary named as the argument. Everyone follows its page, and each game
//! has two moves a second until one side resigns and both are paired again.

#[allow(dead_code, reason = "the fault run uses the rest")]
mod support;

use std::collections::HashMap;
use std::process::ExitCode;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures::future::try_join_all;
use futures::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite::Message;

use support::{Browser, Fallible, Server, Socket, TABLE_HEAD, random_moves, row, watch};

const PLAYERS: usize = 200;
const LENGTH: Duration = Duration::from_secs(120);
const THINKING: Duration = Duration::from_millis(500);
const P99_TARGET: Duration = Duration::from_millis(25);

#[derive(Default)]
struct Tally {
    /// When each game's latest move was sent.
    sent: HashMap<String, Instant>,
    delays: Vec<Duration>,
    games: usize,
}

/// The next message's part at `pointer`, of those that have one.
async fn hear(socket: &mut Socket, pointer: &str) -> Fallible<Value> {
    loop {
        let message = socket.next().await.ok_or("the socket closed")??;
        let mut message: Value = serde_json::from_str(message.to_text()?).unwrap_or_default();
        if let Some(part) = message.pointer_mut(pointer) {
            return Ok(part.take());
        }
    }
}

async fn take_part(
    mut browser: Browser,
    mut socket: Socket,
    tally: Arc<Mutex<Tally>>,
) -> Fallible<()> {
    let (me, tally) = (browser.person().await?, || tally.lock().or(Err("a player failed")));
    loop {
        let game = hear(&mut socket, "/news/seated").await?.as_str().ok_or("no game")?.to_owned();
        socket.send(watch(&game)).await?;
        let white = hear(&mut socket, "/snapshot/snapshot/info/boards/0/white/person/id").await?;
        let (color, seed) =
            (if white == me { "white" } else { "black" }, game.bytes().map(u64::from).sum::<u64>());
        let moves = random_moves(seed, 10 + (seed % 40) as usize);
        let actions =
            moves.iter().map(|uci| json!({"move": {"uci": uci}})).chain([json!("resign")]);
        for (ply, action) in actions.enumerate() {
            let is_own = ply.is_multiple_of(2) == (white == me);
            if is_own {
                sleep(THINKING.mul_f64(if ply == 0 { 2.0 + fastrand::f64() } else { 1.0 })).await;
                let act = json!({"seat": {"board": 0, "color": color}, "revision": ply, "action": action});
                tally()?.sent.insert(game.clone(), Instant::now());
                browser
                    .call(
                        "play/command",
                        &json!({"game": game, "command": {"act": act}}).to_string(),
                    )
                    .await?;
            }
            hear(&mut socket, "/change").await?;
            let mut tally = tally()?;
            if !is_own {
                let delay = tally.sent[&game].elapsed();
                tally.delays.push(delay);
                tally.games += usize::from(ply == moves.len());
            }
        }
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible<ExitCode> {
    let binary = std::env::args().nth(1).ok_or("usage: arena PATH-TO-ROOKERY")?;
    rlimit::increase_nofile_limit(u64::MAX)?;
    let data = tempfile::tempdir()?;
    let server = Server::start(&binary, data.path())?;
    let mut director = Browser::organiser(&binary, data.path(), &server.address).await?;
    let id = director.call("tournament/create", r#"{"settings":{"format":"arena"}}"#).await?;
    let act = |action: Value| json!({"tournament": id, "action": action}).to_string();

    let (tally, mut players) = (Arc::new(Mutex::default()), Vec::new());
    for _ in 0..PLAYERS {
        let mut browser = Browser::open(&server.address).await?;
        browser.call("tournament/act", &act(json!("join"))).await?;
        let (mut page, socket) = (browser.feed("tournament/feed").await?, browser.socket().await?);
        page.send(Message::text(json!({"request": id}).to_string())).await?;
        tokio::spawn(page.count());
        players.push(take_part(browser, socket, Arc::clone(&tally)));
    }
    director.call("tournament/act", &act(json!({"start": {"round": 0}}))).await?;
    let playing =
        try_join_all(players.into_iter().map(|player| async { tokio::spawn(player).await? }));
    timeout(LENGTH, playing).await.unwrap_or(Ok(Vec::new()))?;

    let Tally { mut delays, games, .. } =
        std::mem::take(&mut *tally.lock().or(Err("a player failed"))?);
    delays.sort_unstable();
    let at = |share: f64| delays[((delays.len() - 1) as f64 * share) as usize];
    let spread = format!(
        "{:.1?} (median {:.1?}, worst {:.1?}) over {} moves",
        at(0.99),
        at(0.5),
        at(1.0),
        delays.len()
    );
    println!("{TABLE_HEAD}");
    let met = [
        row(
            "Move to the opponent's socket in an arena of 200, p99",
            &spread,
            "under 25 ms",
            at(0.99) < P99_TARGET,
        ),
        row(
            "Games finished in two minutes",
            &games.to_string(),
            "two or more for each player",
            games >= PLAYERS,
        ),
    ];
    Ok(if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
