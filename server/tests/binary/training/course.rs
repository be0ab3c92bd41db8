use app::training::course::{BASICS, ENDGAMES};
use rules::{Position, Variant};
use serde_json::json;

use crate::server::Server;

#[test]
fn every_step_has_a_key_of_its_own_and_a_position_that_can_arise() {
    let steps =
        BASICS.iter().map(|it| (it.key, it.fen)).chain(ENDGAMES.iter().map(|it| (it.key, it.fen)));
    for (key, fen) in steps.clone() {
        assert!(
            Position::from_fen(fen, Variant::Standard).is_ok_and(|start| start.is_reachable()),
            "{key}"
        );
        assert_eq!(steps.clone().filter(|other| other.0 == key).count(), 1, "{key}");
    }
}

#[test]
fn an_endgame_says_at_once_when_it_has_slipped_and_is_ticked_when_it_is_won() {
    let server = Server::start();
    let client = server.visitor();
    let play = |key: &str, moves: &[String]| {
        client.ok("training/play-endgame", &json!({"key": key, "moves": moves}))
    };
    for (key, uci, outlook) in [
        ("no-stalemate", "g5g6", "slipped"),
        ("outrun-the-king", "h1g2", "slipped"),
        ("straight-back", "f2e1", "slipped"),
        ("straight-back", "f2f1", "going"),
    ] {
        assert_eq!(play(key, &[uci.into()])["outlook"], outlook, "{key} {uci}");
    }
    assert_eq!(client.ok("training/course", &json!({})), json!([]));

    let mut moves = Vec::new();
    for (uci, outlook) in
        [("b4b5", "going"), ("b5b6", "going"), ("b6b7", "going"), ("b7b8q", "done")]
    {
        moves.push(uci.into());
        let answer = play("outrun-the-king", &moves);
        assert_eq!(answer["outlook"], outlook, "{moves:?}");
        moves.extend(answer["reply"].as_str().map(str::to_owned));
    }
    assert_eq!(client.ok("training/course", &json!({})), json!(["outrun-the-king"]));
}
