//! Which job runs when there are more of them than processes.

use std::num::NonZeroU8;
use std::time::Duration;

use rookery_engine::{Analysis, EngineError, Job, Limits, Pool, Priority, Score};
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::Instant;

use crate::common::{PATIENT, START, line};
use crate::stage::Stage;
use crate::{ENDLESS, assert_finds_the_mate, endless, quick, start};

/// An endless live analysis.
fn stream(pool: &Pool, opening: &str) -> JoinHandle<Result<Analysis, EngineError>> {
    let pool = pool.clone();
    let job = Job { line: line(START, opening), ..endless(Priority::LiveAnalysis) };
    tokio::spawn(async move { pool.stream(job, watch::channel(None).0).await })
}

#[tokio::test]
async fn lower_work_yields_and_is_resumed_with_its_whole_budget() {
    let stage = Stage::new(&["spy"]);
    let pool = stage.pool(1, PATIENT);
    let lower = start(&pool, endless(Priority::LiveAnalysis));
    let mut spy = stage.spy().await;
    assert_eq!(spy.next_go().await, ENDLESS);
    assert_finds_the_mate(&pool).await;
    assert_eq!(spy.next_go().await, "go nodes 1000");
    assert_eq!(spy.next_go().await, ENDLESS);
    assert!(!lower.is_finished());
}

#[tokio::test]
async fn waiting_jobs_are_served_by_priority_and_then_by_age() {
    use Priority::{AwaitedReview, Background, GameMove, LiveAnalysis};
    let stage = Stage::new(&["spy"]);
    let pool = stage.pool(1, PATIENT);
    let blocker = start(&pool, endless(GameMove));
    let mut spy = stage.spy().await;
    spy.until_go().await;
    let jobs =
        [(Background, 5), (LiveAnalysis, 2), (AwaitedReview, 4), (LiveAnalysis, 3), (GameMove, 1)];
    let _searches = jobs.map(|(priority, nodes)| start(&pool, quick(priority, nodes)));
    blocker.abort();
    for nodes in 1..=5 {
        assert_eq!(spy.next_go().await, format!("go nodes {nodes}"));
    }
}

#[tokio::test]
async fn live_searches_take_turns_and_a_review_still_gets_through() {
    let stage = Stage::new(&["spy"]);
    let pool = stage.crowded_pool();
    let _searches = ["e4", "d4"].map(|opening| stream(&pool, opening));
    let mut spy = stage.spy().await;
    let mut turns = Vec::new();
    for _ in 0..4 {
        let commands = spy.until_go().await;
        turns.push(commands[commands.len() - 2].rsplit(' ').next().unwrap().to_owned());
    }
    assert_eq!(turns, ["e2e4", "d2d4", "e2e4", "d2d4"]);
    for priority in [Priority::AwaitedReview, Priority::Background] {
        assert_eq!(pool.search(quick(priority, 1_000)).await.unwrap().score(), Score::Mates(1));
    }
}

#[tokio::test]
async fn a_stream_only_deepens_and_ends_though_it_keeps_yielding() {
    let stage = Stage::new(&[]);
    let pool = stage.crowded_pool();
    let _rival = stream(&pool, "");
    let job = Job::new(line(START, "e4"), Priority::LiveAnalysis, Limits::nodes(60_000));
    let job = Job { variations: NonZeroU8::new(3).unwrap(), ..job };
    let (progress, mut news) = watch::channel(None::<Analysis>);
    let follow = async {
        let mut depths = Vec::new();
        while news.changed().await.is_ok() {
            let seen = news.borrow().clone().unwrap();
            assert_eq!(seen.variations.len(), 3);
            depths.push(seen.variations[0].depth);
        }
        depths
    };
    let (answer, depths) = tokio::join!(pool.stream(job, progress), follow);
    assert!(answer.unwrap().engine.starts_with("Stockfish "));
    assert!(depths.len() > 1 && depths.is_sorted_by(|a, b| a < b), "{depths:?}");
}

#[tokio::test]
async fn a_game_short_of_time_does_not_wait_for_another_game() {
    let stage = Stage::new(&["spy"]);
    let pool = stage.pool(1, PATIENT);
    let _leisurely = start(&pool, endless(Priority::GameMove));
    let mut spy = stage.spy().await;
    spy.until_go().await;
    let mut hurried = endless(Priority::GameMove);
    hurried.limits.deadline = Some(Instant::now() + Duration::from_millis(100));
    pool.search(hurried).await.unwrap();
    spy.until_go().await;
    assert_eq!(spy.next_go().await, ENDLESS);
}
