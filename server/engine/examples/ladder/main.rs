//! Measures the bots against each other and prints the tables of `docs/benchmarks.md`.
//! Exits with a failure if a target is missed.

mod chess;
mod contender;
mod drops;
mod games;
#[path = "../../tests/common/lone_king.rs"]
mod lone_king;
mod matches;
mod options;
mod personas;

use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;

use crate::options::Options;

const fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let started = Instant::now();
    let options = Options::parse();
    let outcome = match &options.personas {
        Some(data) => personas::run(data, &options).await,
        None if options.drops => drops::run(&options).await,
        None => chess::run(&options).await,
    };
    match outcome {
        Ok(is_met) => {
            eprintln!("The ladder took {} s.", started.elapsed().as_secs());
            if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
        }
        Err(error) => {
            eprintln!("The ladder could not be run: {error}");
            ExitCode::FAILURE
        }
    }
}
