//! Reviews of short games by the real Stockfish and Fairy-Stockfish.

use std::pin::pin;

use engine::{EngineError, Pool, PoolConfig, Priority};
use futures::StreamExt;
use futures::channel::mpsc;
use futures::future::{Either, select};
use rookery_review::{
    MAX_PLIES, Memory, ReviewError, Reviewer, Unreviewable, annotate, reviewable,
};
use rules::notation::read_move;
use rules::pgn::{self, PgnGame};
use rules::review::{Label, Lapse, Motif, MoveReview, Phase, Prize, Review, Score, Stage, english};
use rules::{Color, Line};
use serde_json::json;

fn game(text: &str) -> PgnGame {
    pgn::read(text).next().expect("a game").expect("a legal game")
}

fn line(text: &str) -> Line {
    reviewable(&game(text).tree).expect("a game that can be reviewed")
}

fn reviewer() -> Reviewer {
    Reviewer::new(Pool::new(PoolConfig::default()))
}

async fn review(text: &str) -> Review {
    let review = reviewer()
        .review(&line(text), 0, &mut Memory::default(), || Priority::Background, drop)
        .await;
    review.expect("Stockfish is installed")
}

#[tokio::test]
async fn a_review_streams_in_and_explains_the_blunder() {
    let line = line("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#");
    let mut partials = Vec::new();
    let keep = |partial| partials.push(partial);
    let review = reviewer()
        .review(&line, 2, &mut Memory::default(), || Priority::Background, keep)
        .await
        .unwrap();

    assert!(partials.is_sorted_by_key(|partial| partial.stage.percent()));
    let sketch = partials.iter().find(|partial| matches!(partial.stage, Stage::Refining { .. }));
    assert_eq!(sketch.unwrap().reviewed().count(), 7);
    let labels = |review: &Review| review.reviewed().map(|(_, one)| one.label).collect::<Vec<_>>();
    let settled = partials.iter().find(|partial| partial.stage.has_final_labels());
    assert_eq!(labels(settled.unwrap()), labels(&review));
    assert!(review.stage == Stage::Final && review.engine.starts_with("Stockfish"));

    let moves: Vec<_> = review.moves.iter().flatten().collect();
    let labels = [0, 1, 5, 6].map(|index| moves[index].label);
    assert_eq!(labels, [Label::Book, Label::Book, Label::Blunder, Label::Best]);
    let reason = moves[5].reason.as_ref().unwrap();
    assert_eq!((reason.lapse, reason.motif()), (Lapse::Allowed, Motif::Mate));
    assert_eq!((moves[0].before, moves[6].after), (Score::INITIAL, Score::Mates(0)));
    assert_eq!(review.moments(), [5]);
    let accuracy = |side| review.summary(side, None).unwrap().accuracy;
    assert!(accuracy(Color::White) > 80.0 && accuracy(Color::Black) < 50.0);
}

#[tokio::test]
async fn a_missed_fork_is_an_exercise_and_only_as_good_a_move_solves_it() {
    let text = "[FEN \"q3k3/7p/8/3N4/8/8/5PPP/6K1 w - - 0 1\"]\n\n1. Ne3";
    let review = review(text).await;
    let missed = review.moves[0].as_ref().unwrap();
    let reason = missed.reason.as_ref().unwrap();
    assert_eq!((reason.lapse, reason.motif()), (Lapse::Missed, Motif::Fork));
    assert!(missed.is_exercise());

    let (reviewer, before) = (reviewer(), Line::new(line(text).start().clone()));
    let [fork, check] = ["Nc7+", "Nf6+"].map(|san| read_move(before.position(), san).unwrap());
    for (tried, best, is_good) in [(fork, fork, true), (check, fork, false), (fork, check, true)] {
        let trial = reviewer.try_move(&before, tried, best, Priority::LiveAnalysis).await.unwrap();
        assert_eq!((trial.is_good, trial.score > Score::DRAW), (is_good, is_good));
        assert!(!trial.reply.is_empty());
    }
}

async fn sentence(fen: &str, played: &str) -> (MoveReview, String) {
    let reviewed = review(&format!("[FEN \"{fen}\"]\n\n{played}")).await.moves.remove(0);
    let reviewed = reviewed.expect("a reviewed move");
    let sentence = english::explanation(&reviewed).unwrap_or_default();
    (reviewed, sentence)
}

#[tokio::test]
async fn a_bishop_that_can_walk_away_is_not_said_to_be_won() {
    let fen = "rnb3k1/ppp2ppp/8/1B1P4/4q3/5N2/PPP2PPP/1K1R3R b - - 0 14";
    let (_, sentence) = sentence(fen, "h6").await;
    assert!(!sentence.contains("Qb4, which wins"), "{sentence}");
}

#[tokio::test]
async fn a_capture_by_the_wrong_man_is_not_said_to_miss_the_capture() {
    let fen = "r4rk1/1p1b1ppp/pqB1pn2/2bp4/4P3/2N2N2/PPPBQPPP/2KR3R b - - 0 12";
    let (reviewed, sentence) = sentence(fen, "bxc6").await;
    let reason = reviewed.reason.unwrap();
    assert!(
        reason.lapse == Lapse::Allowed || reason.motif() == Motif::WrongRecapture,
        "{sentence}"
    );
}

#[tokio::test]
async fn a_long_mate_has_no_count_that_is_not_the_shortest() {
    let fen = "r4r1k/1pp4p/2n2bP1/5b2/8/2PRP1B1/PpQN2P1/1K5R b - - 0 25";
    let (reviewed, sentence) = sentence(fen, "Bxd3").await;
    let prize = reviewed.reason.map(|reason| reason.prize);
    assert!(!matches!(prize, Some(Prize::Mate { moves: Some(..=6 | 8..) })), "{sentence}");
}

#[tokio::test]
async fn a_missed_mate_in_two_is_told_even_of_a_move_that_still_mates() {
    let (reviewed, sentence) = sentence("7k/8/5K2/8/8/8/8/6R1 w - - 0 1", "Ke6").await;
    assert!(!reviewed.label.is_serious());
    assert_eq!(sentence, "This misses mate in 2, starting with Kf7.");
}

#[tokio::test]
async fn a_great_move_is_told_what_it_achieved() {
    let (reviewed, sentence) = sentence("q3k3/7p/8/1N6/8/8/5PPP/6K1 w - - 0 1", "Nc7+").await;
    assert_eq!((reviewed.label, &*sentence), (Label::Great, "This wins the queen with a fork."));
}

#[tokio::test]
async fn what_one_review_found_is_used_by_the_next_of_the_same_engine() {
    let (reviewer, mut memory) = (reviewer(), Memory::default());
    let score_after_e4 = async |text: &str, memory: &mut Memory| {
        let review = reviewer.review(&line(text), 0, memory, || Priority::Background, drop).await;
        review.unwrap().moves[0].as_ref().unwrap().after
    };
    score_after_e4("1. e4 e5", &mut memory).await;
    let key = Memory::keys(&line("1. e4")).last().flatten().unwrap();
    let mut planted = serde_json::to_value(&memory.0[&key]).unwrap();
    (planted["score"], planted["nodes"]) = (json!({"mated": 30}), json!(1_000_000));
    memory.0.insert(key.clone(), serde_json::from_value(planted.clone()).unwrap());
    assert_eq!(score_after_e4("1. e4 c5 2. Nf3", &mut memory).await, Score::Mates(30));

    planted["engine"] = json!("Another");
    memory.0.insert(key, serde_json::from_value(planted).unwrap());
    assert!(matches!(score_after_e4("1. e4 c6", &mut memory).await, Score::Centipawns(_)));
}

#[test]
fn a_position_after_a_repetition_is_not_remembered_until_a_pawn_moves() {
    let game = line("1. Nf3 Nf6 2. Ng1 Ng8 3. Nc3 e5");
    let kept: Vec<_> = Memory::keys(&game).map(|key| key.is_some()).collect();
    assert_eq!(kept, [true, true, true, true, false, false, true]);
}

#[tokio::test]
async fn chess960_castling_is_reviewed_and_stalemate_throws_a_win_away() {
    let castles =
        "[Variant \"Chess960\"]\n[FEN \"2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1\"]\n\n1. O-O-O#";
    let mate = review(castles).await.moves.remove(0).unwrap();
    assert_eq!((mate.label, mate.after), (Label::Best, Score::Mates(0)));

    let review = review("[FEN \"7k/8/6K1/8/8/8/8/5Q2 w - - 0 1\"]\n\n1. Qf7").await;
    let stalemate = review.moves[0].as_ref().unwrap();
    assert_eq!((stalemate.label, stalemate.after), (Label::Blunder, Score::DRAW));
}

#[tokio::test]
async fn crazyhouse_is_reviewed_by_fairy_stockfish_and_only_a_mate_is_a_reason() {
    let text = "[Variant \"Crazyhouse\"]\n[FEN \"r5k1/5ppp/8/8/8/8/5PPP/6K1[Rp] b - - 0 1\"]\n\n\
                1... Ra2 2. R@e8#";
    let (mut annotated, review) = (game(text), review(text).await);
    assert!(review.engine.starts_with("Fairy-Stockfish"), "{}", review.engine);
    let blunder = review.moves[0].as_ref().unwrap();
    assert_eq!((blunder.label, blunder.phase), (Label::Blunder, Phase::Middlegame));
    annotate(&mut annotated, &review);
    let written = annotated.to_pgn().replace('\n', " ");
    assert!(written.contains("This allows a back-rank mate: R@"), "{written}");

    let hung = self::review("[Variant \"Crazyhouse\"]\n\n1. e4 e5 2. Nf3 Qh4").await;
    let queen = hung.moves[3].as_ref().unwrap();
    assert_eq!((queen.label, &queen.reason), (Label::Blunder, &None));
}

#[tokio::test]
async fn annotation_keeps_the_games_own_moves_and_notes_and_can_be_repeated() {
    let text = "1. f3 {[%clk 0:01:00] Bold.} e5 (1... d5) 2. g4!? {Bolder.} 0-1";
    let (mut annotated, review) = (game(text), review(text).await);
    annotate(&mut annotated, &review);
    let written = annotated.to_pgn();
    let flat = written.replace('\n', " ");
    for kept in ["[%eval #-1]", "[%clk 0:01:00] Bold.", "1... d5", "g4 $5", "Qh4#"] {
        assert!(flat.contains(kept), "{kept} in {flat}");
    }
    assert!(flat.contains("Bolder. This allows mate in 1 with Qh4#."), "{flat}");
    assert_eq!(line(&written), line(text));

    let mut again = game(&written);
    annotate(&mut again, &review);
    assert_eq!(again.to_pgn(), written);
}

#[tokio::test]
async fn a_second_review_replaces_the_first_ones_verdict_but_not_a_persons_words() {
    let text = "[Annotator \"Rookery, Stockfish 1\"]\n\n\
                1. f3 e5 2. g4? {Bold. Mistake. d4 was best. I knew.} 0-1";
    let mut annotated = game(text);
    annotate(&mut annotated, &review(text).await);
    let flat = annotated.to_pgn().replace('\n', " ");
    assert!(
        flat.contains("g4 $4") && flat.contains("Bold. I knew. Blunder. This allows"),
        "{flat}"
    );
}

#[tokio::test]
async fn a_dropped_review_leaves_the_engines_free() {
    let reviewer = reviewer();
    let long = line(&"Nf3 Nf6 Ng1 Ng8 ".repeat(MAX_PLIES / 4));
    let (sender, mut partials) = mpsc::unbounded();
    {
        let send = move |partial| sender.unbounded_send(partial).unwrap();
        let mut memory = Memory::default();
        let running =
            pin!(reviewer.review(&long, 0, &mut memory, || Priority::AwaitedReview, send));
        assert!(matches!(select(running, partials.next()).await, Either::Right((Some(_), _))));
    }
    // Less urgent work would wait for as long as the other went on.
    let short = line("1. f3 e5 2. g4 Qh4#");
    let review = reviewer
        .review(&short, 0, &mut Memory::default(), || Priority::Background, drop)
        .await
        .unwrap();
    assert_eq!(review.moments(), [2]);
}

#[test]
fn games_that_no_engine_can_review_are_refused_with_the_cause() {
    let too_long = "Nf3 Nf6 Ng1 Ng8 ".repeat(MAX_PLIES / 4) + "e4";
    for (text, cause) in [
        ("[Variant \"Bughouse\"]\n\n1A. e4 *", Unreviewable::Bughouse),
        (
            "[FEN \"4k3/8/8/8/8/NNNNNNN1/PPPPPPPP/4K3 w - - 0 1\"]\n\n1. h3",
            Unreviewable::Unreachable,
        ),
        ("[White \"Nobody\"]\n\n*", Unreviewable::NoMoves),
        (&too_long, Unreviewable::TooLong),
    ] {
        assert_eq!(reviewable(&game(text).tree), Err(cause));
    }
    assert_eq!(line("1. e4 e5 2. -- Nc6").plies().len(), 2);
}

#[tokio::test]
async fn without_its_engine_the_error_says_which_is_missing() {
    let (engine, fairy) = (Some("/no/such/engine".into()), "/no/such/fairy".into());
    let config = PoolConfig { engine, fairy, ..PoolConfig::default() };
    let reviewer = Reviewer::new(Pool::new(config));
    let outcome = reviewer
        .review(&line("1. e4"), 0, &mut Memory::default(), || Priority::Background, drop)
        .await;
    assert!(matches!(outcome, Err(ReviewError::Engine(EngineError::StockfishMissing(_)))));
    let drops = line("[Variant \"Crazyhouse\"]\n\n1. e4");
    let outcome =
        reviewer.review(&drops, 0, &mut Memory::default(), || Priority::Background, drop).await;
    assert!(matches!(outcome, Err(ReviewError::Engine(EngineError::FairyMissing))));
}
