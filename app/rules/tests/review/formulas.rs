//! The published test values of lichess's formulas.

use rookery_rules::Color::{Black, White};
use rookery_rules::review::Label::{self, Blunder, Inaccuracy, Mistake};
use rookery_rules::review::Score::{self, Centipawns, Mated, Mates};
use rookery_rules::review::{Phase, is_as_good, move_accuracy};

use crate::scored;

#[test]
fn win_percent_follows_the_curve_up_to_ten_pawns() {
    for (score, expected) in [
        (Centipawns(0), 50.0),
        (Score::INITIAL, 51.3804),
        (Centipawns(100), 59.1026),
        (Centipawns(300), 75.1126),
        (Centipawns(1_000), 97.5447),
        (-Centipawns(900), 3.5098),
        (Centipawns(4_071), 97.5447),
        (-Mated(0), 97.5447),
        (Mated(7), 2.4553),
    ] {
        assert!((score.win_percent() - expected).abs() < 1e-4, "{score:?}");
    }
}

#[test]
fn a_quick_mate_is_the_best_score_and_a_slow_defeat_beats_a_quick_one() {
    let rising = [Mated(0), Mated(9), Centipawns(-5_000), Centipawns(5_000), Mates(9), Mates(1)];
    assert!(rising.is_sorted());
    assert_eq!(rising.map(|score| score.to_string()).join(" "), "#−0 #−9 −50.00 +50.00 #9 #1");
    assert_eq!([Mated(0), Mates(2)].map(Score::for_last_mover), [Mates(1), Mated(2)]);
}

#[test]
fn move_accuracy_falls_with_the_loss() {
    for (loss, expected) in [
        (-3.0, 100.0),
        (0.2, 100.0),
        (1.0, 96.6040),
        (5.0, 80.8153),
        (10.0, 64.5798),
        (30.0, 25.7720),
        (50.0, 9.5278),
        (90.0, 0.0),
    ] {
        assert!((move_accuracy(loss) - expected).abs() < 1e-4, "{loss}");
    }
}

#[test]
fn game_accuracy_matches_lichess() {
    for (scores, expected) in [
        (vec![15, 15], [100.0, 100.0]),
        (vec![-900, -900], [10.664, 100.0]),
        (vec![15, 900], [100.0, 12.303]),
        (vec![-900, 0], [10.664, 11.459]),
        ([vec![15; 20], vec![-900]].concat(), [46.853, 100.0]),
        ([-50, 15].repeat(5), [77.383; 2]),
        ([-135, 15].repeat(50), [55.001; 2]),
        ([-435, 15].repeat(50), [20.695; 2]),
        ([20, 30, -40, -35, -200, -190, -180, 250, 240, 600].repeat(4), [60.280, 52.846]),
    ] {
        for (side, expected) in [White, Black].into_iter().zip(expected) {
            let found = scored(&scores).summary(side, None).unwrap().accuracy;
            assert!((found - expected).abs() < 1e-3, "{side} has {found} in {scores:?}");
        }
    }
}

#[test]
fn there_is_no_summary_before_both_sides_have_moved_or_while_moves_are_missing() {
    assert_eq!(scored(&[]).summary(White, None), None);
    assert_eq!(scored(&[15]).summary(White, None), None);
    let mut partial = scored(&[15, 15, 15]);
    partial.moves[1] = None;
    assert_eq!(partial.summary(White, None), None);
}

#[test]
fn average_loss_holds_scores_to_ten_pawns_and_ignores_gains() {
    let review = scored(&[-20, -50, 3_000, 2_000, -4_000]);
    let losses = [White, Black].map(|side| review.summary(side, None).unwrap().average_loss);
    assert_eq!(losses, [678, 0], "35, 0 and 2,000 for White");
}

#[test]
fn a_phase_is_summed_up_from_its_own_moves() {
    let mut review = scored(&[15, 15, 15, 15, -900, -900]);
    review.moves[4..].iter_mut().flatten().for_each(|one| one.phase = Phase::Endgame);
    let [opening, middlegame, endgame] = Phase::ALL.map(|phase| review.summary(White, Some(phase)));
    let (opening, endgame) = (opening.unwrap(), endgame.unwrap());
    assert_eq!((opening.moves, opening.accuracy, opening.average_loss), (2, 100.0, 0));
    assert_eq!(middlegame, None);
    assert_eq!((endgame.moves, endgame.accuracy.round(), endgame.average_loss), (1, 11.0, 915));
}

#[test]
fn errors_begin_at_five_ten_and_fifteen_points() {
    for (before, after, expected) in [
        (0, -54, None),
        (0, -55, Some(Inaccuracy)),
        (0, -110, Some(Inaccuracy)),
        (0, -111, Some(Mistake)),
        (0, -168, Some(Mistake)),
        (0, -169, Some(Blunder)),
        (900, 600, Some(Inaccuracy)),
        (3_000, 750, Some(Inaccuracy)),
    ] {
        let (before, after) = (Centipawns(before), Centipawns(after));
        assert_eq!(Label::of_error(before, after), expected, "{before} to {after}");
        assert_eq!(is_as_good(before, after), expected.is_none());
    }
}

#[test]
fn a_mate_allowed_or_missed_counts_for_less_in_a_lopsided_game() {
    for (lead, expected) in [(700, Blunder), (701, Mistake), (999, Mistake), (1_000, Inaccuracy)] {
        assert_eq!(Label::of_error(Centipawns(-lead), Mated(3)), Some(expected));
        assert_eq!(Label::of_error(Mates(3), Centipawns(lead)), Some(expected));
    }
    assert_eq!(Label::of_error(Mates(1), Mated(9)), Some(Blunder));
    for (before, after) in [(Mates(1), Mates(9)), (Centipawns(0), Mates(2)), (Mated(9), Mated(1))] {
        assert_eq!(Label::of_error(before, after), None);
    }
}

#[test]
fn the_deciding_moments_are_the_costliest_turns_and_the_last_one() {
    assert_eq!(scored(&[15, 300, 280, 900]).moments(), [1], "the second blunder changes nothing");
    let swings = [-900, 900, -300, 0, -800, 200, 200, 400];
    assert_eq!(scored(&swings).moments(), [1, 2, 7]);
}

#[test]
fn a_sides_lessons_are_its_deciding_moments_then_its_costliest_mistakes() {
    let review = scored(&[0, 0, -130, 0, -140, 0, -500, -490, -990, 0, -150, 0, -60]);
    assert_eq!(review.lessons(White), [4, 6, 10]);
    assert_eq!(scored(&[0, 0, -70, -70]).lessons(White), [2], "it made nothing worse");
    assert!(scored(&[0, 0, -70, -70]).lessons(Black).is_empty());
}
