//! The JSON that scripts depend on.

use std::fs;

use rookery_library::{Progress, commands};
use serde_json::{json, to_value};

use crate::support::*;

#[test]
fn check_lists_good_games_and_broken_ones_apart() {
    let file = game("Ann", "1. e4 1-0") + &game("Bob", "1. e5 *");
    let checked = with_file(file, |source| commands::check(source, &Progress::default()));
    let checked = to_value(checked.unwrap()).unwrap();
    let good = json!({
        "tags": {"Event": "Open", "White": "Ann", "Black": "Black"},
        "plies": 1,
        "final_fen": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1",
        "result": "1-0",
    });
    assert_eq!(checked["games"], json!([good]));
    let error = &checked["errors"][0];
    assert_eq!((&error["game"], &error["line"]), (&json!(2), &json!(11)));
    assert!(error["message"].as_str().unwrap().contains("e5"));
}

#[test]
fn import_goes_on_past_a_missing_file_and_search_finds_its_games() {
    let club = Club::new();
    let [missing, present] = ["gone.pgn", "club.pgn"].map(|name| club.folder.path().join(name));
    fs::write(&present, game("Ann", "1. e4 1-0").repeat(2) + &game("Bob", "1/2-1/2")).unwrap();
    let imported = commands::import(&club, &[missing, present], None, None, &Progress::default());
    let imported = to_value(imported.unwrap()).unwrap();
    assert_eq!((&imported["imported"], &imported["duplicates"]), (&json!(2), &json!(1)));
    assert!(imported["errors"][0]["file"].as_str().unwrap().ends_with("gone.pgn"));

    let found = commands::search(&club, &rules::Position::default().fen()).unwrap();
    let e4 = json!({"san": "e4", "games": 1, "white": 1, "draws": 0, "black": 0});
    let expected = json!({"games": 2, "white": 1, "draws": 1, "black": 0, "moves": [e4]});
    assert_eq!(to_value(found).unwrap(), expected);
    assert_eq!(commands::export(&club, std::io::sink()).unwrap(), 2);
}

#[test]
fn search_reads_lopsided_chess960_castling_rights() {
    let (club, fen) = (Club::new(), "1k6/8/8/8/8/8/8/RK6 w A - 0 1");
    club.add(ANN, "Games", format!("[Variant \"Chess960\"]\n[FEN \"{fen}\"]\n1. O-O-O *"));
    assert_eq!(commands::search(&club, fen).unwrap().moves[0].san, "O-O-O");
}
