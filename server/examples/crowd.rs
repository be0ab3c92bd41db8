//! One blitz game before 500 spectators, who arrive, reconnect and leave all at once, on the binary
//! named as the argument.

#[allow(dead_code, reason = "the other runs use the rest")]
mod support;

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures::{SinkExt, StreamExt, TryStreamExt, stream};
use serde_json::json;
use tokio::runtime::Runtime;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use support::game::Game;
use support::{Browser, Fallible, Server, TABLE_HEAD, row, watch};

const SPECTATORS: usize = 500;
const PLIES: u32 = 600;
const PER_MOVE: Duration = Duration::from_millis(100);
/// How long the crowd stays, or stays away. Three of these make a round.
const PHASE: Duration = Duration::from_millis(3300);
const ROUNDS: u32 = 6;
/// Presence is told once a second at most.
const SETTLING: Duration = Duration::from_secs(3);
const STILLNESS: Duration = Duration::from_secs(12);
const P99_TARGET: Duration = Duration::from_millis(25);

#[derive(Default)]
struct Heard {
    snapshots: AtomicUsize,
    /// Everything but heartbeats.
    messages: AtomicUsize,
}

struct Crowd {
    browsers: Vec<Arc<Browser>>,
    game: String,
    heard: Arc<Heard>,
}

impl Crowd {
    async fn gather(address: String, game: String) -> Fallible<Self> {
        let opening = stream::iter(0..SPECTATORS).map(|_| Browser::open(&address));
        let browsers = opening.buffered(32).map_ok(Arc::new).try_collect().await?;
        Ok(Self { browsers, game, heard: Arc::default() })
    }

    /// They all leave when the result is dropped.
    fn arrive(&self) -> JoinSet<Fallible<()>> {
        let spectate = |browser: &Arc<Browser>| {
            spectate(Arc::clone(browser), self.game.clone(), Arc::clone(&self.heard))
        };
        self.browsers.iter().map(spectate).collect()
    }

    async fn come_and_go(&self) {
        for _ in 0..ROUNDS {
            for _ in ["arrive", "reconnect"] {
                let _present = self.arrive();
                sleep(PHASE).await;
            }
            sleep(PHASE).await;
        }
    }
}

async fn spectate(browser: Arc<Browser>, game: String, heard: Arc<Heard>) -> Fallible<()> {
    let mut socket = browser.socket().await?;
    socket.send(watch(&game)).await?;
    while let Some(message) = socket.try_next().await? {
        let text = if message.is_text() { message.to_text()? } else { continue };
        heard.messages.fetch_add(usize::from(text != r#""heartbeat""#), Relaxed);
        heard.snapshots.fetch_add(usize::from(text.starts_with(r#"{"snapshot""#)), Relaxed);
    }
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible<ExitCode> {
    let binary = std::env::args().nth(1).ok_or("usage: crowd PATH-TO-ROOKERY")?;
    rlimit::increase_nofile_limit(u64::MAX)?;
    let data = tempfile::tempdir()?;
    let server = Server::start(&binary, data.path())?;
    let mut game = Game::set_up(&server.address, 0, PLIES, 180).await?;

    // The crowd has a thread of its own, or the players' timings would include its reading.
    let theirs =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let outcome = measure(&server, &mut game, &theirs).await;
    theirs.shutdown_background();
    Ok(if outcome?.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

async fn measure(server: &Server, game: &mut Game, theirs: &Runtime) -> Fallible<[bool; 3]> {
    let crowd = theirs.spawn(Crowd::gather(server.address.clone(), game.id.clone())).await??;
    let moving = theirs.spawn(async move {
        crowd.come_and_go().await;
        let present = crowd.arrive();
        (crowd, present)
    });
    let mut delays = game.play(Instant::now(), PER_MOVE).await?;
    delays.sort_unstable();
    let (crowd, _present) = moving.await?;
    sleep(SETTLING).await;
    let (snapshots, arrivals) =
        (crowd.heard.snapshots.load(Relaxed), SPECTATORS * (2 * ROUNDS as usize + 1));

    let name = json!({"name": "Renamed"}).to_string();
    game.players[0].browser.call("people/rename", &name).await?;
    sleep(SETTLING).await;
    let before = crowd.heard.messages.load(Relaxed);
    sleep(STILLNESS).await;
    let chatter = crowd.heard.messages.load(Relaxed) - before;

    let at = |share: f64| delays[((delays.len() - 1) as f64 * share) as usize];
    let spread = format!("{:.1?} (median {:.1?}, worst {:.1?})", at(0.99), at(0.5), at(1.0));
    let each = format!("{snapshots} for {arrivals}");
    println!("{TABLE_HEAD}");
    Ok([
        row("Move to the opponent's socket, p99", &spread, "under 25 ms", at(0.99) < P99_TARGET),
        row("Snapshots for arrivals", &each, "one each", snapshots == arrivals),
        row("Messages but heartbeats, once still", &chatter.to_string(), "none", chatter == 0),
    ])
}
