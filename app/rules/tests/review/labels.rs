//! What a move is called, given what an engine found.

use rookery_rules::review::Score::Centipawns;
use rookery_rules::review::{Evaluation, Evidence, Label, MoveReview, Phase, english, phases};
use rookery_rules::{Position, Variant};

use crate::{line, outlook};

/// White can give a bishop with Bxh7+, or play quietly.
const GREEK_GIFT: &str = "rnbq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R w KQ - 0 7";

/// `actual` begins with the move played. The centipawns are the mover's: with `best`, with the
/// move played, and with the second best.
fn reviewed(
    fen: &str,
    best: &str,
    actual: &str,
    centipawns: [i32; 3],
    is_book: bool,
) -> MoveReview {
    let position = Position::from_fen(fen, Variant::Standard).expect("a legal position");
    let [before, after, runner_up] = centipawns.map(Centipawns);
    let runner_up = Some(outlook(&position, "", runner_up));
    let before = Evaluation { best: outlook(&position, best, before), runner_up };
    let mut after = Evaluation { best: outlook(&position, actual, -after), runner_up: None };
    after.best.line.remove(0);
    let game = &line(&position, actual);
    Evidence { game, index: 0, before: &before, after: &after }.review(Phase::Opening, is_book)
}

#[test]
fn a_move_is_labelled_by_its_cost_and_by_what_else_there_was() {
    let gift = "Bxh7+ Kxh7 Ng5+ Kg6";
    for (best, actual, centipawns, expected) in [
        ("Qe2", "Qe2", [50, 50, 40], Label::Best),
        ("Qe2", "Qe2", [50, -200, 40], Label::Best),
        ("Qe2", "O-O", [50, 55, 40], Label::Best),
        ("Qe2", "O-O", [50, 20, 40], Label::Good),
        ("Qe2", "O-O", [50, -20, 40], Label::Inaccuracy),
        ("Qe2", "Qe2", [50, 50, -200], Label::Great),
        ("Qe2", "Qe2", [-300, -300, -900], Label::Best),
        (gift, gift, [400, 400, 80], Label::Brilliant),
        (gift, gift, [400, 400, 390], Label::Best),
        (gift, gift, [2_000, 2_000, 700], Label::Best),
    ] {
        let label = reviewed(GREEK_GIFT, best, actual, centipawns, false).label;
        assert_eq!(label, expected, "{actual} with {centipawns:?}");
    }
}

#[test]
fn an_obvious_only_move_is_not_great_and_the_only_legal_one_is_forced() {
    for (fen, only, expected) in [
        ("4k3/8/8/4n3/8/5N2/4P3/4K3 w - - 0 1", "Nxe5", Label::Best),
        ("4k3/8/8/8/6p1/5N2/4P3/4K3 w - - 0 1", "Nd4", Label::Best),
        ("4k3/8/8/8/8/8/1r6/K6r w - - 0 1", "Kxb2", Label::Forced),
    ] {
        assert_eq!(reviewed(fen, only, only, [100, 100, -500], false).label, expected, "{only}");
    }
}

#[test]
fn a_named_opening_is_book_unless_it_is_a_blunder() {
    let label = |after| reviewed(GREEK_GIFT, "Qe2", "O-O", [50, after, 40], true).label;
    assert_eq!([30, -20, -80].map(label), [Label::Book; 3]);
    assert_eq!(label(-300), Label::Blunder);
}

#[test]
fn a_mistake_is_an_exercise_only_with_one_clearly_best_answer_that_holds() {
    let missed = |centipawns| reviewed(GREEK_GIFT, "Qe2 a6", "O-O", centipawns, false);
    assert!(missed([300, 0, 100]).is_exercise());
    assert!(!missed([300, 0, 250]).is_exercise(), "two moves will do");
    assert!(!missed([-300, -900, -800]).is_exercise(), "the game is lost either way");
    assert_eq!(english::explanation(&missed([300, 0, 100])).unwrap(), "Qe2 was best.");
}

#[test]
fn a_promotion_does_not_bring_back_the_middlegame() {
    let start = Position::from_fen("rnb1k3/7P/8/8/8/8/8/RNB1K3 w - - 0 1", Variant::Standard);
    let game = line(&start.unwrap(), "h8=Q+ Ke7");
    assert_eq!(phases(&game).collect::<Vec<_>>(), [Phase::Endgame; 2]);
}
