//! A match between two contenders, held against its target.

use std::ops::{Bound, RangeBounds};

use rookery_engine::EngineError;
use rules::{Color, Line};

use crate::contender::Contender;
use crate::games::{Game, play_all};
use crate::options::Options;
use crate::verdict;

pub struct Match {
    pub pair: [Contender; 2],
    pub games: usize,
    /// For the first contender's score, in percent.
    pub target: (Bound<f64>, Bound<f64>),
}

impl Match {
    pub const HEADING: &str = "| Bot | Against | Games | Score | 95% interval | Target | Result |\n\
                           |---|---|---|---|---|---|---|";

    pub fn name(&self) -> String {
        format!("{}v{}", self.pair[0], self.pair[1])
    }

    /// Prints a row, and returns the score.
    pub async fn run(&self, openings: &[Line], options: &Options) -> Result<f64, EngineError> {
        let games = (0..options.games_or(self.games)).map(|index| {
            let opening = openings[index / 2 % openings.len()].clone();
            Game::new(opening, options.seed_of(index), Color::from_white(index % 2 == 0))
        });
        let games = play_all(games.collect(), self.pair, options).await?;
        let count = |winner: fn(Color) -> Option<Color>| {
            games.iter().filter(|game| game.result.winner() == winner(game.color)).count()
        };
        let (won, drawn, lost) = (count(Some), count(|_| None), count(|color| Some(!color)));
        let score = 50.0 * (2 * won + drawn) as f64 / games.len() as f64;
        let (low, high) = wilson_interval(score, games.len());
        let target = match self.target {
            (Bound::Included(least), Bound::Included(most)) => format!("{least}–{most}%"),
            (Bound::Included(least), _) => format!("at least {least}%"),
            (Bound::Excluded(floor), _) => format!("over {floor}%"),
            (_, Bound::Included(ceiling) | Bound::Excluded(ceiling)) => format!("under {ceiling}%"),
            (Bound::Unbounded, Bound::Unbounded) => "any".to_owned(),
        };
        let ([level, opponent], is_met) = (self.pair, self.target.contains(&score));
        println!(
            "| {level} | {opponent} | +{won} ={drawn} −{lost} | {score:.1}% | {low:.0}–{high:.0}% | {target} | {} |",
            verdict(is_met)
        );
        Ok(score)
    }
}

/// The 95% interval of a score in percent. Unlike a standard error it stays honest near 0 and 100.
fn wilson_interval(percent: f64, games: usize) -> (f64, f64) {
    let (share, weight) = (percent / 100.0, 1.96_f64.powi(2) / games as f64);
    let spread = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt();
    let end = |offset: f64| (100.0 * (share + weight / 2.0 + offset) / (1.0 + weight)).abs();
    (end(-spread), end(spread))
}
