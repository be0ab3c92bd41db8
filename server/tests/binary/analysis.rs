//! Live analysis and saved notes.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{Client, Socket, one_screen};
use crate::server::{Server, eventually, folder};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn ask(client: &Client, question: Value) -> Socket {
    let mut socket = client.feed("/api/analysis/feed");
    socket.send(&json!({"id": 1, "request": question}).to_string());
    socket
}

fn refusal(client: &Client, question: Value) -> Value {
    ask(client, question).next()["failed"]["error"].take()
}

fn findings(socket: &mut Socket) -> Value {
    let mut answer = socket.next();
    assert!(answer["item"].is_object(), "{answer}");
    answer["item"]["item"].take()
}

/// A server whose Stockfish writes down every command that it is sent.
struct Overheard(Server, TempDir);

impl Overheard {
    fn start() -> Self {
        let (folder, stockfish) = (folder(), engine::locate(None).expect("Stockfish is installed"));
        let script = folder.path().join("engine");
        let text = format!("#!/bin/sh\ntee -a \"$0.log\" | '{}'\n", stockfish.display());
        fs::write(&script, text).expect("the folder is ours");
        fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).expect("the file is ours");
        Self(Server::with(&["--engine", &script.to_string_lossy()]), folder)
    }

    fn count(&self, command: &str) -> usize {
        let log = fs::read_to_string(self.1.path().join("engine.log")).unwrap_or_default();
        log.lines().filter(|line| line.starts_with(command)).count()
    }
}

#[test]
fn lines_deepen_to_an_end_with_whites_scores_and_the_threat() {
    let server = Server::start();
    let scholar = json!({"fen": START, "moves": ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5"], "lines": 5, "threat": true});
    let mut socket = ask(&server.visitor(), scholar);
    let [first, second] = [(); 2].map(|()| findings(&mut socket));
    assert!(first["depth"].as_u64() < second["depth"].as_u64());
    assert_eq!(second["lines"].as_array().unwrap().len(), 5);
    assert_eq!(second["threat"], json!({"score": {"mates": 1}, "moves": ["h5f7"]}));

    let fool = json!({"fen": START, "moves": ["f2f3", "e7e5", "g2g4"], "lines": 1});
    socket.send(&json!({"id": 2, "request": fool}).to_string());
    let last = std::iter::repeat_with(|| socket.next()["item"].take())
        .find(|answer| answer["id"] == 2 && answer["item"]["is_final"] == true);
    assert_eq!(last.unwrap()["item"]["lines"], json!([{"score": {"mated": 1}, "moves": ["d8h4"]}]));
}

#[test]
fn a_person_has_one_search_and_it_stops_when_nobody_is_watching() {
    let engine = Overheard::start();
    let (visitor, question) = (engine.0.visitor(), json!({"fen": START, "lines": 1}));
    let stopped = |times| eventually(|| (engine.count("stop") == times).then_some(()));
    let mut first = ask(&visitor, question.clone());
    findings(&mut first);
    let mut second = ask(&visitor, question.clone());
    let ended = std::iter::repeat_with(|| first.next()).find(|answer| answer["failed"].is_object());
    assert_eq!(ended.unwrap()["failed"]["error"]["detail"], "superseded");
    findings(&mut second);
    stopped(1);
    second.send(r#"{"id": 2, "request": null}"#);
    stopped(2);
    findings(&mut ask(&visitor, question));
    stopped(3);
    assert_eq!(engine.count("go"), 3);
}

#[test]
fn only_valid_positions_reach_stockfish() {
    let engine = Overheard::start();
    let visitor = engine.0.visitor();
    let shuffle: Vec<_> = ["g1f3", "g8f6", "f3g1", "f6g8"].into_iter().cycle().take(301).collect();
    for (question, key, expected) in [
        (json!({"fen": "8/8/8/8/8/8/8/K7 w", "lines": 1}), "detail", "kings"),
        (
            json!({"fen": "4k3/8/8/8/8/8/PPPPPPPP/NNNNKNNN w", "lines": 1}),
            "detail",
            "unreachable_position",
        ),
        (json!({"fen": "R5k1/5ppp/8/8/8/8/8/4K3 b", "lines": 1}), "error", "already_over"),
        (json!({"fen": START, "moves": ["e2e5"], "lines": 1}), "error", "refused"),
        (json!({"fen": START, "moves": shuffle, "lines": 1}), "detail", "bad_question"),
        (json!({"fen": START, "lines": 6}), "detail", "bad_question"),
        (json!({"fen": START, "lines": 0}), "detail", "bad_question"),
        (json!({"fen": START, "variant": "bughouse", "lines": 1}), "detail", "no_engine"),
    ] {
        assert_eq!(refusal(&visitor, question.clone())[key], expected, "{question}");
    }
    let drops = json!({"fen": "6rk/6pp/8/8/8/8/8/4K3[N] w", "lines": 1, "threat": true});
    let answer = ask(&visitor, drops).next();
    let best = &answer["item"]["item"]["lines"][0]["moves"][0];
    assert!(best == "N@f7" || answer["failed"]["error"]["detail"] == "fairy_missing", "{answer}");
    assert_eq!(engine.count("position"), 0);
}

#[test]
fn a_running_game_between_people_is_not_analysed() {
    let server = Server::start();
    let (white, black) = (server.visitor(), server.visitor());
    let game = white.ok("club/open-table", &json!({"setup": {"seats": ["me", "anyone"]}}));
    black.ok("club/join-table", &json!({"table": game}));
    white.play(game.as_str().unwrap(), "e2e4");
    let (status, answer) = black.call("analysis/played-game", &json!({"game": game}));
    assert_eq!((status, &answer["error"]), (403, &json!("game_running")));
    let question = json!({"fen": START, "moves": ["e2e4"], "lines": 1});
    assert_eq!(refusal(&black, question)["error"], "game_running");
}

#[test]
fn without_stockfish_a_played_game_still_opens_and_keeps_each_persons_notes() {
    let mut server = Server::with(&["--engine", "/no/such/stockfish"]);
    let (mut player, mut other) = (server.visitor(), server.visitor());
    assert_eq!(refusal(&player, json!({"fen": START, "lines": 1}))["error"], "stockfish_missing");
    let game = player.create(one_screen());
    player.play(&game, "f2f3 e7e5 g2g4 d8h4");
    let open = |client: &Client| client.ok("analysis/played-game", &json!({"game": game}));
    let record = eventually(|| Some(open(&player)).filter(|opened| opened["edition"].is_object()));
    let save = |pgn: &str| {
        let arguments = json!({"pgn": pgn, "base": record["edition"], "collection": "Analyses"});
        player.call("analysis/save", &arguments)
    };
    let (pgn, essay) = (record["pgn"].as_str().unwrap(), "Never again. ".repeat(500_000));
    for bad in ["", "1. e5 *", &pgn.repeat(2)] {
        assert_eq!(save(bad).1["detail"], "not_one_game");
    }
    assert_eq!(save(&pgn.replace("g4", &format!("g4 {{{essay}}}"))).1["kept"], "apart");
    server.kill();
    server.restart([&mut player, &mut other]);
    assert!(open(&player)["pgn"].as_str().unwrap().contains("Never again."));
    assert_eq!(open(&other)["pgn"], pgn);
}
