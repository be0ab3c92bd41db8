use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use rules::{Line, Rules};
use serde_json::{Value, json};

use crate::client::{Client, one_screen, ply, timed};
use crate::pair::{Pair, clock, hear};
use crate::server::{Server, eventually, folder, run, signal};

/// Plays on until the game or the server ends, and returns the moves that were acknowledged.
fn play_on(client: &Client, game: &str, seed: usize, acknowledged: &AtomicUsize) -> Vec<String> {
    let mut line = Line::default();
    while line.forced_ending().is_none() {
        let (legal, number) = (line.position().legal_moves(), line.plies().len());
        let chosen = legal[(seed + 31 * number * number) % legal.len()];
        let command = ply(game, number, &line.position().uci(chosen).to_string());
        let Ok(answer) = client.try_request("POST", "/api/play/command", &[], &command.to_string())
        else {
            break;
        };
        assert_eq!(answer.status(), 200, "{}", answer.body());
        line.push(chosen);
        acknowledged.fetch_add(1, Ordering::Relaxed);
    }
    line.uci_moves().map(|uci| uci.to_string()).collect()
}

/// Stops the server while a dozen games are being played, and looks for their moves in the next.
fn lose_no_move(server: &mut Server, stop: impl FnOnce(&mut Server)) {
    let mut client = server.visitor();
    let games: Vec<_> = (0..12).map(|_| client.create(one_screen())).collect();
    let count = AtomicUsize::new(0);
    let acknowledged: Vec<_> = thread::scope(|scope| {
        let (client, count) = (&client, &count);
        let players: Vec<_> = (0..)
            .zip(&games)
            .map(|(seed, game)| scope.spawn(move || play_on(client, game, seed, count)))
            .collect();
        eventually(|| (count.load(Ordering::Relaxed) >= 200).then_some(()));
        stop(server);
        players.into_iter().map(|player| player.join().expect("no refusal")).collect()
    });
    server.restart([&mut client]);
    for (game, moves) in games.iter().zip(acknowledged) {
        assert!(client.moves(game).starts_with(&moves), "{game} lost moves");
    }
    assert_eq!(client.ok("play/history", &json!({"page": 0}))["total"], 12);
}

#[test]
fn kill_9_amid_many_games_loses_no_acknowledged_move() {
    lose_no_move(&mut Server::start(), Server::kill);
}

#[test]
fn sigterm_amid_many_games_and_a_search_loses_no_move_and_leaves_no_engine() {
    let scratch = folder();
    let [wrapper, pids] = ["engine", "pids"].map(|name| scratch.path().join(name));
    let stockfish = engine::locate(None).unwrap();
    let script = format!("#!/bin/sh\necho $$ >>{pids:?}\nexec {stockfish:?}\n");
    fs::write(&wrapper, script).unwrap();
    fs::set_permissions(&wrapper, fs::Permissions::from_mode(0o755)).unwrap();
    let mut server = Server::with(&["--engine", wrapper.to_str().unwrap()]);
    let fen = "rnbqkbnr/1ppppppp/p7/8/8/P7/1PPPPPPP/RNBQKBNR w KQkq - 0 2";
    server
        .visitor()
        .create(json!({"boards": [{"white": {"bot": 10}, "black": {"bot": 10}, "fen": fen}]}));
    eventually(|| fs::read_to_string(&pids).ok().filter(|pids| !pids.is_empty()));
    lose_no_move(&mut server, |server| {
        assert!(server.terminate());
        for pid in fs::read_to_string(&pids).unwrap().lines() {
            let (status, ..) = run(Command::new("sh").arg("-c").arg(format!("kill -0 {pid}")));
            assert_ne!(status, Some(0), "engine {pid} is still there");
        }
    });
}

#[test]
fn after_a_crash_bots_go_on_with_nobody_watching() {
    let mut server = Server::start();
    let client = server.visitor();
    let bots = client.create(json!({"boards": [{"white": {"bot": 5}, "black": {"bot": 1}, "fen": "7k/8/6K1/8/8/8/8/Q7 b"}]}));
    server.kill();
    server.restart([]);
    assert!(fs::read_to_string(server.pgn_file(&bots)).unwrap().contains("checkmate"));
}

#[test]
fn after_a_crash_the_clocks_wait_for_the_players_to_come_back() {
    let mut server = Server::start();
    let mut pair = Pair::new(&server, clock(600));
    pair.play("e2e4 e7e5");
    server.kill();
    server.restart([&mut pair.white, &mut pair.black]);
    let waiting = pair.state();
    assert_eq!((&waiting["adjourned"], &waiting["starts_in"]), (&json!(true), &Value::Null));
    assert_eq!(waiting["status"]["boards"][0]["clock_running"], false);

    let mut black_page = pair.black.watch(&pair.game);
    let mut next_wait =
        || hear(&mut black_page, "change", |_| true)["change"]["state"]["starts_in"].as_u64();
    assert_eq!(next_wait(), Some(120_000));
    let _white_page = pair.white.watch(&pair.game);
    assert_eq!(next_wait(), Some(4000));
}

#[test]
fn a_freeze_adjourns_a_game_and_costs_nobody_time() {
    let server = Server::start();
    let pair = Pair::new(&server, clock(600));
    pair.play("e2e4 e7e5");
    let left = |state: &Value| state["status"]["boards"][0]["times"]["white"].as_u64().unwrap();
    let (began, before) = (std::time::Instant::now(), left(&pair.state()));
    signal("STOP", server.pid());
    let freeze = Duration::from_secs(6);
    thread::sleep(freeze);
    signal("CONT", server.pid());
    let waiting = eventually(|| Some(pair.state()).filter(|state| state["adjourned"] == true));
    assert!(Duration::from_millis(before - left(&waiting)) <= began.elapsed() - freeze);
}

#[test]
fn a_game_whose_file_could_not_be_written_gets_it_at_the_next_start() {
    let mut server = Server::start();
    let mut client = server.visitor();
    let games = server.data.path().join("games");
    fs::remove_dir(&games).unwrap();
    fs::write(&games, "in the way").unwrap();
    let game = client.create(one_screen());
    client.play(&game, "f2f3 e7e5 g2g4 d8h4");
    assert!(server.terminate());
    fs::remove_file(&games).unwrap();
    server.restart([&mut client]);
    assert!(fs::read_to_string(server.pgn_file(&game)).unwrap().ends_with("2. g4 Qh4# 0-1\n\n"));
    eventually(|| {
        (client.ok("library/page", &json!({"filter": {}}))["rows"][0]["played"] == game)
            .then_some(())
    });
}

#[test]
fn a_move_that_cannot_be_stored_is_refused_and_stops_the_clock() {
    let server = Server::start();
    let client = server.visitor();
    let game = client.create(timed(one_screen(), 600, 0));
    client.play(&game, "e2e4 e7e5");
    let db = rusqlite::Connection::open(server.data.path().join("rookery.sqlite")).unwrap();
    db.execute_batch("CREATE TRIGGER fail BEFORE INSERT ON move BEGIN SELECT raise(ROLLBACK, 'disk is full'); END").unwrap();
    let (status, answer) = client.call("play/command", &ply(&game, 2, "g1f3"));
    assert_eq!(
        (status, answer["error"].as_str(), client.moves(&game).len()),
        (500, Some("storage"), 2)
    );
    assert_eq!(client.snapshot(&game)["state"]["status"]["boards"][0]["clock_running"], false);
    db.execute_batch("DROP TRIGGER fail").unwrap();
    client.ok("play/command", &json!({"game": game, "command": {"control": "resume"}}));
    client.play(&game, "d2d4");
    assert_eq!(client.moves(&game), ["e2e4", "e7e5", "d2d4"]);
}
