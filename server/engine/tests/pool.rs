//! The pool, against the real Stockfish and a scripted engine that fails in every way.
#![cfg(unix)]
#![expect(clippy::unwrap_used, reason = "the helpers are test code too")]

mod common;

use std::num::{NonZeroU8, NonZeroUsize};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use common::{PATIENT, START, line, stockfish};
use rookery_engine::{
    Analysis, EngineError, Fault, Job, Limits, Pool, PoolConfig, Priority, Score, Skill, Timeouts,
};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader, Lines};
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::Instant;

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R6K w - - 0 1";
const SOON: Duration = Duration::from_secs(1);

/// A folder in which the scripted engine follows a plan.
struct Stage(TempDir);

impl Stage {
    fn new(plan: &[&str]) -> Self {
        let stage = Self(tempfile::tempdir().unwrap());
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/common/scripted-engine.sh");
        symlink(script, stage.file("engine")).unwrap();
        symlink(stockfish(), stage.file("stockfish")).unwrap();
        fs::write(stage.file("plan"), plan.join("\n")).unwrap();
        assert!(Command::new("mkfifo").arg(stage.file("spy")).status().unwrap().success());
        stage
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn pool(&self, processes: usize, timeouts: Timeouts) -> Pool {
        Pool::new(self.config(processes, timeouts))
    }

    /// Turns never end.
    fn config(&self, processes: usize, timeouts: Timeouts) -> PoolConfig {
        let processes = NonZeroUsize::new(processes).unwrap();
        let engine = Some(self.file("engine"));
        PoolConfig { engine, processes, timeouts, turn: PATIENT.idle, ..PoolConfig::default() }
    }

    /// One process, with turns short enough to wait for.
    fn crowded_pool(&self) -> Pool {
        Pool::new(PoolConfig { turn: Duration::from_millis(30), ..self.config(1, PATIENT) })
    }

    fn launches(&self) -> Vec<String> {
        fs::read_to_string(self.file("pids")).unwrap_or_default().lines().map(Into::into).collect()
    }

    /// Counts the processes that still exist, zombies included.
    fn survivors(&self) -> usize {
        let exists = |pid: &&String| {
            let probe = Command::new("sh").args(["-c", "kill -0 $0", pid]).output();
            probe.unwrap().status.success()
        };
        self.launches().iter().filter(exists).count()
    }

    /// Waits for an engine that acts as `spy` to start.
    async fn spy(&self) -> Spy {
        Spy(BufReader::new(tokio::fs::File::open(self.file("spy")).await.unwrap()).lines())
    }
}

/// The commands that an engine is sent, as it gets them.
struct Spy(Lines<BufReader<tokio::fs::File>>);

impl Spy {
    /// The commands up to and including the next `go`, or until the engine has ended.
    async fn until_go(&mut self) -> Vec<String> {
        let mut commands: Vec<String> = Vec::new();
        while !commands.last().is_some_and(|last| last.starts_with("go"))
            && let Some(command) = self.0.next_line().await.unwrap()
        {
            commands.extend((command != "isready").then_some(command));
        }
        commands
    }

    async fn next_go(&mut self) -> String {
        self.until_go().await.pop().unwrap()
    }
}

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

/// An endless live analysis.
fn stream(pool: &Pool, opening: &str) -> JoinHandle<Result<Analysis, EngineError>> {
    let pool = pool.clone();
    let job = Job { line: line(START, opening), ..endless(Priority::LiveAnalysis) };
    tokio::spawn(async move { pool.stream(job, watch::channel(None).0).await })
}

async fn assert_finds_the_mate(pool: &Pool) {
    let analysis = pool.search(game_move()).await.unwrap();
    assert_eq!(line(MATE_IN_ONE, "").position().san(analysis.best), "Ra8#");
    assert_eq!(analysis.score(), Score::Mates(1));
}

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
    let stage = Stage::new(&["never-greets"; 3]);
    let pool = stage.pool(1, Timeouts { start: Duration::from_millis(1), ..PATIENT });
    assert!(matches!(pool.search(game_move()).await, Err(EngineError::Failed(Fault::Hung))));
}

#[tokio::test]
async fn stray_lines_around_a_good_answer_are_ignored() {
    let stage = Stage::new(&["mumbles"]);
    let analysis = stage.pool(1, PATIENT).search(game_move()).await.unwrap();
    assert_eq!(analysis.score(), Score::Centipawns(7));
}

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
        ["setoption name Skill Level value 20", &position, "go nodes 1000"]
    );
    assert_finds_the_mate(&pool).await;
    assert_eq!(spy.until_go().await, [&position, "go nodes 1000"]);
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

#[tokio::test]
async fn a_search_that_runs_too_long_gives_its_best_so_far() {
    let stage = Stage::new(&[]);
    let pool = stage.pool(1, Timeouts { search: Duration::from_millis(200), ..PATIENT });
    let job = Job { variations: NonZeroU8::new(3).unwrap(), ..endless(Priority::LiveAnalysis) };
    assert!(!pool.search(job).await.unwrap().variations.is_empty());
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
