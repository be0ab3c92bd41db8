//! Reasons, from composed positions and lines such as an engine would give.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use rookery_rules::material::balance;
use rookery_rules::review::Score::{self, Centipawns, Mates};
use rookery_rules::review::{Case, Lapse, Motif, Outlook, Prize, Reason, Topic, english};
use rookery_rules::{Line, Position, Rules, Variant};

use crate::{line, outlook};

/// `actual` begins with the mistake.
fn case(position: &Position, before: &Outlook, actual: &Outlook) -> Case {
    let after = Outlook { score: actual.score, line: actual.line[1..].to_vec() };
    let mut case = Case::new(Line::new(position.clone()), actual.line[0], before, &after, true);
    case.count_mates();
    case
}

/// As if a longer search found the same lines, no other defence, and no threat before the mistake.
fn confirmed(position: &Position, before: &Outlook, actual: &Outlook) -> Option<Reason> {
    let mut case = case(position, before, actual);
    while let Some(question) = case.question() {
        let found = match question.topic {
            Topic::Threat => Outlook { score: Score::DRAW, line: Vec::new() },
            Topic::Defences { lapse, plies } => {
                let known = if lapse == Lapse::Allowed { actual } else { before };
                Outlook { score: known.score.for_next_mover(), line: known.line[plies..].to_vec() }
            }
        };
        case.answer(question.topic, vec![found]);
    }
    case.reason()
}

fn position(fen: &str) -> Position {
    Position::from_fen(fen, Variant::Standard).expect("a legal position")
}

/// The scores are the mover's with `better`, and the opponent's after the mistake.
fn reason(fen: &str, better: (&str, Score), actual: (&str, Score)) -> Option<Reason> {
    let position = position(fen);
    confirmed(
        &position,
        &outlook(&position, better.0, better.1),
        &outlook(&position, actual.0, actual.1),
    )
}

fn allowed(fen: &str, better: &str, actual: &str) -> Option<(Motif, String)> {
    let moves = actual.split(' ').count() as u32 / 2;
    let score = if actual.ends_with('#') { Mates(moves) } else { Centipawns(350) };
    let reason = reason(fen, (better, Score::DRAW), (actual, score))?;
    Some((reason.motif(), english::reason(&reason)))
}

/// What is said to be won, unless it is neither mate nor material.
fn prize(fen: &str, better: &str, actual: &str) -> Option<Prize> {
    let reason = reason(fen, (better, Score::DRAW), (actual, Centipawns(350)))?;
    Some(reason.prize).filter(|prize| !matches!(prize, Prize::Edge(_)))
}

const FORK: &str = "r3k3/7p/8/3N4/8/8/7P/4K3 b - - 0 1";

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
            "This allows Nc7+, a fork of king and rook that wins a rook.",
        ),
        (
            "3r2k1/4b1p1/5n2/8/4PB2/8/5P2/4R1K1 b - - 0 1",
            "Kf7",
            "Bd6 Bxd6 Rxd6 e5 Rd5 exf6 gxf6 Kg2 Kf7",
            Motif::Fork,
            "This allows Bxd6 Rxd6 e5, a fork of rook and knight that wins a knight for a pawn.",
        ),
        (
            "6k1/2R3p1/7p/4N3/5q2/8/4K1P1/8 b - - 0 1",
            "Qe4+",
            "h5 Rc8+ Kh7 Rh8+ Kxh8 Ng6+ Kg8 Nxf4 Kf7 Ke3",
            Motif::Fork,
            "This allows Rc8+ Kh7 Rh8+ Kxh8 Ng6+, a fork of king and queen that wins the queen for a rook.",
        ),
        (
            "4k3/3q4/8/8/8/8/5PP1/R4K2 b - - 0 1",
            "Kf7",
            "Qe7 Re1 Qxe1+ Kxe1 Kf7 Ke2",
            Motif::Pin,
            "This allows Re1, which wins the queen for a rook: the queen is pinned to the king.",
        ),
        (
            "4r3/8/3k4/8/8/8/6K1/R7 b - - 0 1",
            "Re2+",
            "Ke5 Re1+ Kd6 Rxe8 Kd5 Kf3",
            Motif::Skewer,
            "This allows Re1+, a skewer of king and rook that wins a rook.",
        ),
        (
            "6k1/3q1pp1/8/8/8/3B4/5PP1/3R2K1 b - - 0 1",
            "Qe6",
            "Qd4 Bh7+ Kxh7 Rxd4 Kg6 Kf1",
            Motif::DiscoveredAttack,
            "This allows Bh7+, a discovered attack that wins the queen for a bishop.",
        ),
        (
            "8/3k4/6r1/8/8/8/8/R1K5 b - - 0 1",
            "Rg1+",
            "Ke7 Ra7+ Ke6 Ra6+ Kd5 Rxg6 Ke4 Kd2",
            Motif::Skewer,
            "This allows Ra7+ Ke6 Ra6+, a skewer of king and rook that wins a rook.",
        ),
        (
            "4k3/8/8/7r/4N3/8/8/K3R3 b - - 0 1",
            "Kd7",
            "Rh7 Nf6+ Kd8 Nxh7 Kd7 Kb2",
            Motif::Material,
            "This allows Nf6+, which wins a rook.",
        ),
        (
            "4k3/8/2b5/8/8/8/7K/R7 b - - 0 1",
            "Kd7",
            "Be4 Re1 Kd7 Rxe4 Kd6 Kg3",
            Motif::Pin,
            "This allows Re1, which wins a bishop: the bishop is pinned to the king.",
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
            "This allows fxe5, which wins a knight for a pawn.",
        ),
        (
            "7k/8/5K2/8/8/8/p7/6R1 b - - 0 1",
            "a1=Q+ Rxa1",
            "Kh7 Kf7 Kh8 Rh1#",
            Motif::Mate,
            "This allows mate in 2, starting with Kf7.",
        ),
        (
            "4k3/p7/1b6/8/1PP5/P7/8/4K3 b - - 0 1",
            "Bd4",
            "Kd7 c5 Bc7 Kd2",
            Motif::Threat,
            "This allows c5, which gains time by attacking the bishop on b6.",
        ),
        (
            "4k3/p7/1b6/8/1PP5/P7/8/4K3 b - - 0 1",
            "Bd4 c5 Kd7",
            "Kd7 c5 Bc7 Kd2",
            Motif::Threat,
            "This allows c5, which gains time by attacking the bishop on b6.",
        ),
        (
            "2b1kb2/2p5/8/8/8/2N5/8/2B1KB2 b - - 0 1",
            "Be6",
            "Bd6 Ne4 Ke7 Nxd6 cxd6 Kd2 Ke6",
            Motif::Trade,
            "This allows Ne4 Ke7 Nxd6, which gains the bishop pair.",
        ),
        (
            "4k3/pp4pp/8/8/8/8/PP4PP/R5K1 b - - 0 1",
            "Ke7",
            "a6 Rc1 Kd7 Kf2",
            Motif::Activity,
            "This allows Rc1, which puts the rook on an open file.",
        ),
        (
            "4k3/8/8/8/3b4/8/PPP3PP/R3K3 w - - 0 1",
            "Kd2",
            "Rd1 Bxb2 Kd2 Ke7",
            Motif::Material,
            "This allows Bxb2, which wins a pawn.",
        ),
        (
            "k7/1pp5/8/8/8/8/5BPP/6K1 w - - 0 1",
            "h3",
            "Ba7 Kxa7 h3 Kb6",
            Motif::HangingPiece,
            "This leaves the bishop on a7 hanging to Kxa7.",
        ),
        (
            "4k3/6pp/8/7b/5P2/7P/6P1/5K2 b - - 0 1",
            "Bf7",
            "g6 g4 Bxg4 hxg4 Kf7 Kf2",
            Motif::TrappedPiece,
            "This allows g4, which traps the bishop on h5 and wins a bishop for a pawn.",
        ),
        (
            "4k3/8/5n2/3b2B1/8/8/7P/3RK3 b - - 0 1",
            "Be6",
            "Kf7 Bxf6 Kxf6 Rxd5 Ke6 Rd1",
            Motif::RemovedDefender,
            "This allows Bxf6, which removes the defender of d5 and wins a knight.",
        ),
        (
            "3qk3/5p2/8/8/2B5/8/8/3QK3 b - - 0 1",
            "Qxd1+ Kxd1",
            "f6 Bf7+ Kxf7 Qxd8 Kg6 Kf2",
            Motif::OverloadedDefender,
            "This allows Bf7+, which draws the king away from d8 and wins the queen for a bishop.",
        ),
        (
            "3q2k1/6p1/5n2/6B1/4P3/8/8/4K3 b - - 0 1",
            "Qa5+",
            "Kh7 e5 Qd5 exf6 Qd6 Kf2",
            Motif::PinToQueen,
            "This allows e5, which wins material: the knight is pinned to the queen.",
        ),
        (
            "rnbqk2r/pppp1ppp/8/2b1p3/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 4",
            "O-O Nf3",
            "Kf8 Nf3 d6 Be2",
            Motif::CastlingLost,
            "This gives up the right to castle.",
        ),
        (
            "6k1/p4ppp/2p5/5r2/3R4/P4PP1/1PP2K1P/8 b - - 0 1",
            "g5 Ke3 h5 f4 Rc5 Kd3",
            "Rd5 Rxd5 cxd5 Ke3 Kf8 Kd4",
            Motif::LostEnding,
            "This trades into a lost pawn ending after Rxd5.",
        ),
    ] {
        assert_eq!(allowed(fen, better, actual), Some((motif, sentence.into())), "{actual}");
    }
}

#[test]
fn nothing_is_said_until_the_other_defences_are_searched_and_one_that_holds_sinks_the_claim() {
    let start = position(FORK);
    let (before, actual) = (
        outlook(&start, "Kd7", Score::DRAW),
        outlook(&start, "h6 Nc7+ Kf7 Nxa8 Kg6 Kf2", Centipawns(350)),
    );
    let prize_against = |defences: &[(&str, i32)]| {
        let mut case = case(&start, &before, &actual);
        assert!(case.reason().is_none_or(|reason| matches!(reason.prize, Prize::Edge(_))));
        let question = case.question().unwrap();
        assert_eq!(question.line, line(&start, "h6 Nc7+"));
        let found = defences
            .iter()
            .map(|&(moves, score)| outlook(question.line.position(), moves, Centipawns(score)));
        case.answer(question.topic, found.collect());
        case.reason().map(|reason| reason.prize).filter(|prize| !matches!(prize, Prize::Edge(_)))
    };
    let (loses, escapes) = (("Kf7 Nxa8 Kg6 Kf2", -350), "Kd7 Nb5 Kc6 Nc3");
    let rook = Some(Prize::Man(rookery_rules::Role::Rook));
    assert_eq!(prize_against(&[loses]), rook);
    assert_eq!(prize_against(&[loses, (escapes, -380)]), None);
    assert_eq!(prize_against(&[loses, (escapes, -900)]), rook, "that defence is far worse");
}

#[test]
fn a_threat_was_ignored_only_if_the_same_move_won_as_much_before() {
    let start = position(FORK);
    let (before, actual) = (
        outlook(&start, "Kd7", Score::DRAW),
        outlook(&start, "h6 Nc7+ Kf7 Nxa8 Kg6 Kf2", Centipawns(350)),
    );
    let sentence = |threat| {
        let mut case = case(&start, &before, &actual);
        while let Some(question) = case.question() {
            let moves = if question.topic == Topic::Threat { threat } else { "Kf7 Nxa8 Kg6 Kf2" };
            let score = Centipawns(if question.topic == Topic::Threat { 350 } else { -350 });
            case.answer(question.topic, vec![outlook(question.line.position(), moves, score)]);
        }
        english::reason(&case.reason().unwrap())
    };
    assert!(sentence("Nc7+ Kf7 Nxa8 Kg6 Kf2").starts_with("This ignores the threat of Nc7+"));
    assert!(sentence("Kf2 Kd7 Kf3").starts_with("This allows Nc7+"));
}

#[test]
fn of_what_is_missed_and_what_is_allowed_the_larger_is_told() {
    let lapse = |missed: char| {
        let fen = format!("4k3/8/7{missed}/8/r7/8/8/2B1KN2 w - - 0 1");
        let better = ("Bxh6 Kf7 Kf2", Centipawns(100));
        reason(&fen, better, ("Ba3 Rxa3 Kf2 Kf7", Centipawns(300))).unwrap().lapse
    };
    assert_eq!(['p', 'n', 'q'].map(lapse), [Lapse::Allowed, Lapse::Allowed, Lapse::Missed]);
}

#[test]
fn a_mate_is_counted_only_as_far_as_it_is_proved_shortest() {
    let fen = "7k/8/5K2/8/8/8/8/6R1 w - - 0 1";
    let slow = reason(fen, ("Rg2 Kh7 Rg1", Mates(4)), ("Rg8+ Kxg8", Score::DRAW)).unwrap();
    assert_eq!(english::reason(&slow), "This misses mate in 2, starting with Kf7.");
    let far = reason(fen, ("Rg2 Kh7 Rg1", Mates(10)), ("Rg8+ Kxg8", Score::DRAW)).unwrap();
    assert_eq!(english::reason(&far), "This misses a forced mate, starting with Rg2.");
}

#[test]
fn a_win_let_go_by_stalemate_or_perpetual_check_is_named() {
    let sentence = |fen, better, actual| {
        english::reason(&reason(fen, (better, Centipawns(600)), (actual, Score::DRAW)).unwrap())
    };
    assert_eq!(
        sentence("7k/8/8/8/8/8/K7/6Q1 w - - 0 1", "Qg5", "Qg6"),
        "This is stalemate, so the game is drawn."
    );
    assert_eq!(
        sentence("6k1/6p1/8/7Q/8/8/rq4PP/7K b - - 0 1", "Ra8", "Qb3 Qe8+ Kh7 Qh5+ Kg8"),
        "This allows Qe8+, which draws by perpetual check."
    );
}

#[test]
fn a_missed_win_is_shown_from_the_better_move_until_it_is_won() {
    let fen = "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1";
    let better = ("Nc7+ Kf7 Nxa8 Kg6 Kf2", Centipawns(400));
    let reason = reason(fen, better, ("h3 Kd7", Centipawns(300))).unwrap();
    assert!(english::reason(&reason).starts_with("This misses Nc7+, a fork"));
    let shown = line(&Position::from_fen(fen, Variant::Standard).unwrap(), "Nc7+ Kf7 Nxa8");
    assert_eq!(reason.line, shown.uci_moves().collect::<Vec<_>>());

    let json = serde_json::to_string(&reason).unwrap();
    assert_eq!(serde_json::from_str::<Reason>(&json).unwrap(), reason);
}

#[test]
fn a_new_queen_is_promised_only_if_it_stays() {
    let sentence =
        |actual| allowed("3q4/1P6/6k1/8/8/8/8/1R5K b - - 0 1", "Qb8", actual).map(|it| it.1);
    assert_eq!(
        sentence("Qe7 b8=Q Kf5 Kg2").unwrap(),
        "This allows b8=Q, which gets the pawn through and leads to a new queen."
    );
    assert_eq!(
        sentence("Kf5 b8=Q Qxb8 Rxb8").unwrap(),
        "This allows b8=Q, which gets the pawn through and wins material."
    );
}

#[test]
fn a_distant_mate_is_told_by_what_it_wins_first() {
    let prize = |moves| {
        let actual = ("h6 Nc7+ Kf7 Nxa8 Kg6 Kf2", Mates(moves));
        reason(FORK, ("Kd7", Score::DRAW), actual).map(|reason| reason.prize)
    };
    assert_eq!(prize(10), Some(Prize::Mate { moves: None }));
    assert_eq!(prize(11), Some(Prize::Man(rookery_rules::Role::Rook)));
}

#[test]
fn a_missed_mate_outweighs_a_piece_left_hanging() {
    let fen = "6k1/5ppp/8/8/7b/8/5PPP/2N1R1K1 w - - 0 1";
    let mate = reason(fen, ("Re8#", Mates(1)), ("Re7 Bxe7", Centipawns(20))).unwrap();
    assert_eq!(english::reason(&mate), "This misses a back-rank mate: Re8#.");
}

#[test]
fn nothing_is_claimed_that_the_line_does_not_bear_out() {
    assert_eq!(prize(FORK, "Kd7", "h6 Nc7+ Kd7 Nb5 Kc6"), None, "the fork takes nothing");
    assert_eq!(prize(FORK, "h5 Nc7+ Kf7 Nxa8", "h6 Nc7+ Kf7 Nxa8"), None, "it comes anyway");

    let trade = "4k3/8/3p4/8/6n1/5N2/8/4K3 b - - 0 1";
    assert_eq!(prize(trade, "Kd7", "Ne5 Nxe5 dxe5 Ke2"), None);
    assert_eq!(prize(trade, "Kd7", "Ne5 Nxe5"), None, "the line stops before the recapture");

    let pawn = "4k3/8/4p3/8/8/5N2/8/4K3 b - - 0 1";
    let rout = reason(pawn, ("Kd7", Score::DRAW), ("e5 Nxe5 Ke7", Centipawns(900))).unwrap();
    assert_eq!(rout.motif(), Motif::Capture, "one pawn does not account for nine");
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
        let [before, actual] = [(better, 1), (actual, 0)].map(|(choices, parity)| {
            let line = random_line(&position, &choices);
            let mates = line.position().is_checkmate() && line.plies().len() % 2 == parity;
            let score = if mates { Mates(9) } else { Centipawns(150) };
            Outlook { score, line: line.moves().map(|(_, legal)| legal).collect() }
        });
        if let Some(reason) = confirmed(&position, &before, &actual) {
            let end = reason.line.iter().fold(position.clone(), |at, &uci| at.after(at.judge(uci).unwrap()));
            let winner = if reason.lapse == Lapse::Missed { position.turn() } else { !position.turn() };
            let since = position.after(actual.line[0]);
            let since = if reason.lapse == Lapse::Missed { &position } else { &since };
            let won = (balance(end.board()) - balance(since.board())) * winner.fold_wb(1, -1);
            match reason.prize {
                Prize::Mate { .. } => prop_assert!(end.is_checkmate() && end.turn() != winner),
                Prize::Edge(_) => {}
                _ => prop_assert!(won > 0, "{}", english::reason(&reason)),
            }
        }
    }
}
