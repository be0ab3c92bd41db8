//! The files in `data`, each against its entry in its folder's `expected.json`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use app::library::Filter;
use rookery_library::commands::{self, Checked};
use rookery_library::{Progress, Reading, Source, read_games};
use rules::GameResult;
use rules::pgn::PgnGame;
use serde::Deserialize;

use crate::support::*;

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

fn cases() -> Vec<(PathBuf, Case)> {
    let in_folder = |folder: &str| {
        let folder = Path::new("tests/data").join(folder);
        let expected = fs::read(folder.join("expected.json")).unwrap();
        let cases: BTreeMap<String, Case> = serde_json::from_slice(&expected).unwrap();
        assert!(cases.len() > 10);
        cases.into_iter().map(move |(name, case)| (folder.join(name), case))
    };
    in_folder("cases").chain(in_folder("more")).collect()
}

#[test]
fn every_case_reads_as_expected() {
    for (path, case) in cases() {
        let name = path.display();
        let Checked { games, errors, .. } =
            commands::check(Source::file(&path), &Progress::default()).unwrap();
        assert_eq!(
            (games.len(), errors.len()),
            (case.games.len(), case.errors.len()),
            "{name}: {errors:?}"
        );
        for (got, want) in errors.iter().zip(&case.errors) {
            assert_eq!((got.game, got.line), (want.game, want.line), "{got}");
            assert!(got.message.contains(&want.mentions), "{got}");
        }
        for (got, want) in games.iter().zip(&case.games) {
            assert_eq!(
                (got.plies, got.result, &got.final_fen),
                (want.plies, want.result, &want.final_fen),
                "{name}"
            );
            for (tag, value) in &want.tags {
                assert_eq!(got.tags.get(tag), Some(value), "{name}");
            }
        }
    }
}

#[test]
fn every_game_of_every_case_survives_the_library() {
    for (path, _) in cases() {
        let compare = |reading| {
            if let Reading::Game::<PgnGame>(game, _) = reading {
                let club = Club::new();
                club.add(ANN, "Games", game.to_pgn());
                let text = club.text(Filter::default());
                assert_eq!(text, game.to_pgn(), "{}", path.display());
                assert_eq!(read(&text)[0].tree, game.tree, "{}", path.display());
            }
            Ok(())
        };
        read_games(Source::file(&path), &Progress::default(), || PgnGame::clone, compare).unwrap();
    }
}

#[test]
fn the_sample_duplicates_names_and_dates_come_out_right() {
    let import = |name: &str| {
        let club = Club::new();
        let report = club.add(ANN, "Games", sample(name));
        (club, (report.imported, report.duplicates))
    };
    assert_eq!(import("duplicates-other-round").1, (2, 0));
    assert_eq!(import("duplicates-forfeits").1, (2, 0));
    let (spelt, counts) = import("duplicates-date-spelling");
    assert_eq!((counts, spelt.sizes()), ((1, 1), (1, 1, 1)));

    let rows = import("dates-spelled").0.page(&Filter::default()).unwrap().rows;
    let dates: Vec<_> = rows.iter().rev().map(|row| row.date.unwrap().to_string()).collect();
    assert_eq!(dates, ["2024-03-09", "2024-03-25", "2024-03-09", "2024-03-09"]);

    let (club, _) = import("names-chinese-homophones");
    assert_eq!(
        club.games_named(&rookery_library::insights::FoldedName::of("李华")).unwrap().len(),
        1
    );
    let suggested = club.suggest(app::library::NameKind::Player, "li").unwrap();
    assert_eq!(
        suggested.iter().map(|it| (&*it.name, it.games)).collect::<Vec<_>>(),
        [("李华", 1), ("黎桦", 1)]
    );
}
