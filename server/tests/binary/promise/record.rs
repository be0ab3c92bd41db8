//! Makes the folder of the version in hand, as `tests/fixtures/README.md` describes.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use rusqlite::Connection;
use tempfile::TempDir;

use super::stage::{Stage, Step, copy_folder, is_step};
use super::{BACKUP, DATA, RELEASES, TRANSCRIPT, pattern};
use crate::server::{folder, rookery, run};

const FILLING: &str = "tests/binary/promise/filling.txt";
const REQUESTS: &str = "tests/binary/promise/requests.txt";

/// Whatever would expire or fall due is dated in 2200, so that a transcript holds on any day. That
/// is the only change to what the server wrote.
const POSTPONEMENTS: [(&str, &str); 3] = [
    (
        "rookery.sqlite",
        "UPDATE open_table SET opened_at = unixepoch('2200-01-01') * 1000;
         UPDATE device_link SET expires_at = unixepoch('2200-01-01') * 1000;
         UPDATE invitation SET expires_at = unixepoch('2200-01-01') * 1000;",
    ),
    ("library.sqlite", ""),
    (
        "reviews.sqlite",
        "UPDATE card SET due_at = unixepoch('2200-01-01') * 1000;
         UPDATE review SET held_at = unixepoch('2200-01-01') * 1000;",
    ),
];

#[test]
#[ignore = "it writes into the repository"]
fn record_this_version() {
    let (draft, release) = (draft(), Path::new(RELEASES).join(env!("CARGO_PKG_VERSION")));
    fs::remove_dir_all(&release).ok();
    copy_folder(draft.path(), &release);
}

pub fn draft() -> TempDir {
    let draft = folder();
    let read = |script| fs::read_to_string(script).expect("a script");
    let mut filled = Stage::on(folder());
    for line in read(FILLING).lines().filter(|line| is_step(line)) {
        filled.take(&Step::parse(line));
    }
    keep_data(filled.server.data.path(), draft.path());

    let cookies = filled.visitors.iter().filter(|(_, one)| !one.client.cookie().ends_with('='));
    let cookies = cookies.map(|(who, one)| format!("{who} COOKIE {}\n", one.client.cookie()));
    let script = cookies.collect::<String>() + &filled.names.fill(&read(REQUESTS));
    fs::write(draft.path().join(TRANSCRIPT), transcribe(&script, draft.path())).expect("room");
    draft
}

fn keep_data(filled: &Path, release: &Path) {
    let data = release.join(DATA);
    ["games", "puzzles"]
        .into_iter()
        .for_each(|name| copy_folder(&filled.join(name), &data.join(name)));
    fs::remove_file(data.join("puzzles/.lock")).expect("adding has left it");
    for (name, postponement) in POSTPONEMENTS {
        let db = Connection::open(filled.join(name)).expect("a database");
        db.execute_batch(&format!("{postponement} VACUUM")).expect("this version's schema");
        // Closing folds the log into the file.
        db.close().expect("the server has stopped");
        fs::copy(filled.join(name), data.join(name)).expect("a writable folder");
    }
    let (code, _, err) = run(rookery(filled).arg("backup").arg(release.join(BACKUP)));
    assert_eq!(code, Some(0), "{err}");
}

fn transcribe(script: &str, release: &Path) -> String {
    let (mut stage, mut transcript) = (Stage::of_release(release), String::new());
    for line in script.lines() {
        writeln!(transcript, "{line}").expect("memory");
        if is_step(line) {
            let step = Step::parse(line);
            let answer = stage.take(&step);
            let loose = step.words.iter().filter_map(|word| word.strip_prefix('~'));
            // Messages are for people, and may be reworded.
            let loose: Vec<_> = loose.chain(["message"]).collect();
            let pattern = if loose.contains(&"") {
                pattern::shape(&answer)
            } else {
                pattern::exact(&answer, &loose)
            };
            writeln!(transcript, "    {pattern}").expect("memory");
        }
    }
    transcript
}
