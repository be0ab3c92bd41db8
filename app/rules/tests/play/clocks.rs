use rookery_rules::Color::{Black, White};
use rookery_rules::clock::{Allowance, Millis, TimeControl};
use rookery_rules::game::{Action, Discipline, Game, GameBoard, Refusal};
use rookery_rules::{ByColor, Ending, Reason};

use crate::scenario::{START, Scenario, even, position};

fn running(base: u32, increment: u32) -> Scenario {
    let mut scenario = Scenario::new(START, even(base, increment), Discipline::Casual);
    scenario.play("e2e4 e7e5");
    scenario
}

#[test]
fn first_moves_are_free_and_earn_nothing() {
    let mut scenario = Scenario::new(START, even(60, 2), Discipline::Casual);
    scenario.wait(90_000).play("e2e4").wait(90_000).play("e7e5");
    assert_eq!(scenario.times(), (60_000, 60_000));
    assert_eq!(scenario.wait(5_000).play("g1f3").wait(1_000).times(), (57_000, 59_000));
}

#[test]
fn the_mating_move_earns_no_increment_and_stops_the_clock() {
    let mut scenario = Scenario::new(START, even(60, 5), Discipline::Casual);
    scenario.play("f2f3 e7e5 g2g4").wait(1_000).play("d8h4").wait(100_000);
    assert_eq!(scenario.times(), (65_000, 59_000));
}

#[test]
fn sides_can_have_different_times_and_no_base_starts_at_three_seconds() {
    let white = Allowance { base: 0, increment: 1 };
    let black = Allowance { base: 300, increment: 0 };
    let control = Some(TimeControl(ByColor { white, black }));
    assert_eq!(Scenario::new(START, control, Discipline::Casual).times(), (3_000, 300_000));
}

#[test]
fn lag_is_forgiven_up_to_the_quota() {
    // At 1+0 the quota gains 390 ms a move and starts at three times that.
    let mut scenario = running(60, 0);
    scenario.wait(2_300).try_move("g1f3", Some(2_000)).unwrap();
    scenario.wait(10_000).try_move("b8c6", Some(0)).unwrap();
    assert_eq!(scenario.times(), (58_000, 51_170));
    scenario.play("f1c4").wait(10_000).try_move("f8c5", Some(0)).unwrap();
    assert_eq!(scenario.times().1, 41_560, "a liar has only one move's gain left");
}

#[test]
fn the_quota_is_capped_at_seven_gains() {
    let mut scenario = running(60, 0);
    scenario.play("a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6 g2g3 g7g6 h2h3 h7h6");
    scenario.wait(10_000).try_move("g1f3", Some(0)).unwrap();
    assert_eq!(scenario.times().0, 50_000 + 7 * 390);
}

#[test]
fn the_flag_falls_after_its_grace() {
    let mut scenario = running(60, 0);
    assert_eq!(scenario.wait(61_169).game.ending(), None);
    assert_eq!(scenario.wait(1).game.ending(), Some(Ending::win(Black, Reason::Timeout)));
    assert_eq!(scenario.times(), (0, 60_000));
}

#[test]
fn a_move_in_the_grace_counts_only_if_lag_explains_it() {
    let mut lagging = running(60, 0);
    lagging.wait(60_400).try_move("g1f3", Some(59_900)).unwrap();
    assert_eq!((lagging.game.ending(), lagging.times().0), (None, 100));

    let mut slow = running(60, 0);
    slow.wait(60_400).try_move("g1f3", Some(60_300)).unwrap();
    assert_eq!(slow.game.ending(), Some(Ending::win(Black, Reason::Timeout)));
    assert_eq!(slow.board().records().len(), 2);
}

#[test]
fn a_flag_against_a_side_that_cannot_mate_is_a_draw() {
    let mut scenario = Scenario::new("7k/8/8/8/8/8/R7/K7 w", even(10, 0), Discipline::Casual);
    scenario.play("a2a3 h8h7").wait(20_000);
    assert_eq!(scenario.game.ending(), Some(Ending::draw(Reason::Timeout)));
}

#[test]
fn a_takeback_restores_both_clocks() {
    let mut scenario = running(60, 1);
    let before = scenario.wait(3_000).play("g1f3").wait(4_000).play("b8c6").times();
    scenario.wait(9_000).play("f1c4").wait(7_000).play("f8c5").wait(2_000);
    scenario.act(White, Action::TakeBack).unwrap();
    assert_eq!(scenario.times(), before);
    assert_eq!(scenario.wait(500).times(), (before.0 - 500, before.1));
}

#[test]
fn a_pause_stops_the_clock_and_the_pieces() {
    let mut scenario = running(60, 0);
    let now = scenario.wait(5_000).now;
    scenario.game.set_paused(true, now).unwrap();
    assert_eq!(scenario.wait(600_000).try_move("g1f3", None), Err(Refusal::Paused));
    scenario.game.set_paused(false, scenario.now).unwrap();
    assert_eq!(scenario.wait(1_000).times(), (54_000, 60_000));
}

#[test]
fn time_between_a_record_and_its_restoring_is_charged_to_nobody() {
    let mut scenario = running(60, 0);
    scenario.wait(5_000).play("g1f3");
    let status = scenario.game.status(scenario.now);
    let board = GameBoard::new(position(START), even(60, 0));
    let moves = [scenario.board().records().to_vec()];
    scenario.now = scenario.now + Millis(3_600_000);
    scenario.game =
        Game::restore(vec![board], &moves, Discipline::Casual, &status, scenario.now).unwrap();
    assert_eq!(scenario.wait(1_000).times(), (55_000, 59_000));
}
