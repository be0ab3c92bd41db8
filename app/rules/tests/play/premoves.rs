use rookery_rules::premove::Plan;
use rookery_rules::{Role, Square};

use crate::scenario::{START, position, uci};

fn targets(plan: &Plan, from: Square) -> String {
    plan.targets(from).into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn targets_follow_geometry_and_ignore_blockers() {
    let plan = Plan::new(&position(START), &[]);
    assert_eq!(targets(&plan, Square::E7), "e5 d6 e6 f6");
    assert_eq!(targets(&plan, Square::F8), "a3 b4 c5 d6 h6 e7 g7");
    assert_eq!(targets(&plan, Square::E8), "d7 e7 f7 a8 c8 d8 f8 g8 h8");
}

#[test]
fn queued_premoves_build_on_each_other() {
    let queue = ["e8g8", "b2b1n", "b1c3"].map(uci);
    let plan = Plan::new(&position("r3k2r/8/8/8/8/8/1p6/4K3 w kq"), &queue);
    assert_eq!(plan.board().to_string(), "r4rk1/8/8/8/8/2n5/8/4K3");
    assert_eq!(targets(&plan, Square::G8), "f7 g7 h7 f8 h8");
}

#[test]
fn a_planned_drop_leaves_the_pocket_and_may_land_where_the_opponent_stands() {
    let plan = Plan::new(&position("4k3/8/8/8/8/8/4P3/4K3[Nnnp] w"), &[uci("N@f3")]);
    assert_eq!(plan.board().to_string(), "4k3/8/8/8/8/5n2/4P3/4K3");
    assert_eq!((plan.pocket().knight, plan.pocket().pawn), (1, 1));
    let allowed = |square| plan.drop_targets(Role::Pawn).contains(square);
    assert_eq!([Square::E2, Square::F3, Square::A1].map(allowed), [true, false, false]);
}

#[test]
fn a_premove_can_be_typed_as_any_move_is() {
    let read = |fen: &str, text: &str| {
        let read = Plan::new(&position(fen), &[]).read(text);
        read.map_or_else(|fault| format!("{fault:?}"), |uci| uci.to_string())
    };
    let after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
    for (text, meant) in [
        ("Nc3", "b1c3"),
        ("nf3", "g1f3"),
        ("b1c3", "b1c3"),
        ("d4", "d2d4"),
        ("exd5", "e4d5"),
        ("Bc4", "f1c4"),
        ("0-0", "e1h1"),
        ("Rd1", "Ambiguous"),
    ] {
        assert_eq!(read(after_e4, text), meant, "{text}");
    }
    assert!(read(after_e4, "Nf6").starts_with("Illegal"));
    assert_eq!(read("4k3/8/8/8/8/8/8/R3K2R b - - 0 1", "Rd1"), "a1d1");
}
