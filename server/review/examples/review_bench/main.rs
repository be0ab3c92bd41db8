//! Measures reviews against their targets: `review_bench DATA [motifs|claims|speed|agreement]...`.
//!
//! `DATA` holds `puzzles/lichess-90k.csv.gz`, `games/amateur-games.pgn.gz` and
//! `games/lichess-evals.pgn`. Of the first two, the first row or game and every other one after it
//! are for development, and only the rest are measured. The exit status is 1 if a target is missed.

mod claims;
mod games;
mod motifs;
mod truth;

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;
use std::{fmt, io};

use engine::{Pool, PoolConfig, Priority, Timeouts};
use flate2::read::MultiGzDecoder;
use rookery_review::{Memory, Reviewer};
use rules::Line;
use rules::review::Review;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const PARTS: [&str; 4] = ["motifs", "claims", "speed", "agreement"];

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
        let text = File::open(&path).and_then(|file| match name.ends_with(".gz") {
            true => io::read_to_string(MultiGzDecoder::new(file)),
            false => io::read_to_string(file),
        });
        text.map_err(|cause| format!("{}: {cause}", path.display()))
    };

    let mut is_met = true;
    if wanted("motifs") {
        is_met &= motifs::measure(&read("puzzles/lichess-90k.csv.gz")?).await?;
    }
    if wanted("claims") {
        is_met &= claims::measure(&read("games/amateur-games.pgn.gz")?).await?;
    }
    if wanted("speed") {
        is_met &= games::speed(&read("games/amateur-games.pgn.gz")?).await?;
    }
    if wanted("agreement") {
        is_met &= games::agreement(&read("games/lichess-evals.pgn")?).await?;
    }
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// One in `step` of what was set aside, where `step` is even.
fn held_out<T>(all: impl Iterator<Item = T>, step: usize) -> impl Iterator<Item = T> {
    all.skip(1).step_by(step)
}

/// As the command line would review it, with nothing remembered.
async fn review(pool: &Pool, game: &Line, progress: impl FnMut(Review) + Send) -> Result<Review> {
    let (reviewer, book) = (Reviewer::new(pool.clone()), rookery_library::book_plies(game));
    let mut memory = Memory::default();
    Ok(reviewer.review(game, book, &mut memory, || Priority::AwaitedReview, progress).await?)
}

/// Prints a row of a table, and returns whether its target is met.
fn row(name: &str, share: Share, target: f64) -> bool {
    let is_met = share.percent() >= target;
    println!("| {name} | {share} | {target}% | {} |", verdict(is_met));
    is_met
}

/// A busy machine makes the results worse, but does not end the run.
fn patient_pool(processes: NonZeroUsize) -> Pool {
    let long = Duration::from_secs(3_600);
    let timeouts = Timeouts { start: long, reply: long, search: long, idle: long };
    Pool::new(PoolConfig { timeouts, processes, ..PoolConfig::default() })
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
