//! The viewer's own actions, before the server has confirmed them.

use app::play::{Command, Player};
use app::{Error, Level};
use rookery_model::live::{LiveGame, Situation};
use rules::clock::Millis;
use rules::game::{Action, Refusal, Revision};
use rules::{Color, Illegal, Role, Square, Variant};

use crate::server::{ADA, BO, CY, DI, NOW, Server, holder, person, uci};

fn with_black(black: Player) -> (Server, LiveGame) {
    let mut server = Server::new(Variant::Standard);
    server.info.boards[0].black = black;
    let live = server.seen_by(holder(ADA));
    (server, live)
}

fn moves(live: &LiveGame) -> String {
    live.line().uci_moves().map(|m| m.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn moves_show_at_once_and_only_once() {
    let (mut server, mut live) = with_black(person(ADA));
    let sent = ["e2e4", "e7e5"].map(|text| live.play(uci(text), false, NOW).unwrap());
    for command in sent {
        assert_eq!(moves(&live), "e2e4 e7e5");
        live.apply(server.take(command), NOW).unwrap();
    }
    live.roll_back();
    assert_eq!((moves(&live).as_str(), live.board().revision()), ("e2e4 e7e5", Revision(2)));
}

#[test]
fn an_illegal_move_makes_no_command_and_a_refused_one_rolls_back() {
    let (_, mut live) = with_black(person(ADA));
    assert_eq!(
        live.play(uci("f1c4"), false, NOW),
        Err(Error::Refused(Refusal::Illegal(Illegal::PathBlocked)))
    );
    live.play(uci("e2e4"), false, NOW).unwrap();
    live.roll_back();
    assert_eq!(moves(&live), "");
}

#[test]
fn a_resync_keeps_an_unsent_move_unless_another_tab_has_moved() {
    let (mut server, mut live) = with_black(person(ADA));
    let mut other_tab = live.clone();
    live.play(uci("e2e4"), false, NOW).unwrap();
    live.resync(server.snapshot(), NOW).unwrap();
    assert_eq!(moves(&live), "e2e4");
    server.take(other_tab.play(uci("d2d4"), false, NOW).unwrap());
    live.resync(server.snapshot(), NOW).unwrap();
    assert_eq!(moves(&live), "d2d4");
}

#[test]
fn premoves_play_in_turn_and_an_illegal_one_drops_the_rest() {
    let (mut server, mut live) = with_black(Player::Bot(Level::WEAKEST.into()));
    let first = live.play(uci("e2e4"), false, NOW).unwrap();
    assert!(["g1f3", "e4e5", "f3g5"].into_iter().all(|text| live.premove(uci(text))));
    live.apply(server.take(first), NOW).unwrap();
    assert_eq!(live.play_premove(false, NOW), None);

    live.apply(server.reply(BO, "e7e5"), NOW).unwrap();
    let second = live.play_premove(false, NOW).unwrap().unwrap();
    assert!(matches!(
        second,
        Command::Act { action: Action::Move { thought: Some(Millis::ZERO), .. }, .. }
    ));
    live.apply(server.take(second), NOW).unwrap();
    live.apply(server.reply(BO, "b8c6"), NOW).unwrap();
    assert!(live.play_premove(false, NOW).unwrap().is_err());
    assert_eq!((live.has_premoves(), moves(&live).as_str()), (false, "e2e4 e7e5 g1f3 b8c6"));
}

#[test]
fn a_takeback_clears_premoves() {
    let (mut server, mut live) = with_black(Player::Bot(Level::WEAKEST.into()));
    let first = live.play(uci("e2e4"), false, NOW).unwrap();
    live.apply(server.take(first), NOW).unwrap();
    live.premove(uci("g1f3"));
    let back = live.act(ADA, Action::TakeBack, NOW).unwrap();
    live.apply(server.take(back), NOW).unwrap();
    assert_eq!((live.play_premove(false, NOW), moves(&live).as_str()), (None, ""));
}

#[test]
fn in_crazyhouse_a_pre_drop_needs_the_piece_and_takes_it_out_of_the_pocket() {
    let mut server = Server::new(Variant::Crazyhouse);
    server.play(ADA, "e2e4 d7d5 e4d5");
    let mut live = server.seen_by(holder(ADA));
    assert!(live.premove(uci("P@e6")));
    let scene = live.scene(None);
    assert_eq!(scene.board.piece_at(Square::E6), Some(Color::White.pawn()));
    assert_eq!(scene.pockets.map(|held| held.white.pawn), Some(0));
    assert!(!live.premove(uci("P@c6")));
}

/// Ada has planned to drop a pawn that she lacks, and her partner is about to capture one.
fn expecting_a_pawn() -> (Server, LiveGame) {
    let mut server = Server::new(Variant::Bughouse);
    server.play(CY, "e2e4 d7d5 a2a3");
    server.play(ADA, "g1f3");
    let mut live = server.seen_by(holder(ADA));
    assert!(live.premove(uci("P@e6")));
    (server, live)
}

#[test]
fn in_a_match_a_pre_drop_waits_for_its_piece() {
    let (mut server, mut live) = expecting_a_pawn();
    live.apply(server.reply(BO, "a7a6"), NOW).unwrap();
    assert_eq!(live.play_premove(false, NOW), None);
    assert_eq!(live.situation(true, false, None), Situation::Awaiting(Role::Pawn, Square::E6));
    live.apply(server.reply(DI, "d5e4"), NOW).unwrap();
    live.play_premove(false, NOW).unwrap().unwrap();
    assert_eq!(moves(&live), "g1f3 a7a6 P@e6");
}

#[test]
fn the_wait_for_a_piece_ends_with_another_move_or_the_loss_of_its_square() {
    let (mut server, mut live) = expecting_a_pawn();
    live.apply(server.reply(BO, "e7e6"), NOW).unwrap();
    assert!(live.play_premove(false, NOW).unwrap().is_err());

    assert!(!live.is_premove(uci("N@e6")) && !live.is_premove(uci("K@e5")));
    assert!(live.is_premove(uci("N@e5")) && live.premove(uci("N@e5")));
    assert!(live.scene(None).premoves.contains(Square::E5));
    live.play(uci("d2d4"), false, NOW).unwrap();
    assert!(!live.has_premoves());
}

#[test]
fn a_warning_of_the_guard_drops_the_premoves_that_it_hides() {
    let mut server = Server::new(Variant::Standard);
    let mut live = server.seen_by(holder(ADA));
    let mut change = server.take(live.play(uci("f2f3"), false, NOW).unwrap());
    assert!(live.premove(uci("g2g4")));
    change.state.warning = Some(uci("e7e5"));
    live.apply(change, NOW).unwrap();
    assert!(!live.has_premoves());
}

#[test]
fn a_draw_is_offered_for_claiming_with_the_move_that_repeats() {
    let mut server = Server::new(Variant::Standard);
    server.play(ADA, "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1");
    assert_eq!(server.seen_by(holder(ADA)).claim(), None);
    let change = server.take(server.seen_by(holder(BO)).make_claim(NOW).unwrap());
    assert_eq!(change.state.status.ending.unwrap().reason, rules::Reason::ThreefoldRepetition);
}
