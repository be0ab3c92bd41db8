//! Measures reviews against their targets: `review_bench DATA [motifs|speed|agreement]...`.
//!
//! `DATA` holds `puzzles/lichess_puzzles_sample.csv` and `games/lichess-evals.pgn`. The exit
//! status is 1 if a target is missed.

mod games;
mod motifs;

use std::fmt;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use engine::{Pool, PoolConfig, Timeouts};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const PARTS: [&str; 3] = ["motifs", "speed", "agreement"];

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<ExitCode> {
    let mut args = std::env::args().skip(1);
    let data = PathBuf::from(args.next().ok_or("usage: review_bench DATA [PART...]")?);
    let parts: Vec<_> = args.collect();
    if let Some(other) = parts.iter().find(|part| !PARTS.contains(&part.as_str())) {
        return Err(format!("{other} is none of {PARTS:?}").into());
    }
    let wanted = |part: &str| parts.is_empty() || parts.iter().any(|named| named == part);
    let read = |name: &str| {
        let path = data.join(name);
        std::fs::read_to_string(&path).map_err(|cause| format!("{}: {cause}", path.display()))
    };

    let mut is_met = true;
    if wanted("motifs") {
        is_met &= motifs::measure(&read("puzzles/lichess_puzzles_sample.csv")?).await?;
    }
    if wanted("speed") {
        is_met &= games::speed(&read("games/lichess-evals.pgn")?).await?;
    }
    if wanted("agreement") {
        is_met &= games::agreement(&read("games/lichess-evals.pgn")?).await?;
    }
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Accuracy depends on nodes alone, so on a busy machine it is only measured later.
fn patient_pool() -> Pool {
    let long = Duration::from_secs(3_600);
    let timeouts = Timeouts { start: long, reply: long, search: long, idle: long };
    Pool::new(PoolConfig { timeouts, ..PoolConfig::default() })
}

/// How many of some cases passed a test.
#[derive(Debug, Clone, Copy)]
struct Share {
    passed: usize,
    cases: usize,
}

impl Share {
    fn of<T>(all: &[T], is_case: impl Fn(&T) -> bool, passes: impl Fn(&T) -> bool) -> Self {
        let cases = all.iter().filter(|one| is_case(one));
        Self { passed: cases.clone().filter(|one| passes(one)).count(), cases: cases.count() }
    }

    fn percent(self) -> f64 {
        100.0 * self.passed as f64 / self.cases.max(1) as f64
    }
}

impl fmt::Display for Share {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.1}% ({}/{})", self.percent(), self.passed, self.cases)
    }
}

const fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "**missed**" }
}
