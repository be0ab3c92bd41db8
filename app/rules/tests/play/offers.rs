use rookery_rules::game::{Action, Discipline, Refusal};
use rookery_rules::{Color, Ending, Reason};

use crate::scenario::{START, Scenario, even};

const WHITE: Color = Color::White;
const BLACK: Color = Color::Black;

#[test]
fn a_granted_takeback_returns_to_the_askers_last_move_and_its_clocks() {
    let mut scenario = Scenario::new(START, even(60, 0), Discipline::Casual);
    scenario.play("e2e4 e7e5").wait(3000).play("d1h5").wait(5000).play("b8c6");
    assert_eq!(scenario.act(WHITE, Action::OfferTakeback), Ok(()));
    assert_eq!(scenario.act(WHITE, Action::OfferTakeback), Ok(()));
    assert_eq!(scenario.board().records().len(), 4, "nobody grants their own request");
    assert_eq!(scenario.act(BLACK, Action::OfferTakeback), Ok(()));
    assert_eq!((scenario.board().records().len(), scenario.times()), (2, (60_000, 60_000)));
    assert_eq!(scenario.game.status(scenario.now).takeback_offer, None);
}

#[test]
fn a_takeback_request_ends_with_a_refusal_or_a_move() {
    let mut scenario = Scenario::casual(START);
    assert_eq!(scenario.act(WHITE, Action::OfferTakeback), Err(Refusal::NothingToTakeBack));
    scenario.play("e2e4").act(WHITE, Action::OfferTakeback).unwrap();
    assert_eq!(scenario.act(WHITE, Action::DeclineTakeback), Err(Refusal::NoOffer));
    assert_eq!(scenario.act(BLACK, Action::DeclineTakeback), Ok(()));
    scenario.act(WHITE, Action::OfferTakeback).unwrap();
    assert_eq!(scenario.play("e7e5").act(BLACK, Action::DeclineTakeback), Err(Refusal::NoOffer));

    let mut strict = Scenario::new(START, None, Discipline::Strict);
    assert_eq!(strict.play("e2e4").act(WHITE, Action::OfferTakeback), Err(Refusal::StrictRules));
}

#[test]
fn a_game_can_be_aborted_until_both_sides_have_moved() {
    let mut scenario = Scenario::casual(START);
    scenario.play("e2e4").act(WHITE, Action::Abort).unwrap();
    assert_eq!(scenario.game.ending(), Some(Ending::ABORTED));
    assert_eq!(
        Scenario::casual(START).play("e2e4 e7e5").act(BLACK, Action::Abort),
        Err(Refusal::TooLateToAbort)
    );
}

#[test]
fn a_claim_against_one_who_left_needs_mating_material_and_a_game_begun() {
    let claim = |fen, moves| {
        let mut scenario = Scenario::casual(fen);
        scenario.play(moves).act(WHITE, Action::ClaimVictory).unwrap();
        scenario.game.ending()
    };
    assert_eq!(claim(START, "e2e4 e7e5 g1f3"), Some(Ending::win(WHITE, Reason::Abandoned)));
    assert_eq!(claim(START, "e2e4"), Some(Ending::ABORTED));
    let lone_king = "4k3/7p/8/8/8/8/8/4K3 w - - 0 1";
    assert_eq!(claim(lone_king, "e1e2 h7h6 e2e3"), Some(Ending::draw(Reason::Abandoned)));
}
