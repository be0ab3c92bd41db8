//! A thousand games at once, each moving once a second, on the binary named as the argument.
//! Afterwards the server is killed, and every move is looked for in the next one.

#[allow(dead_code, reason = "the fault run uses the rest")]
mod support;

use std::process::ExitCode;
use std::time::Duration;

use futures::future::try_join_all;
use futures::{SinkExt, StreamExt, TryStreamExt, stream};
use serde_json::json;
use tokio::time::Instant;

use support::game::Game;
use support::{Browser, Fallible, Server, TABLE_HEAD, row, watch};

const GAMES: u32 = 1000;
const PLIES: u32 = 60;
/// Spectators who ask for snapshot after snapshot and read none, until their buffers are full.
const STALLED: usize = 5;
const P99_TARGET: Duration = Duration::from_millis(25);
const MEMORY_TARGET_MB: f64 = 200.0;

async fn stall(address: String, game: String) -> Fallible<()> {
    let mut socket = Browser::open(&address).await?.socket().await?;
    let mut pace = tokio::time::interval(Duration::from_millis(20));
    loop {
        pace.tick().await;
        socket.send(watch(&game)).await?;
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible<ExitCode> {
    let binary = std::env::args().nth(1).ok_or("usage: load PATH-TO-ROOKERY")?;
    rlimit::increase_nofile_limit(u64::MAX)?;
    let data = tempfile::tempdir()?;
    let server = Server::start(&binary, data.path())?;
    let setting_up =
        stream::iter(0..GAMES).map(|seed| Game::set_up(&server.address, seed, PLIES, 600));
    let mut games: Vec<_> = setting_up.buffered(32).try_collect().await?;
    for game in &games[..STALLED] {
        tokio::spawn(stall(server.address.clone(), game.id.clone()));
    }

    let start = Instant::now() + Duration::from_secs(1);
    let playing = (0..).zip(games).map(|(number, mut game)| {
        let first = start + Duration::from_secs(1) * number / GAMES;
        tokio::spawn(async move {
            game.play(first, Duration::from_secs(1)).await.map(|delays| (game, delays))
        })
    });
    let played = try_join_all(playing).await?.into_iter().collect::<Fallible<Vec<_>>>()?;
    let delays: Vec<Vec<_>>;
    (games, delays) = played.into_iter().unzip();
    let mut delays = delays.concat();
    delays.sort_unstable();
    let peak = server.megabytes("VmHWM")?;

    drop(server);
    let server = Server::start(&binary, data.path())?;
    let mut reader = Browser::open(&server.address).await?;
    let mut kept = 0;
    for game in &games {
        let stored = reader.call("play/snapshot", &json!({"game": game.id}).to_string()).await?;
        kept += (0..)
            .zip(&game.moves)
            .filter(|&(ply, uci)| stored["moves"][0][ply]["uci"] == *uci)
            .count();
    }

    let at = |share: f64| delays[((delays.len() - 1) as f64 * share) as usize];
    let spread = format!("{:.1?} (median {:.1?}, worst {:.1?})", at(0.99), at(0.5), at(1.0));
    println!("{TABLE_HEAD}");
    let met = [
        row("Move to the opponent's socket, p99", &spread, "under 25 ms", at(0.99) < P99_TARGET),
        row("Peak memory", &format!("{peak:.0} MB"), "under 200 MB", peak < MEMORY_TARGET_MB),
        row(
            "Moves found after kill -9",
            &format!("{kept} of {}", delays.len()),
            "all",
            kept == delays.len(),
        ),
    ];
    Ok(if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
