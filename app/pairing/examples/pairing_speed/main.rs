//! Times `rookery tournament pair` beside Gacrux, each as a whole command on the same files. Gacrux
//! must also accept what Rookery writes, and pair it alike.

mod simulation;

use std::collections::BTreeSet;
use std::error::Error;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::time::Instant;

use clap::Parser;
use rookery_pairing::trf::{self, Dialect};
use serde_json::Value;

const ROUNDS: usize = 9;
/// Each field's size, the rounds of it that are timed, and the most seconds that one may take.
const FIELDS: [(usize, &[usize], f64); 3] = [
    (50, &[1, 2, 3, 4, 5, 6, 7, 8, 9], f64::INFINITY),
    (300, &[1, 2, 5, 9], 1.0),
    (1000, &[2, 9], 20.0),
];

#[derive(Parser)]
struct Options {
    rookery: PathBuf,
    /// A Python that can import `gacrux`
    python: PathBuf,
}

fn timed(command: &mut Command) -> Result<(f64, Value), Box<dyn Error>> {
    let (started, output) = (Instant::now(), command.output()?);
    let answer = serde_json::from_slice(&output.stdout)
        .map_err(|_| String::from_utf8_lossy(&output.stderr).into_owned())?;
    Ok((started.elapsed().as_secs_f64(), answer))
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let (options, folder, mut is_met) = (Options::parse(), tempfile::tempdir()?, true);
    let file = folder.path().join("event.trf");
    println!(
        "| Players | Round | Rookery | Gacrux | Same pairs | Result |\n|---|---|---|---|---|---|"
    );
    for (players, timed_rounds, most) in FIELDS {
        let (mut event, mut dice) =
            (simulation::field(players, ROUNDS), fastrand::Rng::with_seed(players as u64));
        for round in 1..=ROUNDS {
            if timed_rounds.contains(&round) {
                let dialect = [Dialect::Trf2026, Dialect::Trf16][round % 2];
                std::fs::write(&file, trf::write(&event, dialect, "2026/09/01"))?;
                let (own, ours) = timed(
                    Command::new(&options.rookery)
                        .args(["tournament", "pair", "--json"])
                        .arg(&file),
                )?;
                let flags = [
                    "-m",
                    "gacrux.pairingchecker",
                    "-p",
                    "-m",
                    "dutch",
                    "-t",
                    "w",
                    "-n",
                    &round.to_string(),
                    "-i",
                ];
                let (other, theirs) = timed(Command::new(&options.python).args(flags).arg(&file))?;
                let pairs = |list: &Value, sides: [&str; 2]| -> BTreeSet<_> {
                    let sides = |pair: &Value| {
                        sides.map(|side| pair.pointer(side).and_then(Value::as_u64).unwrap_or(0))
                    };
                    list.as_array()
                        .into_iter()
                        .flatten()
                        .map(sides)
                        .filter(|sides| !sides.contains(&0))
                        .collect()
                };
                let made = pairs(&ours["pairs"], ["/white", "/black"]);
                let is_same = !made.is_empty()
                    && made == pairs(&theirs["pairingResult"]["pairs"], ["/0", "/1"]);
                let is_good = is_same && own < other.min(most);
                println!(
                    "| {players} | {round} | {own:.3} s | {other:.2} s | {} | {} |",
                    if is_same { "yes" } else { "NO" },
                    if is_good { "met" } else { "MISSED" }
                );
                is_met &= is_good;
            }
            let next = rookery_pairing::next_round(&event)?;
            simulation::play(&mut event, &next, &mut dice);
        }
    }
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
