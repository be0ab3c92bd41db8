use rookery_rules::Color::{Black, White};
use rookery_rules::game::{Action, Discipline, Refusal, Revision, Seat};
use rookery_rules::{Ending, Reason};

use crate::scenario::{START, Scenario, even, uci};

fn touching(fen: &str, squares: &str) -> Scenario {
    let mut scenario = Scenario::new(fen, None, Discipline::Strict);
    for square in squares.split_whitespace() {
        scenario.act(White, Action::Touch(square.parse().expect("a square"))).expect("a touch");
    }
    scenario
}

#[test]
fn touched_pieces_bind_as_the_laws_say() {
    let open = "4k3/8/8/3p4/4P3/2N5/8/R3K2R w KQ";
    for (fen, touched, forbidden, allowed) in [
        (START, "g1 e2", "e2e4", "g1f3"),
        (START, "a1 e2", "g1f3", "e2e4"),
        (open, "d5", "e4e5", "c3d5"),
        (open, "e4 d5", "c3d5", "e4d5"),
        (open, "a1 d5", "e4d5", "a1a2"),
        (open, "e1 h1", "e1e2", "e1g1"),
        (open, "h1 e1", "e1g1", "h1f1"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "d5", "e5e6", "e5d6"),
    ] {
        let mut scenario = touching(fen, touched);
        assert_eq!(scenario.try_move(forbidden, None), Err(Refusal::TouchMove), "{touched}");
        assert_eq!(scenario.try_move(allowed, None), Ok(()), "{touched}");
        assert_eq!(scenario.board().obligation(), None);
    }
}

#[test]
fn touching_what_cannot_move_or_be_taken_binds_nobody() {
    assert_eq!(touching(START, "a1 e7 e4").board().obligation(), None);
}

#[test]
fn the_first_illegal_move_gives_time_and_the_second_loses() {
    for (base, bonus) in [(300, 60_000), (3600, 120_000)] {
        let mut scenario = Scenario::new(START, even(base, 0), Discipline::Strict);
        scenario.play("e2e4 e7e5").act(White, Action::IllegalAttempt(uci("g1g3"))).unwrap();
        assert_eq!(scenario.times(), (base * 1000, base * 1000 + bonus));
        assert_eq!(scenario.try_move("d2d4", None), Err(Refusal::TouchMove));
        scenario.play("g1f3").act(Black, Action::IllegalAttempt(uci("e5e4"))).unwrap();
        assert_eq!(scenario.game.ending(), None, "each side has its own count");
        scenario.play("d7d6").act(White, Action::IllegalAttempt(uci("a1a5"))).unwrap();
        assert_eq!(scenario.game.ending(), Some(Ending::win(Black, Reason::IllegalMove)));
    }
}

#[test]
fn a_report_is_checked_and_counts_once() {
    let mut scenario = touching(START, "");
    assert_eq!(scenario.act(White, Action::IllegalAttempt(uci("e2e4"))), Err(Refusal::NotIllegal));
    let mut report = || {
        let attempt = Action::IllegalAttempt(uci("e2e5"));
        scenario.game.act(Seat::first_board(White), Revision(0), attempt, scenario.now)
    };
    assert_eq!((report(), report()), (Ok(()), Err(Refusal::Stale)));
}

#[test]
fn takebacks_are_casual_and_penalties_are_not() {
    let taken_back = touching(START, "").play("e2e4").act(White, Action::TakeBack);
    assert_eq!(taken_back, Err(Refusal::StrictRules));
    let reported = Scenario::casual(START).act(White, Action::IllegalAttempt(uci("e2e5")));
    assert_eq!(reported, Err(Refusal::CasualRules));
}
