//! Plays several 1+0 games of level 10 against itself at once, in real time, on one Stockfish
//! process. Exits with a failure if a flag falls.

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::Duration;

use app::Level;
use rookery_engine::{Action, Bots, EngineError, Pool, PoolConfig, TimeLeft};
use rules::{Line, Rules};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

const GAMES: u64 = 4;
const MOVES: usize = 150;
const BASE: Duration = Duration::from_secs(60);

/// The lower clock after `MOVES` moves each. A game that ends sooner starts again on the same clocks.
async fn least_time_left(bots: Bots, seed: u64) -> Result<Duration, EngineError> {
    let (mut line, mut clocks) = (Line::default(), [BASE; 2]);
    for ply in 0..2 * MOVES {
        let (clock, started) = (&mut clocks[ply % 2], Instant::now());
        let time = TimeLeft { remaining: *clock, increment: Duration::ZERO };
        let choice = bots.choose(Level::STRONGEST, &line, Some(time), seed).await?;
        sleep_until(started + choice.pause).await;
        *clock = clock.saturating_sub(started.elapsed());
        match choice.action {
            Action::Move(played) if !line.position().after(played).is_game_over() => {
                line.push(played)
            }
            _ => line = Line::default(),
        }
    }
    Ok(clocks[0].min(clocks[1]))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let config = PoolConfig { processes: NonZeroUsize::MIN, ..PoolConfig::default() };
    let bots = Bots::with_pool(Pool::new(config));
    let games: JoinSet<_> = (0..GAMES).map(|seed| least_time_left(bots.clone(), seed)).collect();
    let least = games
        .join_all()
        .await
        .into_iter()
        .try_fold(BASE, |least, left| left.map(|left| least.min(left)));
    bots.shutdown().await;
    match least {
        Ok(least) => {
            println!("Least time left after {MOVES} moves in {GAMES} games of 1+0: {least:.1?}");
            if least.is_zero() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
        }
        Err(error) => {
            eprintln!("The games could not be played: {error}");
            ExitCode::FAILURE
        }
    }
}
