//! Uploads and downloads.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::client::PASSWORD;
use crate::commands::TWO_GOOD_ONE_BROKEN;
use crate::server::{Server, eventually};

#[test]
fn an_upload_is_imported_for_its_sender_and_leaves_no_file() {
    let server = Server::start();
    let (owner, stranger) = (server.visitor(), server.visitor());
    let sent = owner.request(
        "POST",
        "/api/library/import?file=..%2F..%2Fclub.pgn",
        &[],
        TWO_GOOD_ONE_BROKEN,
    );
    let import = json!({"import": serde_json::from_str::<Value>(sent.body()).unwrap()});
    let report = owner.ok("library/import-report", &import);
    assert_eq!(
        (&report["imported"], &report["errors"][0]["error"]["token"]),
        (&json!(2), &json!("Nf9"))
    );
    eventually(|| {
        (std::fs::read_dir(server.data.path().join("uploads")).unwrap().count() == 0).then_some(())
    });

    let collection = &report["collection"];
    for (endpoint, arguments, status) in [
        ("import-report", import.clone(), 404),
        ("cancel-import", import, 404),
        ("rename-collection", json!({"collection": collection, "name": "Mine"}), 403),
        ("delete-collection", json!({"collection": collection}), 403),
        ("add-games", json!({"collection": collection, "selection": {"games": [1]}}), 403),
        ("remove-games", json!({"selection": {"matching": {}}}), 403),
    ] {
        assert_eq!(
            stranger.call(&format!("library/{endpoint}"), &arguments).0,
            status,
            "{endpoint}"
        );
    }
    assert_eq!(
        stranger.ok("library/collections", &json!({}))[0]["collection"]["kind"],
        json!({"named": "club"})
    );

    for (query, status, games) in [
        ("", 200, 2),
        ("?result=draw", 200, 1),
        ("?games=1", 200, 1),
        ("?games=x", 400, 0),
        ("?fen=8/8", 422, 0),
    ] {
        let export = stranger.request("GET", &format!("/api/library/export{query}"), &[], "");
        assert_eq!(
            (export.status().as_u16(), export.body().matches("[Event ").count()),
            (status, games),
            "{query}"
        );
    }
}

#[test]
fn an_oversized_upload_is_refused_before_it_is_sent() {
    let server = Server::start();
    let mut stream = TcpStream::connect(&server.address).unwrap();
    let head = "POST /api/library/import?file=a.pgn HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999999\r\n\r\n";
    stream.write_all(head.as_bytes()).unwrap();
    let mut status = [0; 12];
    stream.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 413");
}

#[test]
fn an_upload_whose_sender_has_left_meanwhile_is_not_imported() {
    let server = Server::start();
    let sender = server.visitor().signed_up("Ada");
    let (cookie, length) = (sender.cookie(), TWO_GOOD_ONE_BROKEN.len());
    let mut stream = TcpStream::connect(&server.address).unwrap();
    let head = format!(
        "POST /api/library/import?file=a.pgn HTTP/1.1\r\nHost: localhost\r\n\
         Cookie: {cookie}\r\nContent-Length: {length}\r\n\r\n"
    );
    stream.write_all(head.as_bytes()).unwrap();
    eventually(|| std::fs::read_dir(server.data.path().join("uploads")).ok()?.next().map(drop));

    sender.ok("people/delete-account", &json!({"password": PASSWORD}));
    stream.write_all(TWO_GOOD_ONE_BROKEN.as_bytes()).unwrap();
    let mut status = [0; 12];
    stream.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 401");
    assert_eq!(server.visitor().ok("library/collections", &json!({})), json!([]));
}
