use rookery_rules::Square;
use rookery_rules::premove::Plan;

use crate::table::{START, position, uci};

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
