//! What a page shows while the server does not answer.

use rookery_model::live::{LiveGame, Situation};
use rules::Variant;
use rules::clock::{Allowance, Millis, TimeControl};

use crate::server::{ADA, BO, NOW, Server, holder, uci};

/// Ada's move, with a minute on each clock.
fn under_way() -> (Server, LiveGame) {
    let minute = TimeControl::even(Allowance { base: 60, increment: 0 });
    let mut server = Server::timed(Variant::Standard, Some(minute));
    server.play(ADA, "e2e4 e7e5");
    let live = server.seen_by(holder(ADA));
    (server, live)
}

#[test]
fn an_undelivered_move_stays_on_the_board_and_the_movers_clock_runs() {
    let (_, mut live) = under_way();
    live.play(uci("g1f3"), false, NOW + Millis(1000)).unwrap();
    assert!(live.is_running(BO));
    live.is_answer_late = true;
    assert_eq!((live.situation(true, false, None), live.played()), (Situation::Undelivered, 3));
    let later = NOW + Millis(5000);
    assert_eq!([ADA, BO].map(|seat| live.time_at(seat, None, later).unwrap().0), [55_000, 60_000]);
}

#[test]
fn a_move_made_after_the_pages_clock_ran_out_stays_through_an_adjournment() {
    let (server, mut live) = under_way();
    live.play(uci("g1f3"), false, NOW + Millis::from_secs(90)).unwrap();
    assert_eq!((live.is_over(), live.played()), (false, 3));
    let mut restarted = server.snapshot();
    (restarted.state.adjourned, restarted.state.status.paused) = (true, true);
    live.resync(restarted, NOW + Millis::from_secs(100)).unwrap();
    assert_eq!((live.played(), live.is_running(ADA), live.is_running(BO)), (3, false, false));
}
