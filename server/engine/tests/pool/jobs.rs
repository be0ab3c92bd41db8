//! What an engine is told of a job, and what never reaches it.

use std::num::NonZeroU8;
use std::time::Duration;

use rookery_engine::{EngineError, Job, Limits, Pool, PoolConfig, Priority, Skill, Timeouts};

use crate::common::{PATIENT, START, line};
use crate::stage::Stage;
use crate::{MATE_IN_ONE, assert_finds_the_mate, endless, game_move};

#[tokio::test]
async fn only_changed_options_are_sent_and_none_leaks() {
    let stage = Stage::new(&["spy"]);
    let pool = stage.pool(1, PATIENT);
    let weak = Job { skill: Skill::new(0), ..game_move() };
    let (mut spy, _) = tokio::join!(stage.spy(), pool.search(weak));
    assert!(spy.until_go().await.contains(&"setoption name Skill Level value 0".to_owned()));

    let position = format!("position fen {MATE_IN_ONE} moves");
    assert_finds_the_mate(&pool).await;
    assert_eq!(
        spy.until_go().await,
        ["setoption name Skill Level value 20", "ucinewgame", &position, "go nodes 1000"]
    );
    let of_one_series = game_move();
    pool.search(of_one_series.clone()).await.unwrap();
    assert_eq!(spy.until_go().await, ["ucinewgame", &position, "go nodes 1000"]);
    pool.search(of_one_series).await.unwrap();
    assert_eq!(spy.until_go().await, [&position, "go nodes 1000"]);
}

#[tokio::test]
async fn a_search_finds_the_same_whatever_was_searched_before_it() {
    let stage = Stage::new(&[]);
    let pool = stage.pool(1, PATIENT);
    let search = async |nodes| {
        let job = Job::new(line(START, "e4 c5 Nf3 d6"), Priority::GameMove, Limits::nodes(nodes));
        pool.search(job).await.unwrap()
    };
    let alone = search(3_000).await;
    search(100_000).await;
    assert_eq!(search(3_000).await, alone);
}

#[tokio::test]
async fn drops_are_analysed_by_fairy_stockfish_or_not_at_all() {
    let stage = Stage::new(&[]);
    let pool = stage.pool(1, PATIENT);
    assert_finds_the_mate(&pool).await;
    let smothered = line("6rk/6pp/8/8/8/8/8/4K3[N] w - - 0 1", "");
    let job = Job::new(smothered.clone(), Priority::LiveAnalysis, Limits::nodes(5_000));
    let answer = pool.search(job.clone()).await;
    assert_eq!(smothered.position().san(answer.unwrap().best), "N@f7#");
    assert_eq!(stage.survivors(), 0);
    assert_finds_the_mate(&pool).await;

    let without = Pool::new(PoolConfig { fairy: stage.file("fairy"), ..stage.config(1, PATIENT) });
    assert!(matches!(without.search(job).await, Err(EngineError::FairyMissing)));
}

#[tokio::test]
async fn a_search_that_runs_too_long_gives_its_best_so_far() {
    let stage = Stage::new(&[]);
    let pool = stage.pool(1, Timeouts { search: Duration::from_millis(200), ..PATIENT });
    let job = Job { variations: NonZeroU8::new(3).unwrap(), ..endless(Priority::LiveAnalysis) };
    assert!(!pool.search(job).await.unwrap().variations.is_empty());
    assert_eq!(stage.launches().len(), 1);
}

#[tokio::test]
async fn positions_that_would_crash_stockfish_never_reach_it() {
    let stage = Stage::new(&[]);
    let pool = stage.pool(1, PATIENT);
    let refusal =
        async |fen| pool.search(Job { line: line(fen, ""), ..game_move() }).await.unwrap_err();
    let too_many_knights = "4k3/8/8/8/8/8/PPPPPPPP/NNNNKNNN w - - 0 1";
    assert!(matches!(refusal(too_many_knights).await, EngineError::UnreachablePosition));
    assert!(matches!(refusal("4k3/8/8/8/8/8/8/4K3[Qq] w - - 0 1").await, EngineError::DropVariant));
    assert!(matches!(refusal("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1").await, EngineError::NoLegalMove));
    assert!(stage.launches().is_empty());
}

#[tokio::test]
async fn the_engine_knows_the_history_and_both_kinds_of_castling() {
    let pool = Pool::new(PoolConfig { timeouts: PATIENT, ..PoolConfig::default() });
    let search = async |fen, moves| {
        let job = Job::new(line(fen, moves), Priority::GameMove, Limits::nodes(10_000));
        pool.search(job).await.unwrap().score()
    };
    // A queen down, Black saves the game only by repeating.
    let saved = search("6k1/8/8/8/8/8/8/KQ6 w - - 0 1", "Qc1 Kh8 Qb1 Kg8 Qc1 Kh8 Qb1").await;
    assert!(saved.capped().abs() < 10, "{saved:?}");
    // A misspelt move would silently end the list, and White would be asked to move again.
    for fen in ["6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1", "rk6/pp6/8/8/8/8/8/RK4Q1 w Aa - 0 1"] {
        assert!(search(fen, "O-O-O").await.capped() < -200, "{fen}");
    }
}
