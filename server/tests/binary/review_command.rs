//! `rookery review`.

use serde_json::{Value, json};

use crate::server::{folder, rookery, run};

const FOOLS_MATE: &str = "[White \"A\"]\n\n1. f3 e5 2. g4 {Why not?} Qh4# 0-1\n\n";

/// The exit status, standard output and standard error, with `words` before the file's name.
fn review(games: &str, words: &[&str]) -> (Option<i32>, String, String) {
    let home = folder();
    let (data, file) = (home.path().join("data"), home.path().join("games.pgn"));
    std::fs::write(&file, games).expect("a writable folder");
    let outcome = run(rookery(&data).args(words).arg(file));
    assert!(!data.exists(), "a review stores nothing");
    outcome
}

#[test]
fn json_has_a_line_for_each_game_even_one_that_cannot_be_reviewed() {
    let others = "[White \"B\"]\n\n1. e4 Nf9 *\n\n[Variant \"Bughouse\"]\n\n1A. e4 *\n\n";
    let (status, out, err) = review(&format!("{others}{FOOLS_MATE}"), &["review", "--json"]);
    let lines: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [broken, bughouse, mate] = &lines[..] else { panic!("{out} {err}") };
    assert_eq!(status, Some(1));
    for (line, cause) in [(broken, "Nf9"), (bughouse, "bughouse")] {
        assert!(line["error"].as_str().unwrap().contains(cause) && err.contains(cause), "{line}");
    }

    let fields = |index: usize| {
        json!(["ply", "san", "label", "motif", "explanation"].map(|key| &mate["moves"][index][key]))
    };
    assert_eq!(fields(1), json!([2, "e5", "book", null, null]));
    assert_eq!(fields(2), json!([3, "g4", "blunder", "mate", "This allows mate in 1 with Qh4#."]));
    let [white, black] = ["white", "black"].map(|side| mate["accuracy"][side].as_f64().unwrap());
    assert!(white < 50.0 && black > 80.0, "{mate}");
}

#[test]
fn without_json_the_game_comes_back_annotated() {
    let (status, out, err) = review(FOOLS_MATE, &["review"]);
    assert_eq!((status, err.as_str()), (Some(0), "Reviewing game 1\n"));
    let flat = out.replace('\n', " ");
    for part in ["[White \"A\"]", "g4 $4", "[%eval #-1] Why not? Blunder. This allows mate in 1"] {
        assert!(flat.contains(part), "{part} in {out}");
    }
}

#[test]
fn crazyhouse_needs_only_fairy_stockfish() {
    let game = "[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5 Qxd5 3. @e4 *";
    let (status, out, err) = review(game, &["review", "--engine", "/no/engine"]);
    assert!(status == Some(0) && out.contains("Rookery, Fairy-Stockfish"), "{out} {err}");
}

#[test]
fn a_missing_engine_or_an_empty_file_is_named() {
    let (status, out, err) = review(FOOLS_MATE, &["review", "--engine", "/no/engine"]);
    assert_eq!((status, out.as_str()), (Some(2), ""));
    assert!(err.contains("/no/engine") && err.contains("install"), "{err}");
    let (status, _, err) = review(FOOLS_MATE, &["--engine", "/no/engine", "review"]);
    assert!(status == Some(2) && err.contains("--engine before `review`"), "{err}");
    let (status, _, err) = review("", &["review"]);
    assert!(status == Some(1) && err.contains("games.pgn"), "{err}");
}
