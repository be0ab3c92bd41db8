//! The files in `data/cases`, each against its entry in `expected.json`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use rookery_rules::{GameResult, pgn};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    games: Vec<Game>,
    #[serde(default)]
    errors: Vec<Error>,
}

#[derive(Deserialize)]
struct Game {
    plies: usize,
    result: GameResult,
    final_fen: String,
    #[serde(default)]
    tags: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Error {
    game: u64,
    line: u64,
    mentions: String,
}

fn cases() -> Vec<(String, Vec<u8>, Case)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/cases");
    let read = |name: &str| fs::read(folder.join(name)).expect("the case exists");
    let cases: BTreeMap<String, Case> =
        serde_json::from_slice(&read("expected.json")).expect("the expectations are JSON");
    assert_eq!(cases.len() + 1, folder.read_dir().expect("the folder exists").count());
    cases.into_iter().map(|(name, case)| (name.clone(), read(&name), case)).collect()
}

#[test]
fn every_case_reads_as_expected() {
    for (name, bytes, case) in cases() {
        let errors: Vec<_> = pgn::read(&bytes).filter_map(Result::err).collect();
        let messages: Vec<_> = errors.iter().map(ToString::to_string).collect();
        assert_eq!(errors.len(), case.errors.len(), "{name}: {messages:?}");
        for (got, want) in errors.iter().zip(&case.errors) {
            assert_eq!((got.game, got.line), (want.game, want.line), "{name}: {got}");
            assert!(got.message().contains(&want.mentions), "{name}: {got}");
        }
        let games: Vec<_> = pgn::read(&bytes).flatten().collect();
        assert_eq!(games.len(), case.games.len(), "{name}");
        for (got, want) in games.iter().zip(&case.games) {
            assert_eq!(got.tree.main_line().count(), want.plies, "{name}");
            assert_eq!(got.result, want.result, "{name}");
            assert_eq!(got.tree.position_at(got.tree.end()).fen(), want.final_fen, "{name}");
            for (tag, value) in &want.tags {
                assert_eq!(got.tags.get(tag), Some(value.as_str()), "{name}");
            }
        }
    }
}

#[test]
fn every_case_survives_export() {
    for (name, bytes, _) in cases() {
        for game in pgn::read(&bytes).flatten() {
            let again: Vec<_> = pgn::read(game.to_pgn().as_bytes()).flatten().collect();
            assert_eq!(again.len(), 1, "{name}");
            assert_eq!((&again[0].tree, again[0].result), (&game.tree, game.result), "{name}");
        }
    }
}
