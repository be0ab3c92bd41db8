//! What one person uses up is their own share, and leaves everyone else's.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::client::Client;
use crate::server::{Server, eventually};

fn import(client: &Client, pgn: &str) -> Value {
    let sent = client.request("POST", "/api/library/import?file=a.pgn", &[], pgn);
    assert_eq!(sent.status(), 200, "{}", sent.body());
    let import = json!({"import": sent.body().parse::<Value>().expect("JSON")});
    client.ok("library/import-report", &import);
    import
}

/// Sends a request's head, and leaves the connection open.
fn begin(client: &Client, request: &str, length: usize) -> TcpStream {
    let mut stream = TcpStream::connect(&client.address).expect("a server");
    let cookie = client.cookie();
    let head = format!(
        "{request} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\nContent-Length: {length}\r\n\r\n"
    );
    stream.write_all(head.as_bytes()).expect("an open connection");
    stream
}

#[test]
fn slow_uploads_hold_up_only_their_sender() {
    let server = Server::start();
    let (hog, other) = (server.visitor(), server.visitor());
    let upload = "/api/library/import?file=a.pgn";
    let _slow: Vec<_> = (0..50).map(|_| begin(&hog, &format!("POST {upload}"), 1000)).collect();
    let waiting =
        || std::fs::read_dir(server.data.path().join("uploads")).map_or(0, Iterator::count);
    eventually(|| (waiting() == 50).then_some(()));
    let mut status = [0; 12];
    begin(&hog, &format!("POST {upload}"), 1000).read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 429");
    import(&other, "1. e4 *");
}

#[test]
fn slow_downloads_hold_up_only_their_reader() {
    let server = Server::start();
    let (hog, other) = (server.visitor(), server.visitor());
    // More than the connection's buffers take.
    let essay = "Word after word. ".repeat(60_000);
    import(
        &hog,
        &(0..24).map(|n| format!("[Round \"{n}\"] 1. e4 {{{essay}}} *\n")).collect::<String>(),
    );
    let stall = |_| {
        let mut stream = begin(&hog, "GET /api/library/export", 0);
        stream.read_exact(&mut [0; 12]).unwrap();
        stream
    };
    let _slow: Vec<_> = (0..8).map(stall).collect();
    assert_eq!(other.request("GET", "/api/library/export?games=1", &[], "").status(), 200);
}

#[test]
fn many_imports_push_out_only_their_senders_reports() {
    let server = Server::start();
    let (hog, other) = (server.visitor(), server.visitor());
    let (theirs, oldest) = (import(&other, "1. d4 *"), import(&hog, "1. e4 *"));
    for _ in 0..52 {
        import(&hog, "1. e4 *");
    }
    assert_eq!(hog.call("library/import-report", &oldest).0, 404);
    assert_eq!(other.ok("library/import-report", &theirs)["imported"], 1);
}

#[test]
fn bots_that_nobody_watches_rest_but_for_two_games_and_go_on_when_looked_at() {
    let server = Server::with(&["--engine", "/no/such/engine"]);
    let host = server.visitor();
    let setup = json!({"boards": [{"white": {"bot": 4}, "black": {"bot": 4}}]});
    for _ in 0..5 {
        host.create(setup.clone());
    }
    // A request for a game would count as looking at it.
    let db = rusqlite::Connection::open(server.data.path().join("rookery.sqlite")).unwrap();
    let games = |condition: &str| -> Vec<String> {
        let mut query = db.prepare(&format!("SELECT id FROM game WHERE {condition}")).unwrap();
        query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    };
    eventually(|| (games("result IS NULL AND NOT state ->> 'resting'").len() <= 2).then_some(()));
    let state = host.snapshot(&games("state ->> 'resting'")[0])["state"].take();
    assert_eq!((&state["resting"], &state["status"]["paused"]), (&json!(false), &json!(false)));
}
