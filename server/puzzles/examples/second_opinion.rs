//! Holds every endgame task, and a sample of the built-in puzzles, against searches far deeper than their own.

use std::error::Error;
use std::num::NonZeroU8;
use std::process::ExitCode;
use std::time::Duration;

use app::training::course::{ENDGAMES, Goal};
use engine::{Job, Limits, Pool, PoolConfig, Priority, Timeouts, Variation};
use rookery_puzzles::built_in;
use rules::{Line, Position, Rules, Variant};

const DEEP: Limits = Limits { depth: Some(45), ..Limits::nodes(3_000_000) };
const PUZZLE: Limits = Limits { depth: Some(24), ..Limits::nodes(2_000_000) };
/// Of the puzzles that are not a mate in one.
const SAMPLE: usize = 60;
/// The points of win% by which another move is a mistake.
const MISTAKE: f64 = 10.0;

async fn search(
    pool: &Pool,
    line: Line,
    limits: Limits,
    moves: u8,
) -> Result<Vec<Variation>, Box<dyn Error>> {
    let job = Job {
        variations: NonZeroU8::try_from(moves)?,
        ..Job::new(line, Priority::Background, limits)
    };
    Ok(pool.search(job).await?.variations)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<ExitCode, Box<dyn Error>> {
    let timeouts = Timeouts { search: Duration::from_secs(600), ..Timeouts::default() };
    let (pool, mut sound) = (Pool::new(PoolConfig { timeouts, ..PoolConfig::default() }), [0, 0]);
    for task in ENDGAMES {
        let score =
            search(&pool, Line::new(Position::from_fen(task.fen, Variant::Standard)?), DEEP, 1)
                .await?[0]
                .score;
        match if task.goal == Goal::Hold {
            score.capped().abs() <= 60
        } else {
            score.capped() >= 400
        } {
            true => sound[0] += 1,
            false => println!("The endgame {} scores {score}.", task.key),
        }
    }
    let longer: Vec<_> = built_in::all()
        .iter()
        .filter(|it| !it.themes.contains(&app::training::Theme::MateIn1))
        .collect();
    for puzzle in longer.iter().step_by(longer.len() / SAMPLE).take(SAMPLE) {
        let (solved, mut holds) = (puzzle.task.solved().ok_or("an illegal puzzle")?, true);
        for (ply, (_, played)) in solved
            .moves()
            .enumerate()
            .skip(1)
            .step_by(2)
            .filter(|(_, (before, played))| !before.after(*played).is_checkmate())
        {
            let mut line = solved.clone();
            line.truncate(ply);
            let found = search(&pool, line, PUZZLE, 2).await?;
            let is_mate = matches!(found[0].score, engine::Score::Mates(_));
            let stands_alone = |second: &Variation| {
                is_mate && second.score < found[0].score
                    || found[0].score.win_percent() - second.score.win_percent() >= MISTAKE
            };
            holds &= found[0].moves[0] == played && found.get(1).is_none_or(stands_alone);
        }
        if holds { sound[1] += 1 } else { println!("The puzzle {} has another move.", puzzle.id) }
    }
    pool.shutdown().await;
    println!(
        "Endgames with their stated result: {} of {}. Puzzles with one best move at every step: {} of {SAMPLE}.",
        sound[0],
        ENDGAMES.len(),
        sound[1]
    );
    Ok(if sound[0] == ENDGAMES.len() && 100 * sound[1] >= 95 * SAMPLE {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
