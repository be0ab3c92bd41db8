//! A steady, mixed load, under which nothing that the server holds may keep growing.

use std::path::Path;
use std::time::{Duration, Instant};

use futures::future::try_join_all;
use futures::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::process::Command;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::Message;

use crate::audit::audit;
use crate::ensure;
use crate::flat::{SAMPLES, is_flat, medians};
use crate::importer::Importer;
use crate::pair::Pair;
use crate::support::{Browser, Fallible, Server, Socket, random_moves, row, watch};

const PAIRS: u64 = 4;
/// Each with the noise that is allowed on top of its growth.
const MEASURES: [(&str, f64); 5] = [
    ("Resident memory, MB", 2.0),
    ("Async tasks", 5.0),
    ("Threads", 3.0),
    ("Open files", 5.0),
    ("Engine processes", 1.0),
];
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

pub async fn run(binary: &str, data: &Path, length: Duration) -> Fallible<bool> {
    let server = Server::start(binary, data)?;
    let address = &server.address;
    let mut pairs = try_join_all((0..PAIRS).map(|n| Pair::sign_up(address, n))).await?;
    let (mut importer, mut visits) = (Importer::new(address).await?, 0);
    let load = async {
        let playing = pairs.iter_mut().map(|pair| every(200, async move || pair.step().await));
        tokio::try_join!(
            try_join_all(playing),
            every(10_000, async || importer.import().await),
            every(1000, async || {
                visits += 1;
                visit(address, visits).await
            }),
            every(60_000, async || back_up(binary, data).await),
        )
    };
    let samples = tokio::select! {
        samples = sample(&server, length) => samples?,
        failure = load => return failure.map(|_| false),
    };
    let (engines, signalled) = (server.engines()?, Instant::now());
    server.terminate()?;
    let took = signalled.elapsed().as_secs_f64();
    let left = engines.iter().filter(|engine| engine.exists()).count();
    let reviews = audit(data)?.reviews_done;
    let next = Server::start(binary, data)?;
    try_join_all(pairs.iter_mut().map(|pair| pair.recover_all(&next.address))).await?;
    importer.recover(&next.address).await?;

    let games = || pairs.iter().flat_map(|pair| &pair.games);
    let work = format!(
        "{} rated games, {} moves, {visits} visits, {} games imported, {reviews} reviews",
        games().count(),
        games().map(|game| game.kept).sum::<usize>(),
        importer.games(),
    );
    let measure = format!("Load for {} s", length.as_secs());
    let mut met = row(&measure, &work, "no call fails, and reviews go on", reviews > 0);
    for (index, (measure, noise)) in MEASURES.into_iter().enumerate() {
        let medians = medians(&samples.iter().map(|sample| sample[index]).collect::<Vec<_>>());
        let shown: Vec<_> = medians.iter().map(|value| format!("{value:.0}")).collect();
        let measure = format!("{measure}, in each fifth");
        met &= row(&measure, &shown.join(", "), "flat", is_flat(&medians, noise));
    }
    let stop = format!("{took:.1} s, no move lost, {left} of {} engines left", engines.len());
    let is_clean = !engines.is_empty() && left == 0;
    Ok(row("SIGTERM with its games unfinished", &stop, "none left", is_clean) && met)
}

async fn sample(server: &Server, length: Duration) -> Fallible<Vec<[f64; MEASURES.len()]>> {
    let mut samples = Vec::new();
    while samples.len() < SAMPLES {
        sleep(length / SAMPLES as u32).await;
        let [tasks, threads, files] =
            [server.async_tasks()?, server.count("task")?, server.count("fd")?].map(|n| n as f64);
        let engines = server.engines()?.len() as f64;
        samples.push([server.megabytes("VmRSS")?, tasks, threads, files, engines]);
    }
    Ok(samples)
}

/// Ends only by failing.
async fn every(pause_ms: u64, mut work: impl AsyncFnMut() -> Fallible<()>) -> Fallible<()> {
    loop {
        work().await?;
        sleep(Duration::from_millis(pause_ms)).await;
    }
}

/// A new guest looks around, begins a game against a bot, asks the engine, and leaves without a word.
async fn visit(address: &str, number: u64) -> Fallible<()> {
    let mut guest = Browser::open(address).await?;
    let explore = json!({"fen": START, "variant": "standard", "scope": {}});
    guest.call("club/lobby", "{}").await?;
    guest.call("standing/leaderboard", "{}").await?;
    guest.call("library/page", r#"{"filter":{}}"#).await?;
    guest.call("library/explore", &explore.to_string()).await?;

    let setup = json!({"setup": {"boards": [{"white": {"bot": 1 + number % 7}, "black": "me"}]}});
    let game = guest.call("play/create", &setup.to_string()).await?;
    ask(guest.socket().await?, watch(game.as_str().ok_or("no id")?), "snapshot").await?;

    let request =
        json!({"fen": START, "moves": random_moves(number, 6), "lines": 1, "threat": false});
    let question = Message::text(json!({"id": 1, "request": request}).to_string());
    ask(guest.feed("analysis/feed").await?, question, "item").await
}

/// Drops the socket at the first answer of this kind.
async fn ask(mut socket: Socket, question: Message, kind: &str) -> Fallible<()> {
    socket.send(question).await?;
    let answered = async {
        while let Some(message) = socket.next().await {
            let answer: Value = serde_json::from_slice(&message?.into_data()).unwrap_or_default();
            ensure(answer.get("failed").is_none(), || answer.to_string())?;
            if answer.get(kind).is_some() {
                return Ok(());
            }
        }
        Err("a socket closed".into())
    };
    timeout(Duration::from_secs(60), answered).await?
}

async fn back_up(binary: &str, data: &Path) -> Fallible<()> {
    let shelf = tempfile::tempdir()?;
    let mut command = Command::new(binary);
    command.arg("backup").arg(shelf.path()).arg("--data").arg(data).kill_on_drop(true);
    let output = command.output().await?;
    ensure(output.status.success(), || String::from_utf8_lossy(&output.stderr).into_owned())
}
