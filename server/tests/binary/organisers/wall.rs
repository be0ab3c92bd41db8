use serde_json::{Value, json};

use super::{club, refusal};
use crate::client::{Client, Socket};
use crate::pair::{Pair, clock, hear};

fn follow(client: &Client, path: &str, request: Value) -> Socket {
    let mut socket = client.feed(path);
    socket.send(&json!({"request": request}).to_string());
    socket
}

fn see(socket: &mut Socket, wanted: impl Fn(&Value) -> bool) -> Value {
    hear(socket, "item", |answer| wanted(&answer["item"]))["item"].take()
}

#[test]
fn one_socket_carries_every_live_board() {
    let (server, _) = club();
    let pairs = [(); 3].map(|()| Pair::new(&server, clock(300)));
    let mut wall = follow(&server.visitor(), "/api/wall", json!(true));
    for (pair, opening) in pairs.iter().zip(["e2e4 e7e5", "d2d4 d7d5", "c2c4 c7c5"]) {
        pair.play(opening);
    }
    let last_moves = |wall: &Value| super::each(&wall["games"], "/boards/0/last_move");
    see(&mut wall, |wall| last_moves(wall) == json!(["e7e5", "d7d5", "c7c5"]));
}

#[test]
fn answers_are_counted_once_each_and_hidden_from_the_class_until_they_are_revealed() {
    let (server, teacher) = club();
    let pupils = [(); 3].map(|()| server.visitor());
    let mut screen = follow(&pupils[0], "/api/lesson", json!("follower"));
    let board = json!({"fen": "7k/8/6K1/8/8/8/8/Q7 b - - 0 1", "orientation": "white"});
    teacher.ok("organiser/show", &json!({"board": board}));
    let board = json!({"fen": "7k/8/6K1/8/8/8/8/1Q6 w - - 0 1", "orientation": "white"});
    teacher.ok("organiser/show", &json!({"board": board}));
    teacher.ok("organiser/ask", &json!({"stage": "open"}));
    let lesson = see(&mut screen, |lesson| lesson["question"].is_object());
    assert_eq!(lesson["board"]["fen"], board["fen"]);

    let answer = |uci| json!({"question": lesson["question"]["number"], "uci": uci});
    for (pupil, uci) in [(0, "b1b2"), (0, "b1b8"), (1, "b1b8"), (2, "b1b7")] {
        pupils[pupil].ok("lesson/answer", &answer(uci));
    }
    assert_eq!(pupils[2].call("lesson/answer", &answer("b1c3")).0, 422);
    let question = see(&mut screen, |lesson| lesson["question"]["answers"] == 3)["question"].take();
    assert_eq!([&question["tally"], &question["own"]], [&json!([]), &json!("b1b8")]);

    teacher.ok("organiser/ask", &json!({"stage": "revealed"}));
    let lesson = see(&mut screen, |lesson| lesson["question"]["stage"] == "revealed");
    assert_eq!(lesson["question"]["tally"], json!([["Qb8#", 2], ["Qb7", 1]]));
    assert_eq!(refusal(&pupils[2], "lesson/answer", answer("b1b8")), "question_closed");
}
