use std::collections::HashSet;

use app::training::Theme;
use engine::{Pool, PoolConfig};
use rookery_puzzles::{Miner, built_in, rating};
use rules::notation::read_move;
use rules::{Line, Position, Rules, Variant};

#[test]
fn a_thousand_are_built_in_each_legal_different_and_rated_by_the_method() {
    let all = built_in::all();
    assert!(all.len() >= 1000);
    assert_eq!(all.iter().map(|puzzle| &puzzle.task.fen).collect::<HashSet<_>>().len(), all.len());
    for puzzle in all {
        let line = puzzle.task.solved().unwrap();
        assert_eq!(
            line.position().is_checkmate(),
            puzzle.themes.contains(&Theme::Mate),
            "{}",
            puzzle.id
        );
        assert_eq!(rating::estimate(&puzzle.task), Some(puzzle.rating), "{}", puzzle.id);
    }
    for theme in [
        Theme::MateIn1,
        Theme::MateIn2,
        Theme::Fork,
        Theme::Pin,
        Theme::Skewer,
        Theme::HangingPiece,
    ] {
        assert!(
            all.iter().filter(|puzzle| puzzle.themes.contains(&theme)).count() >= 12,
            "{theme:?}"
        );
    }
}

#[tokio::test]
async fn a_fork_is_found_and_named_and_an_even_trade_is_no_puzzle() {
    let pool = Pool::new(PoolConfig::default());
    let mine = async |moves: &str| {
        let mut line = Line::default();
        moves.split(' ').for_each(|san| line.push(read_move(line.position(), san).unwrap()));
        Miner::new(pool.clone()).mine(&line).await.unwrap()
    };
    assert_eq!(mine("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 d4 exd4 Qxd4 Qxd4 Nxd4").await, []);

    let start = Position::from_fen("3q2k1/5ppp/2N5/8/8/5P2/6PP/5RK1 b", Variant::Standard).unwrap();
    let tried = ["Qc7", "Qd5"].map(|san| read_move(&start, san).unwrap());
    let fork =
        Miner::new(pool.clone()).find(&Line::new(start), &tried, |_| true).await.unwrap().unwrap();
    assert_eq!((fork.task.solution[0].to_string(), fork.task.solution.len()), ("c6e7".into(), 3));
    assert!(fork.themes.contains(&Theme::Fork), "{fork:?}");
    pool.shutdown().await;
}
