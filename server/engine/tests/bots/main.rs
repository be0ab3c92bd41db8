//! The levels and the advice, with the real Stockfish and without any.
#![expect(clippy::unwrap_used, reason = "the helpers are test code too")]

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/lone_king.rs"]
mod lone_king;
mod personas;
mod variants;

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use app::Level;
use common::{PATIENT, START, line, stockfish};
use rookery_engine::{Action, Bots, EngineError, Pool, PoolConfig, TimeLeft};
use rules::{Color, Line, Role, Rules};

fn bots(engine: PathBuf) -> Bots {
    let config = PoolConfig { engine: Some(engine), timeouts: PATIENT, ..PoolConfig::default() };
    Bots::with_pool(Pool::new(config))
}

fn without_stockfish() -> Bots {
    bots("no/such/engine".into())
}

fn with_and_without_stockfish() -> [Bots; 2] {
    [bots(stockfish()), without_stockfish()]
}

fn level(number: u8) -> Level {
    number.try_into().unwrap()
}

/// The move in SAN, or "claim".
async fn choice(bots: &Bots, level: Level, line: &Line, seed: u64) -> String {
    match bots.choose(level, line, None, seed).await.unwrap().action {
        Action::Move(played) => line.position().san(played),
        Action::ClaimDraw => "claim".into(),
        Action::Resign => "resign".into(),
    }
}

/// Plays on for at most `plies`, with `first` moving first.
async fn play(
    bots: &Bots,
    mut line: Line,
    [first, second]: [Level; 2],
    plies: usize,
    seed: u64,
) -> Line {
    for level in [first, second].into_iter().cycle().take(plies) {
        if line.forced_ending().is_some() {
            break;
        }
        let action = bots.choose(level, &line, None, seed).await.unwrap().action;
        let Action::Move(played) = action else { break };
        assert!(line.position().is_legal(played));
        line.push(played);
    }
    line
}

#[tokio::test]
async fn without_stockfish_its_levels_refuse_and_the_others_play() {
    let bots = without_stockfish();
    assert!(!bots.has_stockfish());
    for level in Level::all() {
        match bots.choose(level, &Line::default(), None, 0).await {
            Ok(_) => assert!(!level.needs_stockfish()),
            Err(EngineError::StockfishMissing(_)) => assert!(level.needs_stockfish()),
            Err(other) => panic!("{other}"),
        }
    }
}

#[cfg(unix)]
#[tokio::test]
async fn stockfish_installed_later_is_picked_up() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("stockfish");
    let (bots, line) = (bots(path.clone()), line(START, "f3 e5 g4"));
    assert!(bots.choose(level(9), &line, None, 0).await.is_err());
    std::os::unix::fs::symlink(stockfish(), path).unwrap();
    assert!(bots.has_stockfish());
    assert_eq!(choice(&bots, level(9), &line, 0).await, "Qh4#");
}

#[tokio::test]
async fn the_same_seed_plays_the_same_game() {
    let bots = without_stockfish();
    let game = async |seed| play(&bots, Line::default(), [level(1), level(3)], 60, seed).await;
    assert_eq!(game(1).await, game(1).await);
    assert_ne!(game(1).await, game(2).await);
}

#[tokio::test]
async fn every_level_varies_its_first_move() {
    let bots = bots(stockfish());
    for level in Level::all() {
        let mut seen = HashSet::new();
        for seed in 0..30 {
            seen.insert(choice(&bots, level, &Line::default(), seed).await);
        }
        assert!(seen.len() >= 3, "level {level}: {seen:?}");
    }
}

#[tokio::test]
async fn a_beginner_overlooks_threats_that_the_best_built_in_level_meets() {
    // Black's queen is attacked by the bishop on g5.
    let (bots, line) = (without_stockfish(), line(START, "d4 e6 Nf3 a6 Bg5"));
    let mut losses = [0, 0];
    for (level, lost) in [Level::WEAKEST, Level::STRONGEST_BUILT_IN].into_iter().zip(&mut losses) {
        for seed in 0..100 {
            let after = play(&bots, line.clone(), [level; 2], 1, seed).await;
            let replies = after.position().legal_moves();
            *lost += usize::from(replies.iter().any(|reply| reply.capture() == Some(Role::Queen)));
        }
    }
    assert!((15..70).contains(&losses[0]) && losses[1] < 10, "{losses:?}");
}

#[tokio::test]
async fn built_in_levels_from_three_up_mate_a_lone_king_inside_fifty_moves() {
    let bots = without_stockfish();
    for level in Level::all().skip(2).filter(|level| !level.needs_stockfish()) {
        for (role, round) in [(Role::Queen, 0), (Role::Rook, 1), (Role::Rook, 2)] {
            let seed = 1_000 + 3 * u64::from(level.number()) + round;
            let mut game = Line::new(lone_king::start(role, seed));
            for _ in 0..50 {
                game = play(&bots, game, [level; 2], 1, seed).await;
                let Some(defence) = lone_king::defend(game.position()) else { break };
                game.push(defence);
            }
            assert!(game.position().is_checkmate(), "level {level}: {}", game.start().fen());
        }
    }
}

#[tokio::test]
async fn a_draw_is_claimed_when_behind_and_not_when_ahead() {
    let bots = bots(stockfish());
    let shuffles = "Kh8 Kh1 Kg8 Kg1 Kh8 Kh1 Kg8 Kg1";
    let behind = line("6k1/5ppp/8/8/8/8/1Q3PPP/6K1 b - - 0 30", shuffles);
    let ahead = line("6k1/1q3ppp/8/8/8/8/5PPP/6K1 b - - 0 30", shuffles);
    let fifty_moves = line("6k1/5ppp/8/8/8/8/1Q3PPP/6K1 b - - 100 90", "");
    for level in Level::all().take(9) {
        assert_eq!(choice(&bots, level, &behind, 0).await, "claim", "level {level}");
        assert_eq!(choice(&bots, level, &fifty_moves, 0).await, "claim", "level {level}");
        for seed in 0..5 {
            let played = choice(&bots, level, &ahead, seed).await;
            assert!(played != "claim" && played != "Kh8", "level {level}: {played}");
        }
    }
}

#[tokio::test]
async fn every_level_moves_at_once_with_no_time_left() {
    let (bots, line) = (bots(stockfish()), line(START, "h4 e5 a4 d5 Rh3"));
    let time = TimeLeft { remaining: Duration::ZERO, increment: Duration::ZERO };
    for level in Level::all() {
        let choice = bots.choose(level, &line, Some(time), 0).await.unwrap();
        assert!(matches!(choice.action, Action::Move(played) if line.position().is_legal(played)));
        assert_eq!(choice.pause, Duration::ZERO);
    }
}

#[tokio::test]
async fn composed_positions_are_left_to_the_built_in_engine() {
    let bots = bots(stockfish());
    let queens = line("qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w - - 0 1", "");
    let refusal = bots.choose(Level::STRONGEST, &queens, None, 0).await;
    assert!(matches!(refusal, Err(EngineError::UnreachablePosition)));
    assert_eq!(play(&bots, queens, [level(5), level(1)], 4, 0).await.plies().len(), 4);
    let drop_mate = line("6rk/6pp/8/8/8/8/8/4K3[N] w - - 0 1", "");
    assert_eq!(drop_mate.position().san(bots.hint(&drop_mate).await.unwrap()), "N@f7#");
}

#[tokio::test]
async fn a_hint_finds_the_tactic() {
    for bots in with_and_without_stockfish() {
        for (fen, best) in [
            ("r3k3/pp6/8/3N4/8/8/PP6/4K3 w - - 0 1", "Nc7+"),
            ("r6k/6pp/7N/8/8/1Q6/8/6K1 w - - 0 1", "Qg8+"),
            ("8/2q1P1k1/8/8/8/8/P7/K7 w - - 0 1", "e8=N+"),
        ] {
            let line = line(fen, "");
            assert_eq!(line.position().san(bots.hint(&line).await.unwrap()), best);
        }
        let mated = line(START, "f3 e5 g4 Qh4");
        assert!(matches!(bots.hint(&mated).await, Err(EngineError::NoLegalMove)));
    }
}

#[tokio::test]
async fn the_guard_punishes_blunders_and_lets_the_rest_pass() {
    for bots in with_and_without_stockfish() {
        for (why, fen, moves, expected) in [
            ("allows mate", START, "e4 e5 Bc4 Nc6 Qh5 Nf6", Some("Qxf7#")),
            ("hangs the queen", START, "e4 e5 Nf3 Qh4", Some("Nxh4")),
            ("no move yet", START, "", None),
            ("a good move", START, "e4 e5 Nf3", None),
            ("a gambit", START, "d4 d5 c4", None),
            ("an exchange", START, "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", None),
            ("gives mate", START, "f3 e5 g4 Qh4", None),
            ("already lost", "r2q2k1/5ppp/8/8/8/8/5PPP/1N3K2 w - - 0 30", "Nd2", None),
            ("still crushing", "6k1/5ppp/8/4N3/8/8/5PPP/RQ4K1 w - - 0 30", "Nxf7", None),
        ] {
            let line = line(fen, moves);
            let reply =
                bots.punishment(&line).await.unwrap().map(|reply| line.position().san(reply));
            assert_eq!(reply.as_deref(), expected, "{why}");
        }
    }
}

#[tokio::test]
async fn draw_offers_are_answered_by_the_position_on_either_turn() {
    for bots in with_and_without_stockfish() {
        for turn in ["w", "b"] {
            for (why, fen, white, black) in [
                ("a rook up", "6k1/5ppp/8/8/8/8/5PPP/1R4K1 ? - - 0 40", false, true),
                ("played out", "r5k1/5ppp/8/8/8/8/5PPP/1R4K1 ? - - 0 40", true, true),
                ("just begun", &START.replace(" w ", " ? "), false, false),
            ] {
                let line = line(&fen.replace('?', turn), "");
                for (bot, expected) in [(Color::White, white), (Color::Black, black)] {
                    let accepts = bots.accepts_draw(level(4), &line, bot).await;
                    assert_eq!(accepts, expected, "{why}, {turn} to move, bot is {bot}");
                }
            }
        }
    }
}

#[tokio::test]
async fn nothing_is_searched_after_shutdown() {
    let (bots, line) = (bots(stockfish()), line(START, "h4"));
    bots.shutdown().await;
    for level in [Level::WEAKEST, Level::STRONGEST] {
        assert!(matches!(bots.choose(level, &line, None, 0).await, Err(EngineError::ShutDown)));
    }
}
