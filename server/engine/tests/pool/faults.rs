//! Engines that die, hang or talk rubbish.

use std::time::Duration;

use rookery_engine::{EngineError, Fault, Score, Timeouts};

use crate::common::PATIENT;
use crate::stage::Stage;
use crate::{assert_finds_the_mate, game_move};

const SOON: Duration = Duration::from_secs(1);

async fn assert_survives(act: &str, timeouts: Timeouts) {
    let stage = Stage::new(&[act]);
    let pool = stage.pool(1, timeouts);
    assert_finds_the_mate(&pool).await;
    assert!(stage.launches().len() > 1, "{act}");
    assert_eq!(stage.survivors(), 1, "{act}");
}

#[tokio::test]
async fn an_engine_that_dies_or_talks_rubbish_is_replaced() {
    for act in ["dies-at-once", "dies", "endless-line", "illegal-move", "no-move", "no-search"] {
        assert_survives(act, PATIENT).await;
    }
}

#[tokio::test]
async fn an_engine_that_hangs_or_floods_is_replaced() {
    let timeouts = Timeouts { reply: SOON, ..PATIENT };
    tokio::join!(
        assert_survives("hangs", timeouts),
        assert_survives("floods", timeouts),
        assert_survives("never-moves", Timeouts { search: SOON, ..timeouts }),
    );
}

#[tokio::test]
async fn a_job_is_given_up_after_three_faults_and_the_pool_lives_on() {
    let stage = Stage::new(&["dies", "dies", "illegal-move"]);
    let pool = stage.pool(1, PATIENT);
    assert!(matches!(pool.search(game_move()).await, Err(EngineError::Failed(Fault::IllegalMove))));
    assert_eq!((stage.launches().len(), stage.survivors()), (3, 0));
    assert_finds_the_mate(&pool).await;
}

#[tokio::test]
async fn a_program_that_never_greets_is_given_up() {
    let stage = Stage::new(&["never-greets"]);
    let pool = stage.pool(1, Timeouts { start: Duration::from_millis(1), ..PATIENT });
    assert!(matches!(
        pool.search(game_move()).await,
        Err(EngineError::Unfit(Fault::NeverReady(_)))
    ));
}

#[tokio::test]
async fn an_engine_without_stockfishs_options_is_refused_at_once_by_name() {
    let stage = Stage::new(&["another-engine"]);
    let refusal = stage.pool(1, PATIENT).search(game_move()).await.unwrap_err().to_string();
    assert!(refusal.contains("Another 1.0 is not Stockfish: it has no option \"Skill Level\""));
    assert_eq!((stage.launches().len(), stage.survivors()), (1, 0));
}

#[tokio::test]
async fn stray_lines_around_a_good_answer_are_ignored() {
    let stage = Stage::new(&["mumbles"]);
    let analysis = stage.pool(1, PATIENT).search(game_move()).await.unwrap();
    assert_eq!(analysis.score(), Score::Centipawns(7));
}
