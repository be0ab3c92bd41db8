//! What each release has promised to all later ones: that its data opens whole, and that programs
//! written against its routes, sockets and commands keep working.
//!
//! A release has a folder in `tests/fixtures` with a data folder that its binary filled, a backup
//! of that, and a transcript of requests and answers. Those files are never edited.

mod flags;
mod pattern;
mod record;
mod stage;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use stage::{Stage, Step};

/// Tests run in their package's folder.
const RELEASES: &str = "tests/fixtures";
const DATA: &str = "data";
const BACKUP: &str = "backup.zip";
/// Each step, and on the next line the pattern of its answer.
const TRANSCRIPT: &str = "transcript.txt";

fn releases() -> Vec<PathBuf> {
    let entries = fs::read_dir(RELEASES).expect("a folder").flatten();
    let releases: Vec<_> = entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    assert!(!releases.is_empty());
    releases
}

fn transcript(release: &Path) -> Vec<(Step, Value)> {
    let text = fs::read_to_string(release.join(TRANSCRIPT)).expect("a transcript");
    let lines: Vec<_> = text.lines().filter(|line| stage::is_step(line)).collect();
    let exchange =
        |pair: &[&str]| (Step::parse(pair[0]), pair[1].parse::<Value>().expect("a pattern"));
    lines.chunks(2).map(exchange).collect()
}

#[test]
fn every_release_has_its_data_opened_whole_and_its_requests_answered_as_then() {
    for release in releases() {
        let mut stage = Stage::of_release(&release);
        let broken = transcript(&release).into_iter().filter_map(|(step, pattern)| {
            let difference = pattern::check(&pattern, &stage.take(&step)).err()?;
            Some(format!("{step}\n    {difference}"))
        });
        let broken: Vec<_> = broken.collect();
        assert!(broken.is_empty(), "{}:\n{}", release.display(), broken.join("\n"));
    }
}

/// The version in hand is recorded as it would be for its release, which takes every step.
#[test]
fn every_route_and_flag_would_be_in_the_next_transcript() {
    let exchanges = transcript(record::draft().path());
    let succeeding = exchanges.iter().map(|(step, _)| step).filter(|step| step.status() == 200);
    let listed: BTreeSet<_> =
        succeeding.filter_map(|step| step.request.split(' ').nth(1)).collect();
    // The organiser's link is followed as the command gives it, and answers with a redirection.
    for path in rookery::api_paths().into_iter().filter(|&path| path != app::organiser::LINK_PATH) {
        let path = path.trim_start_matches("/api/");
        assert!(listed.contains(path), "add {path} to promise/requests.txt");
    }
    assert!(exchanges.iter().any(|(step, _)| step.request == "FLAGS"));
}
