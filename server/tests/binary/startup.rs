use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::Stdio;

use serde_json::json;

use crate::backups::{DATABASES, contents, stopped_club};
use crate::server::{Server, folder, rookery, run};

fn refusal(data: &Path, listen: &str) -> String {
    let mut command = rookery(data);
    command.env("ROOKERY_LISTEN", listen).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("the program starts");
    // A server that is not refused says where it is ready, and would run for ever.
    if child.stdout.as_mut().is_some_and(|out| out.read_exact(&mut [0]).is_ok()) {
        child.kill().expect("our own child");
    }
    let output = child.wait_with_output().expect("our own child");
    let message = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(2), "{message}");
    message
}

#[test]
fn a_port_or_folder_in_use_is_named_and_the_first_server_goes_on() {
    let server = Server::start();
    assert!(refusal(folder().path(), &server.address).contains("is already in use"));
    assert!(
        refusal(server.data.path(), &server.address).contains("another Rookery server is using")
    );
    assert_eq!(server.visitor().request("GET", "/healthz", &[], "").status(), 200);
}

#[test]
fn an_unwritable_data_folder_is_named() {
    // Under a file, not even root can write.
    let file = tempfile::NamedTempFile::new().unwrap();
    let message = refusal(&file.path().join("data"), "127.0.0.1:0");
    assert!(
        message.contains("cannot write to the data folder") && message.contains("--data"),
        "{message}"
    );
}

#[test]
fn a_newer_or_damaged_database_is_named_and_no_file_is_touched() {
    type Harm = fn(&mut Vec<u8>);
    let harms: [(Harm, &str); 5] = [
        (|bytes| bytes[60..64].copy_from_slice(&999_u32.to_be_bytes()), "was written by a newer"),
        (|bytes| bytes[..16].fill(b'?'), "is damaged"),
        (|bytes| bytes.truncate(bytes.len() / 2), "is damaged"),
        (|bytes| bytes.iter_mut().rev().take(16_384).for_each(|byte| *byte = 7), "is damaged"),
        (Vec::clear, "is damaged"),
    ];
    let (server, _) = stopped_club();
    let data = server.data.path();
    for name in DATABASES {
        let path = data.join(name);
        let whole = fs::read(&path).unwrap();
        for (harm, complaint) in harms {
            let mut bytes = whole.clone();
            harm(&mut bytes);
            fs::write(&path, bytes).unwrap();
            let before = contents(data);
            let message = refusal(data, "127.0.0.1:0");
            assert!(message.contains(&format!("{name} {complaint}")), "{message}");
            assert!(contents(data) == before, "a file changed: {message}");
        }
        fs::write(&path, whole).unwrap();
    }
}

#[test]
fn a_lost_club_or_library_is_named_and_not_made_afresh() {
    let (mut server, _) = stopped_club();
    let data = server.data.path().to_owned();
    for name in ["rookery.sqlite", "library.sqlite"] {
        let (path, aside) = (data.join(name), data.join("aside"));
        fs::rename(&path, &aside).unwrap();
        let message = refusal(&data, "127.0.0.1:0");
        assert!(message.contains(&format!("{name} is missing")), "{message}");
        assert_eq!(run(rookery(&data).arg("doctor")).0, Some(1));
        run(rookery(&data).args(["user", "list"]));
        assert!(!path.exists());
        fs::rename(&aside, &path).unwrap();
    }

    fs::remove_file(data.join("library.sqlite")).unwrap();
    let games = fs::read_dir(data.join("games")).unwrap().map(|file| file.unwrap().path());
    assert_eq!(run(rookery(&data).arg("import").args(games)).0, Some(0));
    server.restart([]);
    assert_eq!(server.visitor().ok("library/page", &json!({"filter": {}}))["total"], 1);
}

#[test]
fn the_library_can_be_exported_beside_a_damaged_club() {
    let (server, _) = stopped_club();
    fs::write(server.data.path().join("rookery.sqlite"), "").unwrap();
    let (status, pgn, _) = run(rookery(server.data.path()).arg("export"));
    assert!(status == Some(0) && pgn.contains("Qh4#"), "{pgn}");
}

#[test]
fn after_a_clean_stop_the_databases_are_whole_without_their_logs() {
    let ((server, mut client), copy) = (stopped_club(), folder());
    for name in DATABASES {
        fs::copy(server.data.path().join(name), copy.path().join(name)).unwrap();
    }
    let moved = Server::on(copy, &[]);
    client.address.clone_from(&moved.address);
    assert_eq!(client.ok("play/history", &json!({"page": 0}))["total"], 1);
    assert_eq!(client.ok("library/page", &json!({"filter": {}}))["total"], 1);
}

#[test]
fn a_command_says_when_it_starts_a_new_club() {
    let data = folder();
    let says_so = || run(rookery(data.path()).args(["user", "invite"])).2.contains("a new club");
    assert_eq!([says_so(), says_so()], [true, false]);
}

#[test]
fn help_version_and_completions_need_no_data_folder() {
    let parent = folder();
    let data = parent.path().join("data");
    for (words, expected) in [
        (&["--help"][..], "A chess club in one binary"),
        (&["--version"], concat!("rookery ", env!("CARGO_PKG_VERSION"))),
        (&["completions", "bash"], "--allow-host"),
        (&["completions", "zsh"], "#compdef rookery"),
        (&["completions", "fish"], "restore"),
    ] {
        let (status, out, _) = run(rookery(&data).args(words));
        assert!(status == Some(0) && out.contains(expected), "{words:?}: {out}");
    }
    assert!(!data.exists());
}

#[test]
fn a_serving_flag_before_a_command_is_refused_but_its_variable_is_not() {
    let data = folder();
    let (status, _, message) = run(rookery(data.path()).args(["--lan", "export"]));
    assert!(status == Some(2) && message.contains("--lan before `export`"), "{message}");
    let invite = run(rookery(data.path()).env("ROOKERY_LAN", "1").args(["user", "invite"]));
    assert_eq!(invite.0, Some(0));
}

#[test]
fn a_command_that_only_reads_refuses_a_folder_with_no_club_and_makes_none() {
    let parent = folder();
    let mistyped = parent.path().join("dta");
    for words in [&["export"][..], &["search", "--fen", "8/8/8/8/8/8/8/K6k w"], &["user", "list"]] {
        let (status, _, message) = run(rookery(&mistyped).args(words));
        assert!(status != Some(0) && message.contains("no Rookery data"), "{words:?}: {message}");
        assert!(!mistyped.exists());
    }
}
