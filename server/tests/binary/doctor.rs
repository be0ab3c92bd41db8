use std::fs;
use std::net::TcpListener;
use std::path::Path;

use serde_json::Value;

use crate::backups::{contents, stopped_club};
use crate::server::{Server, folder, rookery, run};

/// Each problem as `name: message`. A debug build may well have no browser app.
fn problems(data: &Path, flags: &[&str]) -> Vec<String> {
    let (status, out, err) = run(rookery(data).args(["doctor", "--json"]).args(flags));
    let report: Value = serde_json::from_str(&out).unwrap_or_else(|_| panic!("{err}"));
    let checks = report["checks"].as_array().expect("a list");
    let failed: Vec<_> = checks.iter().filter(|check| check["ok"] == false).collect();
    assert_eq!(status, Some(i32::from(!failed.is_empty())), "{out}");
    let failed = failed.into_iter().filter(|check| check["name"] != "Browser app");
    failed.map(|check| format!("{}: {}", check["name"], check["message"])).collect()
}

#[test]
fn all_is_well_before_the_first_start_and_beside_a_server() {
    let parent = folder();
    let data = parent.path().join("data");
    assert_eq!(problems(&data, &["--listen", "127.0.0.1:0"]), [""; 0]);
    assert!(!data.exists());
    let server = Server::start();
    assert_eq!(problems(server.data.path(), &["--listen", &server.address]), [""; 0]);
}

#[test]
fn each_problem_is_named_and_nothing_is_changed() {
    let (server, _) = stopped_club();
    let data = server.data.path();
    fs::write(data.join("reviews.sqlite"), "").unwrap();
    let (taken, before) = (TcpListener::bind("127.0.0.1:0").unwrap(), contents(data));
    let address = taken.local_addr().unwrap().to_string();
    let found = problems(data, &["--engine", "false", "--listen", &address]);
    let expected = ["keeps failing", "reviews.sqlite is damaged", "already in use"];
    assert_eq!(found.len(), expected.len(), "{found:?}");
    assert!(found.iter().zip(expected).all(|(one, words)| one.contains(words)), "{found:?}");
    assert!(contents(data) == before);
}

#[test]
fn an_engine_that_is_not_stockfish_or_ignores_its_limits_is_a_problem() {
    let script = fs::canonicalize("engine/tests/common/scripted-engine.sh").unwrap();
    for (act, words) in [("another-engine", "is not Stockfish"), ("ignores-limits", "go nodes")] {
        let home = folder();
        let engine = home.path().join("engine");
        std::os::unix::fs::symlink(&script, &engine).unwrap();
        fs::write(home.path().join("plan"), act).unwrap();
        let flags = ["--engine", engine.to_str().unwrap(), "--listen", "127.0.0.1:0"];
        let found = problems(&home.path().join("data"), &flags);
        assert!(matches!(&found[..], [only] if only.contains(words)), "{found:?}");
    }
}
