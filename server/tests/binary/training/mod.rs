//! Puzzles, the repertoire, the course, homework, and games from other sites.

mod course;
mod homework;
mod puzzles;
mod repertoire;
mod sites;

use serde_json::{Value, json};

use crate::client::Client;
use crate::organisers::each;
use crate::reviews::import;
use crate::server::{Server, eventually, rookery, run};

fn progress(client: &Client) -> Value {
    client.ok("training/progress", &json!({}))
}

/// The solver's own moves of a task.
fn solution(task: &Value) -> Value {
    json!({"moves": task["solution"].as_array().expect("moves").iter().step_by(2).collect::<Vec<_>>()})
}

fn game(white: &str, black: &str, moves: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n{moves}\n\n")
}

#[test]
fn a_persons_names_count_everywhere_and_a_hung_queen_is_an_exercise_and_a_weakness() {
    let server = Server::start();
    let client = server.visitor();
    // Many moves would have kept each queen.
    let games = game("Bo", "Ng, Ada", "1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0")
        + &game("Ng, Ada", "Bo", "1. e4 Nf6 2. Qh5 Nxh5 0-1");
    import(&client, &games);
    let own = || {
        client.ok("insights/summary", &json!({"focus": {"subject": "mine"}}))["overall"]["games"]
            .take()
    };
    assert_eq!(
        (own(), client.ok("play/overview", &json!({}))["is_regular"].take()),
        (json!(0), json!(false))
    );
    client.ok("training/set-alias", &json!({"name": "ng ada", "adopted": true}));
    assert_eq!(
        (own(), client.ok("play/overview", &json!({}))["is_regular"].take()),
        (json!(2), json!(true))
    );

    client.ok("review/request-missing", &json!({}));
    eventually(|| (progress(&client)["mistakes_due"] == 2).then_some(()));
    let weakness = progress(&client)["weakness"].take();
    assert_eq!(each(&json!([weakness]), "/theme"), json!(["hangingPiece"]), "{weakness}");
    assert_eq!([&weakness["errors"], &weakness["games"]], [2, 2]);
}

#[test]
fn a_club_does_not_start_without_its_training_until_the_operator_says_so() {
    let mut server = Server::start();
    server.visitor().ok("training/finish-basic", &json!({"key": "rook"}));
    assert!(server.terminate());
    std::fs::remove_file(server.data.path().join("reviews.sqlite")).unwrap();
    let (code, _, said) = run(rookery(server.data.path()).args(["--listen", "127.0.0.1:0"]));
    assert!(code != Some(0) && said.contains("reviews.sqlite is missing"), "{said}");
    assert_eq!(run(rookery(server.data.path()).arg("reindex")).0, Some(0));
    server.restart([]);
}
