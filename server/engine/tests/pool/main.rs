//! The pool, against the real Stockfish and a scripted engine that fails in every way.
#![cfg(unix)]
#![expect(clippy::unwrap_used, reason = "the helpers are test code too")]

#[path = "../common/mod.rs"]
mod common;
mod faults;
mod jobs;
mod processes;
mod stage;
mod turns;

use common::{START, line};
use rookery_engine::{Analysis, EngineError, Job, Limits, Pool, Priority, Score};
use tokio::task::JoinHandle;

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R6K w - - 0 1";

fn quick(priority: Priority, nodes: u64) -> Job {
    Job::new(line(MATE_IN_ONE, ""), priority, Limits::nodes(nodes))
}

fn game_move() -> Job {
    quick(Priority::GameMove, 1_000)
}

const ENDLESS: &str = "go nodes 1000000000000";

fn endless(priority: Priority) -> Job {
    Job::new(line(START, ""), priority, Limits::nodes(1_000_000_000_000))
}

fn start(pool: &Pool, job: Job) -> JoinHandle<Result<Analysis, EngineError>> {
    let pool = pool.clone();
    tokio::spawn(async move { pool.search(job).await })
}

async fn assert_finds_the_mate(pool: &Pool) {
    let analysis = pool.search(game_move()).await.unwrap();
    assert_eq!(line(MATE_IN_ONE, "").position().san(analysis.best), "Ra8#");
    assert_eq!(analysis.score(), Score::Mates(1));
}
