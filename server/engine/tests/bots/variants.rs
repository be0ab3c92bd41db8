//! The levels in the variants. Those with drops need no engine but the built-in one.

use std::time::Duration;

use app::Level;
use rookery_engine::{Action, Choice, TimeLeft, Turn, Wishes};
use rules::game::Signal;
use rules::{Line, Position, Role, Rules, Variant};

use crate::{bots, choice, level, play, stockfish, without_stockfish};

/// Every move allows Qg7 mate. A dropped pawn would not stop it, and a knight on e6 would.
const ONLY_A_DROP_SAVES: &str = "7k/p6p/5P1Q/8/8/8/8/4K3[] b";
/// As Fairy-Stockfish counts them. The last two need quiet moves.
const MATES_IN_THREE: [&str; 4] = [
    "1N1r4/pp1R1pNb/1k1pPp2/q2p3p/3pBb2/2P1N2P/PP3KP1/2nR3R[QBpp] b",
    "rk2B3/1p2R1p1/3p4/3p2Bp/pP6/P1N1P3/2PPB1PP/qN1KBq~NR[RNPqp] w",
    "7k/8/5K2/8/8/8/8/8[BN] w",
    "6k1/8/8/4K3/8/8/8/8[R] w",
];
const SHORT_OF_TIME: TimeLeft =
    TimeLeft { remaining: Duration::from_secs(9), increment: Duration::ZERO };

fn from(fen: &str, variant: Variant) -> Line {
    Line::new(Position::from_fen(fen, variant).unwrap())
}

async fn turn(fen: &str, signals: &[Signal], time: Option<TimeLeft>) -> Turn {
    let (line, mut wishes) = (from(fen, Variant::Bughouse), Wishes::default());
    signals.iter().for_each(|&signal| wishes.hear(signal));
    without_stockfish().choose_in_match(level(7), &line, time, 0, wishes).await.unwrap()
}

/// The move in SAN, or what the bot waits for.
async fn answer(fen: &str, signals: &[Signal]) -> String {
    match turn(fen, signals, None).await {
        Turn::Play(Choice { action: Action::Move(played), .. }) => {
            from(fen, Variant::Bughouse).position().san(played)
        }
        Turn::Wait { needs, .. } => format!("wait for {needs:?}"),
        other => panic!("{other:?}"),
    }
}

#[tokio::test]
async fn the_upper_levels_mate_by_a_drop_without_stockfish() {
    for variant in [Variant::Crazyhouse, Variant::Bughouse] {
        let line = from("6rk/6pp/8/8/8/8/8/4K3[N] w", variant);
        for level in Level::all().skip(5) {
            assert_eq!(choice(&without_stockfish(), level, &line, 0).await, "N@f7#", "{level}");
        }
    }
}

#[tokio::test]
async fn the_strongest_level_forces_mates_in_three_with_drops() {
    for fen in MATES_IN_THREE {
        let line = from(fen, Variant::Crazyhouse);
        let line = play(&without_stockfish(), line, [Level::STRONGEST, level(7)], 5, 0).await;
        assert!(line.position().is_checkmate() && line.plies().len() % 2 == 1, "{fen}");
    }
}

#[tokio::test]
async fn a_middling_level_beats_the_weakest_at_crazyhouse() {
    for seed in 0..2 {
        let line = Line::new(Position::initial(Variant::Crazyhouse));
        let line = play(&without_stockfish(), line, [level(5), level(1)], 200, seed).await;
        assert!(line.position().is_checkmate() && line.position().turn().is_black());
    }
}

#[tokio::test]
async fn a_bot_waits_when_only_a_new_piece_can_save_it_and_names_the_cheapest() {
    assert_eq!(answer("R5k1/5ppp/8/8/8/8/8/4K3[] b", &[]).await, "wait for Some(Knight)");
    assert_eq!(answer("R5k1/5ppp/8/8/8/8/8/4K3[n] b", &[]).await, "N@f8");
    assert_eq!(answer(ONLY_A_DROP_SAVES, &[]).await, "wait for Some(Knight)");
    assert!(matches!(turn(ONLY_A_DROP_SAVES, &[Signal::Go], None).await, Turn::Play(_)));
}

#[tokio::test]
async fn a_bot_holds_until_told_to_go_but_not_with_a_mate_or_a_falling_flag() {
    let start = &Position::default().fen();
    assert_eq!(answer(start, &[Signal::Hold]).await, "wait for None");
    assert_eq!(answer("6rk/6pp/8/8/8/8/8/4K3[N] w", &[Signal::Hold]).await, "N@f7#");
    let going = turn(start, &[Signal::Hold, Signal::Go], None).await;
    assert!(matches!(going, Turn::Play(Choice { pause: Duration::ZERO, .. })));

    assert!(matches!(turn(start, &[Signal::Hold], Some(SHORT_OF_TIME)).await, Turn::Play(_)));
    let time = TimeLeft { remaining: Duration::from_secs(12), ..SHORT_OF_TIME };
    let holding = turn(start, &[Signal::Hold], Some(time)).await;
    assert_eq!(holding, Turn::Wait { needs: None, at_most: Some(Duration::from_secs(2)) });
}

#[tokio::test]
async fn a_bot_takes_the_piece_that_its_partner_needs_and_then_forgets_the_wish() {
    let fen = "6k1/5ppp/8/2r1n3/3P4/8/5PPP/3R2K1[] w";
    assert_eq!(answer(fen, &[]).await, "dxc5");
    assert_eq!(answer(fen, &[Signal::Need(Role::Knight)]).await, "dxe5");

    let (position, mut wishes) =
        (Position::from_fen(fen, Variant::Bughouse).unwrap(), Wishes::default());
    wishes.hear(Signal::Need(Role::Knight));
    for (uci, is_met) in [("d4c5", false), ("d4e5", true)] {
        wishes.fulfil(&position, position.judge(uci.parse().unwrap()).unwrap());
        assert_eq!(wishes == Wishes::default(), is_met);
    }
}

#[tokio::test]
async fn a_bot_told_not_to_give_a_queen_declines_an_exchange_of_queens() {
    let fen = "6k1/5pp1/4p2p/3q4/8/7P/5PP1/3QR1K1[] w";
    assert_eq!(answer(fen, &[Signal::Need(Role::Queen)]).await, "Qxd5");
    let told = [Signal::Need(Role::Queen), Signal::Withhold(Role::Queen)];
    let careful = answer(fen, &told).await;
    assert!(careful.starts_with('Q') && careful != "Qxd5", "{careful}");
}

#[tokio::test]
async fn every_level_plays_chess960_with_castling_in_its_history() {
    let bots = bots(stockfish());
    let mut line = from("rk5r/pppppppp/8/8/8/8/PPPPPPPP/R5KR w HAha - 0 1", Variant::Chess960);
    // The king stays where it is, and Black's goes one square.
    for uci in ["g1h1", "b8a8"] {
        line.push(line.position().judge(uci.parse().unwrap()).unwrap());
    }
    let time = TimeLeft { remaining: Duration::from_secs(15), ..SHORT_OF_TIME };
    for level in Level::all() {
        let action = bots.choose(level, &line, Some(time), 0).await.unwrap().action;
        assert!(
            matches!(action, Action::Move(played) if line.position().is_legal(played)),
            "{level}"
        );
    }
}
