//! The command line's contract.

use std::path::Path;

use serde_json::{Value, json};

use crate::server::{Server, eventually, folder, rookery, run};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
pub const TWO_GOOD_ONE_BROKEN: &str = "[White \"A\"]\n\n1. e4 e5 1-0\n\n[White \"B\"]\n\n1. e4 Nf9 0-1\n\n[White \"C\"]\n\n1. d4 {Solid.} 1/2-1/2\n";

fn json_of(data: &Path, words: &[&str]) -> (Option<i32>, Value) {
    let (status, out, err) = run(rookery(data).args(words).arg("--json"));
    (status, serde_json::from_str(&out).unwrap_or_else(|_| panic!("no JSON: {out} {err}")))
}

fn file(folder: &Path, text: &str) -> String {
    let path = folder.join("games.pgn");
    std::fs::write(&path, text).expect("a writable folder");
    path.display().to_string()
}

#[test]
fn check_reports_games_and_errors_and_stores_nothing() {
    let home = folder();
    let data = home.path().join("data");
    let (status, report) = json_of(&data, &["check", &file(home.path(), TWO_GOOD_ONE_BROKEN)]);
    let last = "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1";
    let (game, error) = (&report["games"][1], &report["errors"][0]);
    assert_eq!(
        (&game["tags"]["White"], &game["plies"], &game["final_fen"], &game["result"]),
        (&json!("C"), &json!(1), &json!(last), &json!("1/2-1/2"))
    );
    assert_eq!((status, &error["game"], &error["line"]), (Some(1), &json!(2), &json!(7)));
    assert!(error["message"].as_str().unwrap().contains("Nf9"));
    assert_eq!(json_of(&data, &["check", &file(home.path(), "1. e4 *")]).0, Some(0));
    assert_eq!(json_of(&data, &["check", "no-such-file.pgn"]).0, Some(1));
    assert!(!data.exists());
}

#[test]
fn import_search_and_export_work_beside_a_running_server() {
    let (server, home) = (Server::start(), folder());
    let (data, games) = (server.data.path(), file(home.path(), TWO_GOOD_ONE_BROKEN));
    for (imported, duplicates) in [(2, 0), (0, 2)] {
        let (_, report) = json_of(data, &["import", &games]);
        assert_eq!(
            (&report["imported"], &report["duplicates"], &report["errors"][0]["game"]),
            (&json!(imported), &json!(duplicates), &json!(2))
        );
    }
    let (status, found) = json_of(data, &["search", "--fen", START]);
    assert_eq!((status, &found["games"]), (Some(0), &json!(2)));
    assert!(
        found["moves"]
            .as_array()
            .unwrap()
            .contains(&json!({"san": "e4", "games": 1, "white": 1, "draws": 0, "black": 0}))
    );
    let (_, exported, _) = run(rookery(data).arg("export"));
    assert_eq!((exported.matches("[Event ").count(), exported.contains("Solid.")), (2, true));
    assert_eq!(
        server.visitor().ok("library/page", &json!({"filter": {"player": "c"}}))["total"],
        1
    );

    assert_eq!(run(rookery(data).arg("reindex")).0, Some(0));
    assert_eq!(json_of(data, &["search", "--fen", START]).1, found);
    let (status, _, message) = run(rookery(data).args(["search", "--fen", "8/8"]));
    assert!(status == Some(2) && message.contains("eight ranks"), "{message}");
}

#[test]
fn a_killed_import_leaves_the_library_whole_and_a_second_one_finishes() {
    const GAMES: u64 = 150_000;
    let (data, home) = (folder(), folder());
    let games: String =
        (0..GAMES).map(|n| format!("[White \"P{n}\"]\n\n1. e4 e5 2. Nf3 1-0\n\n")).collect();
    let games = file(home.path(), &games);
    let stored = || json_of(data.path(), &["search", "--fen", START]).1["games"].as_u64().unwrap();
    run(rookery(data.path()).args(["user", "invite"]));
    let mut import = rookery(data.path())
        .args(["import", &games])
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    eventually(|| (stored() > 0).then_some(()));
    import.kill().unwrap();
    import.wait().unwrap();
    let kept = stored();
    let (_, report) = json_of(data.path(), &["import", &games]);
    assert_eq!(
        (&report["duplicates"], &report["imported"], stored()),
        (&json!(kept), &json!(GAMES - kept), GAMES)
    );
}
