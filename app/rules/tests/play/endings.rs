use rookery_rules::Color::{Black, White};
use rookery_rules::game::{Action, Refusal, Revision, Seat};
use rookery_rules::{Ending, Line, Reason, Rules, material};

use crate::scenario::{START, Scenario, position, uci};

const SHUFFLE: &str = "g1f3 g8f6 f3g1 f6g8";

#[test]
fn mate_ends_the_game_and_nothing_follows_it() {
    let mut scenario = Scenario::casual(START);
    scenario.play("f2f3 e7e5 g2g4 d8h4");
    assert_eq!(scenario.game.ending(), Some(Ending::win(Black, Reason::Checkmate)));
    assert_eq!(scenario.act(White, Action::TakeBack), Err(Refusal::Over));
    assert_eq!(scenario.act(Black, Action::Resign), Err(Refusal::Over));
}

#[test]
fn stalemate_and_bare_kings_are_draws() {
    let ending = |fen, moves| Scenario::casual(fen).play(moves).game.ending();
    assert_eq!(ending("7k/8/6K1/5Q2/8/8/8/8 w", "f5f7"), Some(Ending::draw(Reason::Stalemate)));
    assert_eq!(
        ending("7k/8/8/8/8/8/1r6/K7 w", "a1b2"),
        Some(Ending::draw(Reason::InsufficientMaterial))
    );
}

#[test]
fn mating_material_is_judged_as_on_lichess() {
    for (board, white_cannot_mate, drawn) in [
        ("4k3/8/8/8/8/8/8/1N2K3", true, true),
        ("3qk3/8/8/8/8/8/8/1N2K3", true, false),
        ("r3k3/8/8/8/8/8/8/1N2K3", false, false),
        ("4k3/p7/8/8/8/8/8/1N2K3", false, false),
        ("4k3/8/8/8/8/8/8/1N2K1N1", false, false),
        ("r3k3/8/8/8/8/8/8/2B1K3", true, false),
        ("1n2k3/8/8/8/8/8/8/2B1K3", false, false),
        ("4kb2/8/8/8/8/8/8/2B1K3", true, true),
        ("2b1k3/8/8/8/8/8/8/2B1K3", false, false),
    ] {
        let line = Line::new(position(board));
        assert_eq!(line.forced_ending().is_some(), drawn, "{board}");
        let winner = line.forfeit(Black, Reason::Timeout).result.winner();
        assert_eq!(winner, (!white_cannot_mate).then_some(White), "{board}");
    }
}

#[test]
fn threefold_must_be_claimed() {
    let mut scenario = Scenario::casual(START);
    assert_eq!(scenario.play(SHUFFLE).act(White, Action::ClaimDraw), Err(Refusal::NothingToClaim));
    assert_eq!(scenario.play(SHUFFLE).game.ending(), None);
    scenario.act(White, Action::ClaimDraw).unwrap();
    assert_eq!(scenario.game.ending(), Some(Ending::draw(Reason::ThreefoldRepetition)));
}

#[test]
fn fivefold_ends_the_game_by_itself() {
    let mut scenario = Scenario::casual(START);
    assert_eq!(scenario.play(SHUFFLE).play(SHUFFLE).play(SHUFFLE).game.ending(), None);
    assert_eq!(
        scenario.play(SHUFFLE).game.ending(),
        Some(Ending::draw(Reason::FivefoldRepetition))
    );
}

#[test]
fn positions_repeat_only_with_the_same_rights() {
    let count = |fen, moves| Scenario::casual(fen).play(moves).board().line().repetitions();
    assert_eq!(count("4k3/8/8/8/8/8/8/4K2R w K", "h1h2 e8e7 h2h1 e7e8"), 1, "castling was lost");
    let moves = "e2e4 e8e7 e1e2 e7e8 e2e1";
    assert_eq!(count("4k3/8/8/8/3p4/8/4P3/4K3 w", moves), 1, "en passant was possible");
    assert_eq!(count("4k3/8/8/8/p7/8/4P3/4K3 w", moves), 2, "no pawn could capture");
}

#[test]
fn fifty_moves_are_claimed_and_seventy_five_are_automatic() {
    let mut scenario = Scenario::casual("7k/8/8/8/8/8/R7/K7 w - - 98 80");
    assert_eq!(scenario.play("a2a3").act(White, Action::ClaimDraw), Err(Refusal::NothingToClaim));
    scenario.play("h8h7").act(White, Action::ClaimDraw).unwrap();
    assert_eq!(scenario.game.ending(), Some(Ending::draw(Reason::FiftyMoves)));

    let last =
        |played| Scenario::casual("7k/8/6K1/8/8/8/R7/8 w - - 149 99").play(played).game.ending();
    assert_eq!(last("a2a3"), Some(Ending::draw(Reason::SeventyFiveMoves)));
    assert_eq!(last("a2a8"), Some(Ending::win(White, Reason::Checkmate)));
}

#[test]
fn resigning_loses_unless_the_opponent_cannot_mate() {
    let resign = |color| {
        let mut scenario = Scenario::casual("7k/8/8/8/8/8/R7/K7 w");
        scenario.act(color, Action::Resign).unwrap();
        scenario.game.ending()
    };
    assert_eq!(resign(Black), Some(Ending::win(White, Reason::Resignation)));
    assert_eq!(resign(White), Some(Ending::draw(Reason::Resignation)));
}

#[test]
fn a_draw_offer_stands_until_the_opponent_moves() {
    let mut scenario = Scenario::casual(START);
    assert_eq!(scenario.act(White, Action::OfferDraw), Err(Refusal::TooEarlyForDraw));
    scenario.play("e2e4 e7e5").act(White, Action::OfferDraw).unwrap();
    assert_eq!(scenario.act(White, Action::DeclineDraw), Err(Refusal::NoOffer));
    assert_eq!(scenario.play("g1f3").game.draw_offer(), Some(Seat::first_board(White)));
    assert_eq!(scenario.play("b8c6").game.draw_offer(), None);
    scenario.act(Black, Action::OfferDraw).unwrap();
    scenario.act(Black, Action::OfferDraw).unwrap();
    assert_eq!(scenario.game.ending(), None, "nobody agrees with themselves");
    scenario.act(White, Action::OfferDraw).unwrap();
    assert_eq!(scenario.game.ending(), Some(Ending::draw(Reason::Agreement)));
}

#[test]
fn a_move_repeated_after_a_takeback_is_stale() {
    let mut scenario = Scenario::casual(START);
    scenario.play("e2e4 e7e5").act(White, Action::TakeBack).unwrap();
    assert_eq!(scenario.board().line().position().fen(), START);
    assert_eq!(scenario.act(White, Action::TakeBack), Err(Refusal::NothingToTakeBack));
    let again = Action::plain_move(uci("e2e4"));
    let refused = scenario.game.act(Seat::first_board(White), Revision(0), again, scenario.now);
    assert_eq!(refused, Err(Refusal::Stale));
}

#[test]
fn a_promoted_pawn_is_not_counted_as_captured() {
    let mut scenario = Scenario::casual("r3k3/1P6/8/8/8/8/8/4K3 w");
    let line = scenario.play("b7a8q").board().line();
    let taken = material::captures(line.moves());
    assert_eq!((taken.white.rook, taken.black.pawn), (1, 0));
    assert_eq!(material::balance(rookery_rules::Rules::board(line.position())), 9);
}

#[test]
fn a_forfeit_is_a_draw_when_no_series_of_legal_moves_could_mate() {
    for (why, fen, moves, is_draw) in [
        ("a wall of pawns", "8/8/4k3/p1p1p1p1/P1P1P1P1/4K3/8/8 w", "", true),
        ("the only move leaves bare kings", "k7/8/8/8/8/8/q7/6K1 w", "g1h1 a2g2", true),
        ("a bishop behind the wall", "8/2b5/4k3/p1p1p1p1/P1P1P1P1/4K3/8/8 w", "", true),
        ("a gap in the wall", "8/8/4k3/p1p1p3/P1P1P3/4K3/8/8 w", "", false),
        ("a pawn that can break it", "8/1p6/4k3/p1p1p1p1/P1P1P1P1/4K3/8/8 w", "", false),
        ("a knight can mate a king with a pawn", "k7/8/8/8/8/8/n6P/7K w", "", false),
        ("the queen need not be taken", "k7/8/8/8/8/8/q7/6K1 w", "g1f1 a2a1", false),
        ("the start", START, "", false),
    ] {
        let mut scenario = Scenario::casual(fen);
        scenario.play(moves).act(White, Action::Resign).unwrap();
        let ending = scenario.game.ending().unwrap();
        assert_eq!(ending.result.winner(), (!is_draw).then_some(Black), "{why}");
    }
}

#[test]
fn a_draw_is_claimed_with_the_move_that_brings_it_about() {
    let claim = |scenario: &mut Scenario, text: &str| {
        let (line, uci) = (scenario.board().line().clone(), uci(text));
        let foreseen = line.claimable_draw_with(line.position().judge(uci).unwrap());
        let action = Action::Move { uci, thought: None, claims_draw: true };
        scenario.act(line.position().turn(), action).unwrap();
        let ending = scenario.game.ending().map(|ending| ending.reason);
        assert_eq!(foreseen, ending.filter(|&reason| reason != Reason::Checkmate));
        assert_eq!(scenario.board().records().len(), line.plies().len() + 1, "the move stands");
        ending
    };
    let twice = || {
        let mut scenario = Scenario::casual(START);
        scenario.play(SHUFFLE).play("g1f3 g8f6 f3g1");
        scenario
    };
    assert_eq!(claim(&mut twice(), "f6g8"), Some(Reason::ThreefoldRepetition));
    assert_eq!(claim(&mut twice(), "f6h5"), None);
    let late = || Scenario::casual("7k/8/6K1/8/8/8/P7/1R6 w - - 99 80");
    assert_eq!(claim(&mut late(), "b1c1"), Some(Reason::FiftyMoves));
    assert_eq!(claim(&mut late(), "a2a3"), None);
    assert_eq!(claim(&mut late(), "b1b8"), Some(Reason::Checkmate));
}
