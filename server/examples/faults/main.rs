//! Mistreats the binary named as the first argument, and checks that nothing is lost. Linux only.
//!
//! A broken promise stops the run, and leaves the data folder for inspection.

mod audit;
mod disk;
mod flat;
mod importer;
mod kills;
mod pair;
mod refusals;
mod soak;
#[allow(dead_code, reason = "the benchmarks use the rest")]
#[path = "../support/mod.rs"]
mod support;
mod tournaments;

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use support::{Fallible, TABLE_HEAD};

const USAGE: &str = "usage: faults PATH-TO-ROOKERY [kills COUNT | tournaments KILLS | soak SECONDS | disk | refusals]...";
const EVERYTHING: &[&str] =
    &["kills", "200", "tournaments", "200", "disk", "refusals", "soak", "600"];

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible<ExitCode> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let (binary, mut parts) = match &arguments[..] {
        [] => return Err(USAGE.into()),
        [binary, disk::INSIDE, folder] => {
            return disk::fill(binary, Path::new(folder)).await.map(|()| ExitCode::SUCCESS);
        }
        [binary] => (*binary, EVERYTHING),
        [binary, parts @ ..] => (*binary, parts),
    };
    println!("{TABLE_HEAD}");
    let mut met = true;
    while !parts.is_empty() {
        let data = tempfile::tempdir()?;
        let outcome;
        (outcome, parts) = match parts {
            ["kills", count, rest @ ..] => {
                (kills::run(binary, data.path(), count.parse()?).await, rest)
            }
            ["tournaments", kills, rest @ ..] => {
                (tournaments::run(binary, data.path(), kills.parse()?).await, rest)
            }
            ["soak", seconds, rest @ ..] => {
                (soak::run(binary, data.path(), Duration::from_secs(seconds.parse()?)).await, rest)
            }
            ["disk", rest @ ..] => (disk::run(binary, data.path()), rest),
            ["refusals", rest @ ..] => (refusals::run(binary, data.path()).await, rest),
            _ => return Err(USAGE.into()),
        };
        met &= outcome.map_err(|fault| format!("{fault} (see {})", data.keep().display()))?;
    }
    Ok(if met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Fallible<()> {
    if holds { Ok(()) } else { Err(otherwise().into()) }
}
