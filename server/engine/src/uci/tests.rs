//! The transcripts are Stockfish 15.1's own output.

use super::*;
use crate::testing::{START, line};

fn replay(transcript: &str, line: &Line) -> Result<Analysis, Fault> {
    let mut findings = Findings::new("Stockfish".into());
    for message in transcript.lines().filter_map(Message::parse) {
        match message {
            Message::Info(info) => findings.record(info),
            Message::BestMove(best) => return findings.conclude(best, line.position()),
            Message::Name(_) | Message::Option(_) | Message::UciOk | Message::ReadyOk => {}
        }
    }
    panic!("the transcript has no bestmove");
}

/// Each variation's first move, score and length.
fn summary(transcript: &str, line: &Line) -> Vec<(String, Score, usize)> {
    let variations = replay(transcript, line).unwrap().variations;
    variations.iter().map(|v| (line.position().san(v.moves[0]), v.score, v.moves.len())).collect()
}

#[test]
fn a_greeting_holds_a_name_options_and_the_two_acknowledgements() {
    let transcript = include_str!("transcripts/three-variations.txt");
    let (options, messages): (Vec<_>, Vec<_>) = transcript
        .lines()
        .filter_map(Message::parse)
        .partition(|one| matches!(one, Message::Option(_)));
    assert!(options.contains(&Message::Option("Skill Level".into())), "{options:?}");
    let name = Message::Name("Stockfish 15.1".into());
    assert_eq!(messages[..3], [name, Message::UciOk, Message::ReadyOk]);
}

#[test]
fn progress_is_whole_depths_only() {
    let job = Job::new(line(START, ""), crate::Priority::LiveAnalysis, Limits::nodes(1));
    let job = Job { variations: 2.try_into().unwrap(), ..job };
    let mut findings = Findings::new("Stockfish".into());
    let depths = [
        "depth 1 multipv 1 score cp 9 pv e2e4",
        "depth 1 multipv 2 score cp 5 pv d2d4",
        "depth 2 multipv 1 score cp 9 pv d2d4",
        "depth 2 multipv 2 score cp 5 upperbound pv e2e4",
        "depth 2 multipv 2 score cp 2 pv e2e4",
    ]
    .map(|text| {
        findings.record(Info::parse(text.split(' ')).unwrap());
        findings.at_whole_depth(&job).map(|analysis| analysis.variations[1].depth)
    });
    assert_eq!(depths, [None, Some(1), None, None, Some(2)]);
}

#[test]
fn several_variations_come_best_first_from_the_last_depth() {
    let found = summary(include_str!("transcripts/three-variations.txt"), &line(START, "e4"));
    let expected = [("e5", 2, 1), ("c5", -44, 2), ("e6", -53, 4)];
    assert_eq!(found, expected.map(|(san, cp, plies)| (san.into(), Score::Centipawns(cp), plies)));
}

#[test]
fn a_closing_bound_does_not_replace_the_last_exact_score() {
    let found = summary(include_str!("transcripts/cut-short.txt"), &line(START, ""));
    assert_eq!(found, [("d4".into(), Score::Centipawns(29), 6)]);
}

#[test]
fn a_negative_mate_means_being_mated() {
    let line = line("7k/8/6K1/8/8/8/8/R7 b - - 0 1", "");
    let found = summary(include_str!("transcripts/mated-soon.txt"), &line);
    assert_eq!(found, [("Kg8".into(), Score::Mated(1), 2)]);
}

#[test]
fn a_checkmate_has_a_score_and_no_move() {
    let transcript = include_str!("transcripts/checkmated.txt");
    let messages: Vec<_> = transcript.lines().filter_map(Message::parse).collect();
    assert!(matches!(
        messages[..],
        [Message::Info(Info { score: Score::Mated(0), .. }), Message::BestMove(None)]
    ));
}

#[test]
fn an_answer_about_another_position_is_a_fault() {
    let answer = replay(include_str!("transcripts/cut-short.txt"), &line(START, "e4"));
    assert!(matches!(answer, Err(Fault::IllegalMove)));
}

#[test]
fn fields_are_read_in_any_order() {
    let usual = Message::parse("info depth 9 multipv 2 score mate 3 wdl 9 0 0 lowerbound pv e2e4");
    let other =
        Message::parse("info\tpv e2e4  score mate 3 lowerbound wdl 9 0 0 multipv 2 depth 9\r\n");
    assert!(usual.is_some());
    assert_eq!(usual, other);
}

#[test]
fn lines_without_a_usable_score_are_skipped() {
    for text in [
        "",
        "info",
        "info string depth 3 score cp 5 pv e2e4",
        "info depth 24 currmove e2e4 currmovenumber 1",
        "info depth 3 score cp",
        "info depth 3 score cp 99999999999 pv e2e4",
        "info depth -3 score cp 5 pv e2e4",
        "No such option: Skill Level",
    ] {
        assert_eq!(Message::parse(text), None, "{text}");
    }
}

#[test]
fn a_variation_ends_before_its_first_illegal_move_and_no_move_heads_two() {
    let transcript = "info depth 5 multipv 1 score cp 30 pv e2e4 e7e5 e4e5 d7d6\n\
                      info depth 4 multipv 2 score cp 20 pv e2e4\n\
                      bestmove e2e4";
    assert_eq!(summary(transcript, &line(START, "")), [("e4".into(), Score::Centipawns(30), 2)]);
}

#[test]
fn a_search_that_is_already_late_is_short_but_has_no_timer() {
    let limits = Limits::nodes(300_000);
    assert_eq!(go(limits, Some(Duration::ZERO)), "go nodes 2000");
    assert_eq!(go(limits, Some(Duration::from_millis(250))), "go nodes 300000 movetime 250");
}

#[test]
fn the_mean_score_weighs_each_depth_by_its_nodes_and_yields_to_a_mate() {
    let mean = |last: &str| {
        let first = "info depth 1 score cp 100 nodes 100 pv e2e4";
        let transcript = format!("{first}\ninfo depth 2 {last} nodes 300 pv e2e4\nbestmove e2e4");
        replay(&transcript, &line(START, "")).unwrap().mean_score
    };
    assert_eq!(mean("score cp 20 upperbound"), Score::Centipawns(40));
    assert_eq!(mean("multipv 2 score cp 20"), Score::Centipawns(100));
    assert_eq!(mean("score mate 5"), Score::Mates(5));
}
