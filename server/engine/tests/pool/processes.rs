//! When processes start and end.

use std::env;
use std::process::{Command, Stdio};
use std::time::Duration;

use rookery_engine::{EngineError, Pool, PoolConfig, Priority, Timeouts};

use crate::common::PATIENT;
use crate::stage::Stage;
use crate::{ENDLESS, assert_finds_the_mate, endless, game_move, start};

#[tokio::test]
async fn processes_start_on_demand_up_to_the_bound_and_are_kept() {
    let stage = Stage::new(&[]);
    let pool = stage.pool(2, PATIENT);
    tokio::task::yield_now().await;
    assert!(stage.launches().is_empty());
    for search in [(); 8].map(|()| start(&pool, game_move())) {
        search.await.unwrap().unwrap();
    }
    assert_eq!(stage.launches().len(), 2);
}

#[tokio::test]
async fn an_idle_process_is_closed_and_another_starts_when_needed() {
    let stage = Stage::new(&["spy"]);
    let pool = stage.pool(1, Timeouts { idle: Duration::ZERO, ..PATIENT });
    let (mut spy, ()) = tokio::join!(stage.spy(), assert_finds_the_mate(&pool));
    spy.until_go().await;
    assert!(spy.until_go().await.is_empty());
    assert_finds_the_mate(&pool).await;
    assert_eq!(stage.launches().len(), 2);
}

#[tokio::test]
async fn dropping_a_search_stops_it_and_keeps_the_process() {
    let stage = Stage::new(&["spy"]);
    let pool = stage.pool(1, PATIENT);
    let search = start(&pool, endless(Priority::GameMove));
    let mut spy = stage.spy().await;
    spy.until_go().await;
    search.abort();
    assert_finds_the_mate(&pool).await;
    assert_eq!(spy.until_go().await[0], "stop");
    assert_eq!(stage.launches().len(), 1);
}

#[tokio::test]
async fn shutdown_leaves_no_process_busy_or_idle() {
    let stage = Stage::new(&[]);
    let pool = stage.pool(2, PATIENT);
    let busy = start(&pool, endless(Priority::Background));
    start(&pool, game_move()).await.unwrap().unwrap();
    pool.shutdown().await;
    assert_eq!(stage.survivors(), 0);
    assert!(matches!(busy.await.unwrap(), Err(EngineError::ShutDown)));
    assert!(matches!(pool.search(game_move()).await, Err(EngineError::ShutDown)));
}

/// Runs itself a second time, as the server that is killed.
#[tokio::test]
async fn a_searching_engine_ends_when_the_server_is_killed() {
    const ENGINE: &str = "ROOKERY_TEST_ENGINE";
    if let Some(engine) = env::var_os(ENGINE) {
        let config =
            PoolConfig { engine: Some(engine.into()), timeouts: PATIENT, ..PoolConfig::default() };
        Pool::new(config).search(endless(Priority::GameMove)).await.unwrap();
        return;
    }
    let stage = Stage::new(&["spy"]);
    let mut server = Command::new(env::current_exe().unwrap())
        .arg("a_searching_engine_ends_when_the_server_is_killed")
        .env(ENGINE, stage.file("engine"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let mut spy = stage.spy().await;
    assert_eq!(spy.next_go().await, ENDLESS);
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(spy.until_go().await.is_empty());
}
