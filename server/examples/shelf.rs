//! Adds five million puzzles, copies of those in the folder of outside data, to the binary named as the
//! argument while games go on. Then asks for the next puzzle of every theme and difficulty.

#[allow(dead_code, reason = "the fault run uses the rest")]
mod support;

use std::fs::File;
use std::io::{BufWriter, Write, read_to_string};
use std::net::TcpListener;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use app::library::Choice;
use app::training::{Difficulty, Theme};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde_json::json;
use tokio::time::{Instant, sleep};

use support::game::Game;
use support::{Browser, Fallible, Server, TABLE_HEAD, row};

const ROWS: usize = 5_000_000;
const GAMES: u32 = 20;

/// Serves the packed copies once, as lichess would, and returns their address.
fn serve_copies(data: &Path) -> Fallible<String> {
    let text =
        read_to_string(GzDecoder::new(File::open(data.join("puzzles/lichess-90k.csv.gz"))?))?;
    let mut packer = BufWriter::new(GzEncoder::new(Vec::new(), Compression::fast()));
    let (header, rows) = text.split_once('\n').ok_or("no header")?;
    writeln!(packer, "{header}")?;
    let copies = (0..).flat_map(|copy| rows.lines().map(move |line| (copy, line)));
    copies.take(ROWS).try_for_each(|(copy, line)| writeln!(packer, "{copy}{line}"))?;
    let (file, listener) =
        (packer.into_inner().or(Err("no memory"))?.finish()?, TcpListener::bind("127.0.0.1:0")?);
    let address = format!("http://{}/puzzles.csv.gz", listener.local_addr()?);
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept()?;
        write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", file.len())?;
        stream.write_all(&file)?;
        std::io::copy(&mut stream, &mut std::io::sink())
    });
    Ok(address)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible<ExitCode> {
    let [binary, outside] =
        [1, 2].map(|place| std::env::args().nth(place).ok_or("usage: shelf PATH-TO-ROOKERY DIR"));
    let (binary, data) = (binary?, tempfile::tempdir()?);
    let server = Server::start_with(
        &binary,
        data.path(),
        &[("ROOKERY_PUZZLES_FROM", &serve_copies(Path::new(&outside?))?), ("NO_PROXY", "*")],
    )?;
    let mut organiser = Browser::organiser(&binary, data.path(), &server.address).await?;
    let mut games = Vec::new();
    for seed in 0..GAMES {
        games.push(Game::set_up(&server.address, seed, 30, 600).await?);
    }

    let start = Instant::now();
    let playing = (0..).zip(games).map(|(number, mut game)| {
        tokio::spawn(async move {
            game.play(start + Duration::from_secs(1) * number / GAMES, Duration::from_secs(1)).await
        })
    });
    let playing: Vec<_> = playing.collect();
    organiser.call("add-ons/fetch", r#"{"add_on":"puzzles"}"#).await?;
    let added = loop {
        match organiser.call("add-ons/job", r#"{"add_on":"puzzles"}"#).await?.get("ended") {
            Some(outcome) => break outcome["Ok"]["added"].as_u64().ok_or(outcome.to_string())?,
            None => sleep(Duration::from_millis(100)).await,
        }
    };
    let (took, peak, mut delays) = (start.elapsed(), server.megabytes("VmHWM")?, Vec::new());
    for game in playing {
        delays.extend(game.await??);
    }
    let bytes = data.path().join("puzzles/lichess.sqlite").metadata()?.len() as f64 / added as f64;

    let mut waits = Vec::new();
    for theme in Theme::all().map(Some).chain([None]) {
        for &(difficulty, _) in Difficulty::ALL {
            let (body, asked) = (
                json!({"choice": {"theme": theme, "difficulty": difficulty}}).to_string(),
                Instant::now(),
            );
            let offered = organiser.call("puzzles/next", &body).await?;
            waits.push(asked.elapsed());
            // Solving each takes the rating to the top of the scale, where puzzles are scarce.
            let moves: Vec<_> = offered["puzzle"]["task"]["solution"]
                .as_array()
                .ok_or("no puzzle")?
                .iter()
                .step_by(2)
                .collect();
            organiser
                .call(
                    "puzzles/answer",
                    &json!({"id": offered["puzzle"]["id"], "attempt": {"moves": moves}})
                        .to_string(),
                )
                .await?;
        }
    }
    waits.sort_unstable();
    delays.sort_unstable();
    let (worst, p99) = (waits[waits.len() - 1], delays[delays.len() * 99 / 100]);
    println!("{TABLE_HEAD}");
    let met = [
        row(
            "Fetching and adding",
            &format!("{added} in {took:.1?}"),
            "all, under 60 s",
            added == ROWS as u64 && took.as_secs() < 60,
        ),
        row("The server's peak memory", &format!("{peak:.0} MB"), "under 200 MB", peak < 200.0),
        row(
            "Moves of 20 games meanwhile, p99",
            &format!("{p99:.1?}"),
            "under 25 ms",
            p99 < Duration::from_millis(25),
        ),
        row("On disk", &format!("{bytes:.0} bytes a puzzle"), "at most 120", bytes <= 120.0),
        row(
            "The next puzzle, slowest",
            &format!("{worst:.1?} (median {:.1?})", waits[waits.len() / 2]),
            "under 10 ms",
            worst < Duration::from_millis(10),
        ),
    ];
    Ok(if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
