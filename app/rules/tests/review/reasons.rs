//! Reasons, from composed positions and lines such as an engine would give.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use rookery_rules::material::balance;
use rookery_rules::review::Score::{self, Centipawns, Mates};
use rookery_rules::review::{Evaluation, Lapse, Motif, Prize, Reason, english};
use rookery_rules::{Line, Position, Rules, Variant};

use crate::{evaluation, line};

/// `actual` begins with the mistake. The scores are the mover's with `better`, and the opponent's
/// after the mistake.
fn reason(fen: &str, better: (&str, Score), actual: (&str, Score)) -> Option<Reason> {
    let position = Position::from_fen(fen, Variant::Standard).expect("a legal position");
    let mut after = evaluation(&position, actual.0, actual.1);
    let played = after.line.remove(0);
    Reason::find(&position, played, &evaluation(&position, better.0, better.1), &after)
}

fn allowed(fen: &str, better: &str, actual: &str) -> Option<(Motif, String)> {
    let score = if actual.ends_with('#') { Mates(2) } else { Centipawns(350) };
    let reason = reason(fen, (better, Score::DRAW), (actual, score))?;
    Some((reason.motif(), english::reason(&reason)))
}

#[test]
fn each_motif_is_found_and_put_into_words() {
    for (fen, better, actual, motif, sentence) in [
        (
            "4k3/8/2n5/8/8/5N2/4P3/4K3 b - - 0 1",
            "Kd7",
            "Ne5 Nxe5 Ke7 Kd2",
            Motif::HangingPiece,
            "This leaves the knight on e5 hanging to Nxe5.",
        ),
        (
            "r3k3/7p/8/3N4/8/8/7P/4K3 b - - 0 1",
            "Kd7",
            "h6 Nc7+ Kf7 Nxa8 Kg6 Kf2",
            Motif::Fork,
            "This allows Nc7+, forking the king and the rook on a8, which wins a rook.",
        ),
        (
            "4k3/3q4/8/8/8/8/5PP1/R4K2 b - - 0 1",
            "Kf7",
            "Qe7 Re1 Qxe1+ Kxe1 Kf7 Ke2",
            Motif::Pin,
            "This allows Re1, using the pin of the queen on e7 to the king, which wins the queen for a rook.",
        ),
        (
            "4r3/8/3k4/8/8/8/6K1/R7 b - - 0 1",
            "Re2+",
            "Ke5 Re1+ Kd6 Rxe8 Kd5 Kf3",
            Motif::Skewer,
            "This allows Re1+, with the rook on e1 skewering the king and the rook on e8, which wins a rook.",
        ),
        (
            "6k1/3q1pp1/8/8/8/3B4/5PP1/3R2K1 b - - 0 1",
            "Qe6",
            "Qd4 Bh7+ Kxh7 Rxd4 Kg6 Kf1",
            Motif::DiscoveredAttack,
            "This allows Bh7+, uncovering an attack by the rook on d1 on the queen on d4, which wins the queen for a bishop.",
        ),
        (
            "8/3k4/6r1/8/8/8/8/R1K5 b - - 0 1",
            "Rg1+",
            "Ke7 Ra7+ Ke6 Ra6+ Kd5 Rxg6 Ke4 Kd2",
            Motif::Skewer,
            "This allows Ra7+ Ke6 Ra6+, with the rook on a6 skewering the king and the rook on g6, which wins a rook.",
        ),
        (
            "4k3/8/8/7r/4N3/8/8/K3R3 b - - 0 1",
            "Kd7",
            "Rh7 Nf6+ Kd8 Nxh7 Kd7 Kb2",
            Motif::Fork,
            "This allows Nf6+, forking the king and the rook on h7, which wins a rook.",
        ),
        (
            "4k3/8/2b5/8/8/8/7K/R7 b - - 0 1",
            "Kd7",
            "Be4 Re1 Kd7 Rxe4 Kd6 Kg3",
            Motif::Pin,
            "This allows Re1, using the pin of the bishop on e4 to the king, which wins a bishop.",
        ),
        (
            "r5k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 0 1",
            "Kf8",
            "Ra2 Re8#",
            Motif::BackRankMate,
            "This allows a back-rank mate: Re8#.",
        ),
        (
            "4k3/8/3p4/8/5Pn1/8/8/4K3 b - - 0 1",
            "Kd7",
            "Ne5 fxe5 dxe5 Ke2 Ke7",
            Motif::Material,
            "This allows fxe5, which wins a knight.",
        ),
        (
            "7k/8/5K2/8/8/8/p7/6R1 b - - 0 1",
            "a1=Q+ Rxa1",
            "Kh7 Kf7 Kh8 Rh1#",
            Motif::Mate,
            "This allows mate in 2, starting with Kf7.",
        ),
    ] {
        assert_eq!(allowed(fen, better, actual), Some((motif, sentence.into())), "{actual}");
    }
}

#[test]
fn a_skewer_without_check_needs_two_men_that_outrank_the_attacker() {
    let motif = |behind: char| {
        let fen = format!("k7/8/7{behind}/2q5/8/1P6/KB6/3R4 b - - 0 1");
        allowed(&fen, "Kb8", "Qe3 Bc1 Qe5 Bxh6 Kb8 Bc1").map(|(motif, _)| motif)
    };
    assert_eq!([motif('r'), motif('n')], [Some(Motif::Skewer), Some(Motif::Material)]);
}

#[test]
fn a_missed_win_is_shown_from_the_better_move_until_it_is_won() {
    let fen = "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1";
    let better = ("Nc7+ Kf7 Nxa8 Kg6 Kf2", Centipawns(400));
    let reason = reason(fen, better, ("h3 Kd7", Centipawns(300))).unwrap();
    assert!(english::reason(&reason).starts_with("This misses Nc7+, forking"));
    let shown = line(&Position::from_fen(fen, Variant::Standard).unwrap(), "Nc7+ Kf7 Nxa8");
    assert_eq!(reason.line, shown.uci_moves().collect::<Vec<_>>());

    let json = serde_json::to_string(&reason).unwrap();
    assert_eq!(serde_json::from_str::<Reason>(&json).unwrap(), reason);
}

#[test]
fn a_new_queen_is_promised_only_if_it_stays() {
    let sentence =
        |actual| allowed("3q4/1P6/6k1/8/8/8/8/1R5K b - - 0 1", "Qb8", actual).map(|it| it.1);
    assert_eq!(sentence("Qe7 b8=Q Kf5").unwrap(), "This allows b8=Q, which leads to a new queen.");
    assert_eq!(sentence("Kf5 b8=Q Qxb8 Rxb8").unwrap(), "This allows b8=Q, which wins material.");
}

#[test]
fn a_missed_mate_outweighs_a_piece_left_hanging() {
    let fen = "6k1/5ppp/8/8/7b/8/5PPP/2N1R1K1 w - - 0 1";
    let mate = reason(fen, ("Re8#", Mates(1)), ("Re7 Bxe7", Centipawns(20))).unwrap();
    assert_eq!(english::reason(&mate), "This misses a back-rank mate: Re8#.");
}

#[test]
fn nothing_is_claimed_that_the_line_does_not_bear_out() {
    let fork = "r3k3/7p/8/3N4/8/8/7P/4K3 b - - 0 1";
    assert_eq!(allowed(fork, "Kd7", "h6 Nc7+ Kd7 Nb5 Kc6"), None, "the fork takes nothing");
    assert_eq!(allowed(fork, "h5 Nc7+ Kf7 Nxa8", "h6 Nc7+ Kf7 Nxa8"), None, "it comes anyway");
    let unproven = reason(fork, ("Kd7", Score::DRAW), ("h6 Nf6+ Kf7", Mates(9)));
    assert_eq!(unproven, None, "the line stops short of mate");

    let trade = "4k3/8/3p4/8/6n1/5N2/8/4K3 b - - 0 1";
    assert_eq!(allowed(trade, "Kd7", "Ne5 Nxe5 dxe5 Ke2"), None);
    assert_eq!(allowed(trade, "Kd7", "Ne5 Nxe5"), None, "the line stops before the recapture");

    let pawn = "4k3/8/4p3/8/8/5N2/8/4K3 b - - 0 1";
    let rout = reason(pawn, ("Kd7", Score::DRAW), ("e5 Nxe5 Ke7", Centipawns(900)));
    assert_eq!(rout, None, "one pawn does not account for nine");
}

/// Plays on from a position, with a taste for captures.
fn random_line(start: &Position, choices: &[(Index, bool)]) -> Line {
    let mut line = Line::new(start.clone());
    for (choice, is_greedy) in choices {
        let captures = line.position().capture_moves();
        let takes = *is_greedy && !captures.is_empty();
        let moves = if takes { captures } else { line.position().legal_moves() };
        if !moves.is_empty() {
            line.push(*choice.get(&moves));
        }
    }
    line
}

proptest! {
    #![proptest_config(Config {
        cases: 500,
        rng_seed: RngSeed::Fixed(1851),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn the_line_of_any_reason_is_legal_and_shows_its_prize(
        opening in vec(any::<(Index, bool)>(), 0..80),
        better in vec(any::<(Index, bool)>(), 0..12),
        actual in vec(any::<(Index, bool)>(), 1..12),
    ) {
        let position = random_line(&Position::default(), &opening).position().clone();
        prop_assume!(!position.legal_moves().is_empty());
        let [before, mut after] = [better, actual].map(|choices| {
            let line = random_line(&position, &choices);
            let score = if line.position().is_checkmate() { Mates(5) } else { Centipawns(150) };
            Evaluation { score, line: line.moves().map(|(_, legal)| legal).collect(), runner_up: None }
        });
        let played = after.line.remove(0);
        if let Some(reason) = Reason::find(&position, played, &before, &after) {
            let end = reason.line.iter().fold(position.clone(), |at, &uci| at.after(at.judge(uci).unwrap()));
            let winner = if reason.lapse == Lapse::Missed { position.turn() } else { !position.turn() };
            let won = (balance(end.board()) - balance(position.board())) * winner.fold_wb(1, -1);
            match reason.prize {
                Prize::Mate { .. } => prop_assert!(end.is_checkmate() && end.turn() != winner),
                _ => prop_assert!(won > 0, "{}", english::reason(&reason)),
            }
        }
    }
}
