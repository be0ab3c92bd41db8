use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::accounts::FOOLS_MATE;
use crate::client::{Client, one_screen};
use crate::server::{Server, eventually, folder, rookery, run};

pub const DATABASES: [&str; 3] = ["rookery.sqlite", "library.sqlite", "reviews.sqlite"];

type Files = BTreeMap<String, Vec<u8>>;

/// A server whose one visitor has a finished game, in `games/` and in the library.
fn club() -> (Server, Client) {
    let server = Server::with(&["--engine", "/no/such/engine"]);
    let client = server.visitor();
    client.play(&client.create(one_screen()), FOOLS_MATE);
    eventually(|| (listed(&client) == 1).then_some(()));
    (server, client)
}

pub fn stopped_club() -> (Server, Client) {
    let (mut server, client) = club();
    assert!(server.terminate());
    (server, client)
}

/// Every file under a folder, but for the indexes of SQLite's logs, which any reader rewrites.
pub fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for path in fs::read_dir(folder).expect("a folder").flatten().map(|entry| entry.path()) {
        if path.is_dir() {
            files.extend(contents(&path));
        } else if path.extension().is_none_or(|extension| extension != "sqlite-shm") {
            files.insert(path.clone(), fs::read(path).expect("a file"));
        }
    }
    files
}

fn listed(client: &Client) -> Value {
    client.ok("library/page", &json!({"filter": {}}))["total"].take()
}

/// The path in this field of a command's JSON.
fn succeed(data: &Path, command: &str, path: &Path, field: &str) -> Option<PathBuf> {
    let (status, out, err) = run(rookery(data).args([command, "--json"]).arg(path));
    assert_eq!(status, Some(0), "{err}");
    serde_json::from_str::<Value>(&out).expect("JSON")[field].as_str().map(PathBuf::from)
}

fn back_up(data: &Path, path: &Path) -> PathBuf {
    succeed(data, "backup", path, "path").expect("a path")
}

fn refusal(data: &Path, command: &str, path: &Path) -> String {
    let (status, _, message) = run(rookery(data).arg(command).arg(path));
    assert_eq!(status, Some(2), "{message}");
    message
}

fn unzip(path: &Path) -> Files {
    let mut zip = ZipArchive::new(File::open(path).expect("a file")).expect("an archive");
    let entries = (0..zip.len()).map(|index| {
        let (mut entry, mut bytes) = (zip.by_index(index).expect("an entry"), Vec::new());
        entry.read_to_end(&mut bytes).expect("it is whole");
        (entry.name().expect("a name").into_owned(), bytes)
    });
    entries.collect()
}

fn zipped(files: &Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).expect("a new name");
        zip.write_all(bytes).expect("memory");
    }
    zip.finish().expect("memory").into_inner()
}

#[test]
fn a_backup_made_while_serving_brings_that_moment_back_and_the_later_data_is_set_aside() {
    let (mut server, mut client) = club();
    let (data, shelf) = (server.data.path().to_owned(), folder());
    let game = client.create(one_screen());
    client.play(&game, "e2e4 e7e5");
    let backup = back_up(&data, shelf.path());
    assert_eq!(contents(shelf.path()).len(), 1, "no scratch file is left");
    client.play(&game, "f1c4 b8c6 d1h5 g8f6 h5f7");
    eventually(|| (listed(&client) == 2).then_some(()));
    assert!(refusal(&data, "restore", &backup).contains("stop it before you restore"));

    // Killed, so that the later moves are only in a log, which must go with its database.
    server.kill();
    let set_aside = succeed(&data, "restore", &backup, "set_aside").unwrap();
    server.restart([&mut client]);
    assert_eq!((listed(&client), contents(&data.join("games")).len()), (json!(1), 1));
    client.play(&game, "d2d4");
    assert_eq!(client.moves(&game), ["e2e4", "e7e5", "d2d4"]);

    let later = back_up(&set_aside, &shelf.path().join("later.zip"));
    server.kill();
    succeed(&data, "restore", &later, "set_aside");
    server.restart([&mut client]);
    assert_eq!((client.moves(&game).len(), listed(&client)), (7, json!(2)));
}

#[test]
fn a_backup_restores_into_a_new_folder() {
    let ((server, _), shelf) = (stopped_club(), folder());
    let (backup, new) = (back_up(server.data.path(), shelf.path()), shelf.path().join("a/b"));
    assert_eq!(succeed(&new, "restore", &backup, "set_aside"), None);
    assert!(run(rookery(&new).arg("export")).1.contains("Qh4#"));
}

#[test]
fn a_backup_overwrites_nothing_and_is_never_of_nothing_or_of_damaged_data() {
    let ((server, _), shelf) = (stopped_club(), folder());
    let (data, path) = (server.data.path(), shelf.path().join("club.zip"));
    assert!(refusal(&shelf.path().join("typo"), "backup", &path).contains("no Rookery data"));

    let limited = r#"trap "" XFSZ; ulimit -f 100; exec "$@""#;
    let mut command = Command::new("sh");
    command.args(["-c", limited, "sh", env!("CARGO_BIN_EXE_rookery"), "backup"]).arg(&path);
    let (status, _, message) = run(command.arg("--data").arg(data));
    assert!(status == Some(2) && message.contains("cannot write the backup"), "{message}");
    assert_eq!(shelf.path().read_dir().unwrap().count(), 0);

    fs::write(&path, "last week's").unwrap();
    assert!(refusal(data, "backup", &path).contains("already exists"));
    fs::write(data.join("library.sqlite"), "").unwrap();
    assert!(refusal(data, "backup", shelf.path()).contains("library.sqlite is damaged"));
    assert_eq!(contents(shelf.path()).into_values().collect::<Vec<_>>(), [b"last week's"]);
}

#[test]
fn a_bad_backup_is_refused_with_its_fault_and_changes_nothing() {
    let ((server, _), shelf) = (stopped_club(), folder());
    let data = server.data.path();
    let path = back_up(data, shelf.path());
    let (whole, files) = (fs::read(&path).unwrap(), unzip(&path));
    let with = |name: &str, change: fn(&mut Vec<u8>)| {
        let mut files = files.clone();
        change(files.entry(name.to_owned()).or_default());
        zipped(&files)
    };
    let mut flipped = whole.clone();
    flipped[500] ^= 1;
    let before = contents(data);
    for (bytes, fault) in [
        (whole[..whole.len() / 2].to_vec(), "not a whole zip archive"),
        (flipped, "its rookery.sqlite is damaged"),
        (zipped(&[("a.pgn".to_owned(), b"1. e4 *".to_vec())].into()), "none of Rookery's"),
        (with("games/../../outside", |_| {}), "so it is no backup"),
        (with("reviews.sqlite", |file| file[63] = 200), "made by a newer Rookery"),
        (with("library.sqlite", |file| file[16_384..32_768].fill(7)), "library.sqlite is damaged"),
        (with("rookery.sqlite", Vec::clear), "its rookery.sqlite is damaged"),
    ] {
        fs::write(&path, bytes).unwrap();
        let message = refusal(data, "restore", &path);
        assert!(message.contains(fault), "{fault}: {message}");
        assert!(contents(data) == before, "a file changed: {message}");
    }
}

#[test]
fn a_restore_that_was_cut_short_stops_everything_until_it_is_run_again() {
    let ((mut server, mut client), shelf) = (stopped_club(), folder());
    let data = server.data.path().to_owned();
    let backup = back_up(&data, shelf.path());
    fs::create_dir_all(data.join("restoring/old")).unwrap();
    fs::rename(data.join("rookery.sqlite"), data.join("restoring/old/rookery.sqlite")).unwrap();
    let (status, _, message) = run(rookery(&data).args(["--listen", "127.0.0.1:0"]));
    assert!(status == Some(2) && message.contains("was cut short"), "{message}");

    let set_aside = succeed(&data, "restore", &backup, "set_aside").unwrap();
    assert!(DATABASES.iter().all(|name| set_aside.join(name).exists()));
    server.restart([&mut client]);
    assert_eq!(client.ok("play/history", &json!({"page": 0}))["total"], 1);
}
