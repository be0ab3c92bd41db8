use serde_json::{Value, json};

use super::{game, progress};
use crate::client::Client;
use crate::organisers::each;
use crate::reviews::import;
use crate::server::Server;

const OPEN_GAMES: &str = "[Event \"Open games\"]\n\n1. e4 e5 (1... c5 2. c3) 2. Nf3 (2. Bc4 Nc6 3. Nf3) 2... Nc6 3. Bc4 Bc5 4. c3 *\n\n";

pub fn add(client: &Client, addition: Value) -> (u16, Value) {
    client
        .call("repertoire/add", &json!({"side": "white", "chapter": "Mine", "addition": addition}))
}

pub fn add_pgn(client: &Client, pgn: &str) -> (u16, Value) {
    add(client, json!({"pgn": pgn.as_bytes()}))
}

fn moves(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

fn get(client: &Client) -> Value {
    client.ok("repertoire/get", &json!({"side": "white"}))
}

fn answer(client: &Client, before: &str, played: &str) {
    client.ok(
        "repertoire/answer",
        &json!({"side": "white", "moves": moves(before), "played": played}),
    );
}

/// Its moves, and how many are skipped.
fn line(client: &Client, focus: Value, before: &str) -> (String, Value) {
    let mut line = client
        .ok("repertoire/line", &json!({"side": "white", "focus": focus, "moves": moves(before)}));
    let steps: Vec<String> = serde_json::from_value(each(&line["steps"], "/uci")).expect("moves");
    (steps.join(" "), line["skipped"].take())
}

#[test]
fn transpositions_meet_alternatives_count_and_what_is_known_is_skipped() {
    let server = Server::start();
    let client = server.visitor();
    add_pgn(&client, OPEN_GAMES);
    assert_eq!([get(&client)["positions"].take(), progress(&client)["white_due"].take()], [6, 6]);
    assert_eq!(
        line(&client, json!("due"), "e2e4 e7e5 f1c4"),
        ("e2e4 e7e5 f1c4 b8c6 g1f3 f8c5 c2c3".into(), json!(3))
    );

    for (before, played) in [
        ("", "e2e4"),
        ("e2e4 e7e5", "f1c4"),
        ("e2e4 e7e5 f1c4 b8c6", "g1f3"),
        ("e2e4 e7e5 g1f3 b8c6", "f1c4"),
        ("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5", "c2c3"),
    ] {
        answer(&client, before, played);
    }
    assert_eq!(line(&client, json!("due"), ""), ("e2e4 c7c5 c2c3".into(), json!(2)));
    assert_eq!(line(&client, json!("worst"), "").0, "");
    answer(&client, "e2e4 c7c5", "g1f3");
    assert_eq!(
        [line(&client, json!("due"), "").0, line(&client, json!("worst"), "").0],
        ["", "e2e4 c7c5 c2c3"]
    );
    assert_eq!(line(&client, json!({"chapter": "Open games"}), "").1, 0);
}

#[test]
fn a_file_is_added_whole_or_not_at_all_and_comes_back_out_the_same() {
    let server = Server::start();
    let (client, other) = (server.visitor(), server.visitor());
    let refusal = add_pgn(&client, &format!("{OPEN_GAMES}1. d4 Nf9 *")).1;
    assert!(
        refusal["detail"]["bad_pgn"].to_string().contains("Nf9") && get(&client)["positions"] == 0,
        "{refusal}"
    );

    let from =
        |title, fen, moves| format!("[ChapterName \"{title}\"]\n[FEN \"{fen}\"]\n\n{moves} *\n\n");
    let alapin = from(
        "Alapin",
        "rnbqkbnr/pp1ppppp/8/2p5/4P3/2P5/PP1P1PPP/RNBQKBNR b KQkq - 0 2",
        "2... d5 3. exd5",
    );
    let added = add_pgn(
        &client,
        &(alapin + OPEN_GAMES + &from("Ending", "7k/8/8/8/8/8/8/KR6 w - - 0 1", "1. Rb7")),
    )
    .1;
    assert_eq!(added["unconnected"], json!(["Ending"]));
    add_pgn(&other, client.ok("repertoire/pgn", &json!({"side": "white"})).as_str().unwrap());
    assert_eq!(get(&other)["chapters"], get(&client)["chapters"]);

    client.ok("repertoire/remove-chapter", &json!({"side": "white", "chapter": "Open games"}));
    assert_eq!(line(&client, json!("due"), "").0, "e2e4 c7c5 c2c3 d7d5 e4d5");
    client.ok("repertoire/remove-move", &json!({"side": "white", "moves": moves("e2e4 c7c5")}));
    assert_eq!(get(&client)["positions"], 1);
}

#[test]
fn own_games_propose_lines_weigh_replies_show_gaps_and_make_a_slip_due_once() {
    let server = Server::start();
    let client = server.visitor();
    let own = |number: usize, moves| game("Ada", &format!("Rival {number}"), moves);
    let games: String = (0..19)
        .map(|number| own(number, "1. e4 c5 2. c3 1-0"))
        .chain([own(19, "1. e4 e5 2. Nf3 1-0"), own(20, "1. e4 e6 0-1"), own(21, "1. e4 e6 0-1")])
        .collect();
    import(&client, &games);
    client.ok("training/set-alias", &json!({"name": "Ada", "adopted": true}));
    assert_eq!(add(&client, json!("own_games")).1["added"], 3);
    add(&client, json!({"line": moves("e2e4 e7e5 g1f3")}));
    assert_eq!(get(&client)["gaps"][0]["moves"], json!(["e2e4", "e7e6"]));
    // Fewer has a chance of under one in a billion.
    assert!((0..40).filter(|_| line(&client, json!("due"), "").0.contains("c7c5")).count() > 24);

    [("", "e2e4"), ("e2e4 c7c5", "c2c3"), ("e2e4 e7e5", "g1f3")]
        .into_iter()
        .for_each(|(before, played)| answer(&client, before, played));
    assert_eq!(progress(&client)["white_due"], 0);
    import(&client, &own(22, "1. e4 c5 2. Nf3 d6 0-1"));
    let slip = json!({"side": "white", "ply": 3, "played": "Nf3", "expected": ["c3"]});
    assert_eq!(
        [
            client.ok("repertoire/departure", &json!({"game": 23})),
            get(&client)["games"][0]["departure"].take()
        ],
        [slip.clone(), slip]
    );
    assert_eq!(progress(&client)["white_due"], 1);
    answer(&client, "e2e4 c7c5", "c2c3");
    assert_eq!(progress(&client)["white_due"], 0);
}

#[test]
fn a_proposal_has_both_ways_to_a_position() {
    let server = Server::start();
    let client = server.visitor();
    import(
        &client,
        &(game("Ada", "Bo", "1. d4 Nf6 2. c4 e6 3. Nc3 1-0")
            + &game("Ada", "Cy", "1. d4 e6 2. c4 Nf6 3. Nc3 1-0")),
    );
    client.ok("training/set-alias", &json!({"name": "Ada", "adopted": true}));
    add(&client, json!("own_games"));
    for (before, reply) in [("d2d4 g8f6 c2c4", "e7e6"), ("d2d4 e7e6 c2c4", "g8f6")] {
        let known =
            client.ok("repertoire/moves", &json!({"side": "white", "moves": moves(before)}));
        assert_eq!(known, json!([reply]));
    }
}

#[test]
fn a_packed_file_is_limited_by_what_it_unpacks_to() {
    let server = Server::start();
    let file = super::puzzles::packed(&OPEN_GAMES.repeat(50_000));
    assert_eq!(add(&server.visitor(), json!({"pgn": file})).1["error"], "too_large");
}
