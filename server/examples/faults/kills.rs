//! `kill -9` at a random moment of play, import and review, again and again on one data folder.

use std::cell::Cell;
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use futures::future::try_join_all;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use crate::audit::{Audit, audit};
use crate::ensure;
use crate::importer::Importer;
use crate::pair::Pair;
use crate::support::{Browser, Fallible, Refusal, Server, row};

const PAIRS: u64 = 4;
/// How long each server lives once it has been checked.
const LIFE_MS: Range<u64> = 20..1500;
const THINKING_MS: Range<u64> = 0..60;
/// No life is long enough for a whole review, so one in this many waits for one first.
const KILLS_PER_REVIEW: u32 = 10;
const PATIENCE: Duration = Duration::from_secs(120);

pub async fn run(binary: &str, data: &Path, kills: u32) -> Fallible<bool> {
    let mut server = Server::start(binary, data)?;
    let mut pairs = try_join_all((0..PAIRS).map(|n| Pair::sign_up(&server.address, n))).await?;
    let mut importer = Importer::new(&server.address).await?;
    importer.import().await?;
    let (mut last, mut amid_imports, mut amid_reviews) = (Audit::default(), 0, 0);
    for kill in 1..=kills {
        let numbered = |fault| format!("kill {kill}: {fault}");
        live_and_die(server, &mut pairs, &mut importer).await.map_err(numbered)?;
        let found = audit(data).map_err(numbered)?;
        ensure(found.reviews_done >= last.reviews_done, || "a review was lost".to_owned())
            .map_err(numbered)?;
        amid_imports += u32::from(importer.is_under_way);
        amid_reviews += u32::from(found.reviews_waiting > 0);
        last = found;

        server = Server::start(binary, data).map_err(numbered)?;
        for pair in &mut pairs {
            pair.recover(&server.address).await.map_err(numbered)?;
        }
        importer.recover(&server.address).await.map_err(numbered)?;
        if kill.is_multiple_of(KILLS_PER_REVIEW)
            && let Some(game) = pairs[0].games.get((kill / KILLS_PER_REVIEW - 1) as usize)
            && game.is_over
        {
            let mut reader = Browser::open(&server.address).await?;
            await_review(&mut reader, &game.id, |state| state.get("done").is_some()).await?;
        }
    }

    try_join_all(pairs.iter_mut().map(|pair| pair.recover_all(&server.address))).await?;
    let games = || pairs.iter().flat_map(|pair| &pair.games);
    let finished: Vec<_> = games().filter(|game| game.is_over).map(|game| &*game.id).collect();
    expect_filed(&server, data, &finished).await?;

    let (moves, finished) = (games().map(|game| game.kept).sum::<usize>(), finished.len());
    ensure(last.games_rated as usize == finished, || {
        format!("{finished} games ended, but {} were rated", last.games_rated)
    })?;
    let amid = format!("{amid_imports} during an import, {amid_reviews} with reviews in hand");
    let all = |measure, count: &dyn ToString| row(measure, &count.to_string(), "all", true);
    // A run too short to meet every kind of work proves nothing about the kinds that it missed.
    let met_all_work = amid_imports > 0 && amid_reviews > 0 && last.reviews_done > 0;
    row("Kills", &format!("{kills}: all during play, {amid}"), "some of each", met_all_work);
    all("Moves kept", &moves);
    all("Finished games rated exactly once", &finished);
    all("Finished games with a PGN file, a library entry and a review done or queued", &finished);
    all("Imported games kept, each once", &importer.games());
    all("Finished reviews kept", &last.reviews_done);
    all("Clean integrity checks of all three databases", &kills);
    Ok(met_all_work)
}

async fn live_and_die(server: Server, pairs: &mut [Pair], importer: &mut Importer) -> Fallible<()> {
    let (life, is_dead) = (Duration::from_millis(fastrand::u64(LIFE_MS)), Cell::new(false));
    // Only a dead server may fail a call, and only by not answering.
    let excuse = |outcome: Fallible<()>| match outcome {
        Err(cause) if is_dead.get() && !cause.is::<Refusal>() => Ok(()),
        outcome => outcome,
    };
    let playing = pairs.iter_mut().map(|pair| async move { excuse(play(pair).await) });
    let importing = async {
        // Aimed so that about every other kill falls somewhere within it.
        sleep(life.saturating_sub(importer.took.mul_f64(2.0 * fastrand::f64()))).await;
        if is_dead.get() { Ok(()) } else { excuse(importer.import().await) }
    };
    let killing = async {
        sleep(life).await;
        drop(server);
        is_dead.set(true);
        Fallible::Ok(())
    };
    tokio::try_join!(try_join_all(playing), importing, killing).map(drop)
}

async fn play(pair: &mut Pair) -> Fallible<()> {
    loop {
        pair.step().await?;
        sleep(Duration::from_millis(fastrand::u64(THINKING_MS))).await;
    }
}

/// A server files what the last one still owed in its own time.
async fn expect_filed(server: &Server, data: &Path, games: &[&str]) -> Fallible<()> {
    let mut reader = Browser::open(&server.address).await?;
    // The review is asked for last, after the file and the library's copy are written.
    for game in games {
        await_review(&mut reader, game, |state| *state != "absent").await?;
    }
    let files = fs::read_dir(data.join("games"))?.count();
    let listed =
        reader.call("library/page", r#"{"filter":{"player":"Anna"}}"#).await?["total"].take();
    ensure(files == games.len() && listed == games.len(), || {
        format!(
            "{} games ended, but there are {files} files and {listed} in the library",
            games.len()
        )
    })
}

async fn await_review(
    reader: &mut Browser,
    game: &str,
    wanted: fn(&Value) -> bool,
) -> Fallible<()> {
    let (arguments, deadline) = (json!({"game": game}).to_string(), Instant::now() + PATIENCE);
    while !wanted(&reader.call("review/state", &arguments).await?) {
        ensure(Instant::now() < deadline, || format!("the review of game {game} never came"))?;
        sleep(Duration::from_millis(100)).await;
    }
    Ok(())
}
