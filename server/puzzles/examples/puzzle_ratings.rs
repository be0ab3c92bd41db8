//! Holds the estimated ratings against lichess's. The weights are fitted by least squares to the even
//! rows of `puzzles/lichess-90k.csv.gz` in the folder that is named, and checked on the odd ones.

use std::error::Error;
use std::fs::File;
use std::io::read_to_string;
use std::path::PathBuf;

use app::training::{Origin, Puzzle, PuzzleId};
use clap::Parser;
use flate2::read::GzDecoder;
use rookery_puzzles::rating::{FEATURES, estimate, features};
use rookery_puzzles::rows::Columns;

#[derive(Parser)]
struct Options {
    data: PathBuf,
    /// Print new weights, and check nothing
    #[arg(long)]
    fit: bool,
}

/// Solves the normal equations by Gauss-Jordan elimination.
fn fit<'a>(puzzles: impl Iterator<Item = &'a Puzzle>) -> [f64; FEATURES] {
    let mut sums = [[0.0; FEATURES + 1]; FEATURES];
    for (features, rating) in
        puzzles.filter_map(|puzzle| Some((features(&puzzle.task)?, f64::from(puzzle.rating))))
    {
        for (row, one) in sums.iter_mut().zip(features) {
            row.iter_mut()
                .zip(features.into_iter().chain([rating]))
                .for_each(|(sum, other)| *sum += one * other);
        }
    }
    for column in 0..FEATURES {
        let pivot = sums[column].map(|sum| sum / sums[column][column]);
        for row in &mut sums {
            let factor = row[column];
            row.iter_mut().zip(pivot).for_each(|(sum, share)| *sum -= factor * share);
        }
        sums[column] = pivot;
    }
    sums.map(|row| row[FEATURES])
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let text = read_to_string(GzDecoder::new(File::open(
        options.data.join("puzzles/lichess-90k.csv.gz"),
    )?))?;
    let rows = text
        .lines()
        .skip(1)
        .map(|line| Ok(Columns::LICHESS.read(line)?.puzzle(PuzzleId(Origin::Lichess, 0))));
    let puzzles = rows.collect::<Result<Vec<_>, Box<dyn Error>>>()?;
    if options.fit {
        println!("{:.1?}", fit(puzzles.iter().step_by(2)));
        return Ok(());
    }
    let pairs = puzzles
        .iter()
        .skip(1)
        .step_by(2)
        .filter_map(|puzzle| Some([estimate(&puzzle.task)?, puzzle.rating].map(f64::from)));
    let pairs: Vec<_> = pairs.collect();
    let mean = |of: &dyn Fn([f64; 2]) -> f64| {
        pairs.iter().copied().map(of).sum::<f64>() / pairs.len() as f64
    };
    let spread = |a: usize, b: usize| {
        mean(&|pair| pair[a] * pair[b]) - mean(&|pair| pair[a]) * mean(&|pair| pair[b])
    };
    let correlation = spread(0, 1) / (spread(0, 0) * spread(1, 1)).sqrt();
    let error = mean(&|[estimated, known]| (estimated - known).abs());
    println!(
        "On {} puzzles set aside, estimated ratings have a correlation of {correlation:.3} with lichess's, and are {error:.0} points off on average.",
        pairs.len()
    );
    Ok(())
}
