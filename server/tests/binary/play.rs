use std::process::Command;
use std::thread;

use serde_json::{Value, json};

use crate::client::{action, one_screen, ply, timed};
use crate::pair::hear;
use crate::server::{Server, eventually, run};

fn against(level: u8) -> Value {
    json!({"boards": [{"white": "me", "black": {"bot": level}}]})
}

#[test]
fn bad_commands_get_their_status_and_cause_and_change_nothing() {
    let server = Server::start();
    let (owner, stranger) = (server.visitor(), server.visitor());
    let (game, bot_game) = (owner.create(one_screen()), owner.create(against(1)));
    owner.play(&game, "e2e4");
    let before = owner.snapshot(&game);
    let control = |control| json!({"game": game, "command": {"control": control}});
    for (who, arguments, status, cause) in [
        (&owner, ply(&game, 1, "f8c5"), 422, "the path is blocked"),
        (&owner, ply(&game, 0, "d2d4"), 409, "has changed"),
        (
            &owner,
            action(&game, "white", 1, json!({"move": {"uci": "d2d4"}})),
            422,
            "other side's turn",
        ),
        (&owner, action(&game, "black", 1, json!("claim_draw")), 422, "no draw to claim"),
        (&owner, control(json!({"step": 1})), 422, "this kind of game"),
        (&owner, action(&bot_game, "black", 0, json!("resign")), 403, "not yours"),
        (&owner, ply("bcdfghjk", 0, "e2e4"), 404, "no such game"),
        (&owner, ply("../../x", 0, "e2e4"), 400, "eight lower-case letters"),
        (&owner, ply(&game, 1, "e7e5\nquit"), 400, "cannot be read"),
        (&owner, json!({"game": game, "command": "x".repeat(270_000)}), 413, "larger than"),
        (&stranger, ply(&game, 1, "e7e5"), 403, "not yours"),
        (&stranger, control(json!("pause")), 403, "not yours"),
    ] {
        let (got, answer) = who.call("play/command", &arguments);
        assert!(
            got == status && answer["message"].as_str().unwrap().contains(cause),
            "{cause}: {got} {answer}"
        );
    }
    assert_eq!(stranger.snapshot(&game), before);
}

#[test]
fn bad_set_ups_are_refused_by_name() {
    let server = Server::with(&["--engine", "/no/such/stockfish"]);
    let client = server.visitor();
    let from = |fen: &str| json!({"boards": [{"white": "me", "black": "me", "fen": fen}]});
    for (setup, status, error) in [
        (from("hello"), 422, "bad_fen"),
        (from("4k3/8/8/8/8/NNNNNNN1/PPPPPPPP/4K3 w"), 422, "bad_fen"),
        (from("7k/5Q2/6K1/8/8/8/8/8 b"), 422, "already_over"),
        (from("4k3/8/8/8/8/8/8/4K3[Qq] w"), 422, "other_variant"),
        (timed(one_screen(), 0, 0), 422, "bad_time_control"),
        (timed(one_screen(), u32::MAX, 0), 422, "bad_time_control"),
        (json!({"boards": one_screen()["boards"], "blunder_guard": true}), 422, "not_in_this_mode"),
        (json!({"boards": []}), 400, "bad_request"),
        (against(11), 400, "bad_request"),
        (against(10), 409, "needs_stockfish"),
    ] {
        let (got, answer) = client.call("play/create", &json!({"setup": setup}));
        assert_eq!((got, answer["error"].as_str()), (status, Some(error)), "{setup}");
    }
    assert_eq!(client.ok("play/history", &json!({"page": 0}))["total"], 0);
}

#[test]
fn hints_are_for_the_seat_holder_against_a_bot_and_are_remembered() {
    let server = Server::start();
    let (owner, stranger) = (server.visitor(), server.visitor());
    let ask =
        |game: &str| json!({"game": game, "seat": {"board": 0, "color": "white"}, "revision": 0});
    let strict = json!({"boards": against(1)["boards"], "discipline": "tournament"});
    for refused in [one_screen(), strict] {
        assert_eq!(owner.call("play/hint", &ask(&owner.create(refused))).0, 422);
    }
    let game = owner.create(json!({"boards": [{"white": "me", "black": {"bot": 1}, "fen": "6k1/5ppp/8/8/8/8/8/3R2K1 w"}]}));
    assert_eq!(stranger.call("play/hint", &ask(&game)).0, 403);
    assert_eq!(owner.snapshot(&game)["state"]["assisted"], false);
    assert_eq!(owner.ok("play/hint", &ask(&game)), "d1d8");
    assert_eq!(owner.snapshot(&game)["state"]["assisted"], true);
}

#[test]
fn a_bot_is_offered_a_draw_once_a_move() {
    let server = Server::start();
    let client = server.visitor();
    let game = client.create(against(1));
    client.play(&game, "g1f3");
    eventually(|| (client.moves(&game).len() == 2).then_some(()));
    let offer = action(&game, "white", 2, json!("offer_draw"));
    client.ok("play/command", &offer);
    eventually(|| (client.snapshot(&game)["state"]["draw_declined"] == true).then_some(()));
    assert_eq!(client.call("play/command", &offer).1["detail"], "already_declined");
}

#[test]
fn of_simultaneous_moves_exactly_one_counts() {
    let server = Server::start();
    let client = server.visitor();
    let game = client.create(one_screen());
    let accepted: Vec<_> = thread::scope(|scope| {
        let attempts = ["e2e4", "d2d4", "c2c4", "e2e4"].map(|uci| {
            let (client, game) = (&client, &game);
            scope.spawn(move || {
                (client.call("play/command", &ply(game, 0, uci)).0 == 200).then_some(uci)
            })
        });
        attempts.into_iter().filter_map(|attempt| attempt.join().unwrap()).collect()
    });
    assert_eq!((accepted.len(), client.moves(&game)), (1, vec![accepted[0].to_owned()]));
}

#[test]
fn a_socket_gets_a_snapshot_then_each_change_in_order() {
    let server = Server::start();
    let (owner, viewer) = (server.visitor(), server.visitor());
    let game = owner.create(one_screen());
    owner.play(&game, "e2e4");
    let mut socket = viewer.watch(&game);
    assert_eq!(
        hear(&mut socket, "snapshot", |_| true)["snapshot"]["moves"],
        json!([[{"uci": "e2e4", "order": 0, "times": null}]])
    );
    owner.play(&game, "e7e5");
    owner.ok("play/command", &action(&game, "white", 2, json!("take_back")));
    for (kept, added, revision) in
        [(1, json!([{"uci": "e7e5", "order": 1, "times": null}]), 2), (0, json!([]), 3)]
    {
        let change = &socket.next()["change"]["change"];
        assert_eq!(change["moves"], json!({"board": 0, "kept": kept, "added": added}));
        assert_eq!(change["state"]["status"]["boards"][0]["revision"], revision);
    }
    socket.send("rubbish");
    assert_eq!(socket.next()["failed"]["error"]["error"], "bad_request");
    assert_eq!(
        hear(&mut viewer.watch("bcdfghjk"), "failed", |_| true)["error"]["error"],
        "no_such_game"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_stockfish_is_replaced_and_none_outlives_the_server() {
    let mut server = Server::start();
    let engines = |server: &Server| -> Vec<String> {
        let parent = format!("PPid:\t{}\n", server.pid());
        let processes = std::fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .map(|entry| entry.file_name().into_string().unwrap());
        processes
            .filter(|pid| {
                std::fs::read_to_string(format!("/proc/{pid}/status"))
                    .is_ok_and(|status| status.contains(&parent))
            })
            .collect()
    };
    let client = server.visitor();
    let game = client.create(json!({"boards": [{"white": "me", "black": {"bot": 8}, "fen": "4k3/pppp4/8/8/8/8/PPPP4/4K3 w"}]}));
    let exchange = |uci, plies| {
        client.play(&game, uci);
        eventually(|| (client.moves(&game).len() == plies).then_some(()));
    };
    exchange("a2a3", 2);
    let first = engines(&server);
    assert!(!first.is_empty());
    run(Command::new("sh").args(["-c", &format!("kill -KILL {}", first.join(" "))]));
    exchange("b2b3", 4);
    let second = engines(&server);
    assert!(second.iter().any(|pid| !first.contains(pid)));
    assert!(server.terminate());
    assert!(second.iter().all(|pid| !std::path::Path::new(&format!("/proc/{pid}")).exists()));
}

#[test]
fn a_finished_game_is_written_as_pgn_that_pgn_extract_accepts() {
    let server = Server::start();
    let client = server.visitor();
    client.ok("people/rename", &json!({"name": "Zoë \"Z\" \\ ] {x}"}));
    let game = client.create(timed(against(2), 180, 2));
    client.play(&game, "g1f3");
    eventually(|| (client.moves(&game).len() == 2).then_some(()));
    client.ok("play/command", &action(&game, "white", 0, json!("resign")));

    let file = server.pgn_file(&game);
    let pgn = std::fs::read_to_string(&file).unwrap();
    let names: Vec<_> =
        pgn.lines().filter_map(|line| line.strip_prefix('[')?.split(' ').next()).collect();
    assert_eq!(
        names.join(" "),
        "Event Site Date Round White Black Result BlackLevel BlackType EndDate EndTime GameId StartTime \
         Termination TerminationDetails TimeControl Timezone"
    );
    let id = format!("[GameId \"{game}\"]");
    for part in [
        r#"[White "Zoë \"Z\" \\ ] {x}"]"#,
        "[BlackLevel \"2\"]",
        "[TimeControl \"180+2\"]",
        "[%clk 0:03:00]",
        &id,
        " 0-1\n",
    ] {
        assert!(pgn.contains(part), "{part} in {pgn}");
    }
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap());
    let (status, rewritten, complaints) =
        run(Command::new("pgn-extract").env("PATH", path).args(["-s", "--quiet"]).arg(&file));
    assert_eq!((status, complaints.as_str(), rewritten.contains("1. Nf3")), (Some(0), "", true));
    assert_eq!(*client.request("GET", &format!("/api/play/pgn?game={game}"), &[], "").body(), pgn);
}

#[test]
fn the_guard_holds_back_a_stalemate_for_a_second_try() {
    let server = Server::start();
    let client = server.visitor();
    let mut setup = against(1);
    setup["boards"][0]["fen"] = json!("7k/8/5K2/8/8/8/8/6Q1 w");
    setup["blunder_guard"] = json!(true);
    let held = || {
        let game = client.create(setup.clone());
        client.play(&game, "g1g6");
        assert_eq!(
            (client.snapshot(&game)["state"]["held_move"].take(), client.moves(&game).len()),
            (json!("g1g6"), 0)
        );
        game
    };
    let reason = |game: &str| client.snapshot(game)["state"]["status"]["ending"]["reason"].take();
    let (retried, played_on) = (held(), held());
    client.ok("play/command", &action(&retried, "white", 1, json!("take_back")));
    client.ok("play/command", &action(&retried, "white", 2, json!({"move": {"uci": "g1g7"}})));
    client.ok("play/command", &json!({"game": played_on, "command": {"control": "resume"}}));
    assert_eq!([reason(&retried), reason(&played_on)], ["checkmate", "stalemate"]);
}
