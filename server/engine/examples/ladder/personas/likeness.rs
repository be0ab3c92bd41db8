//! Each persona in the positions of real players near its rating, with Stockfish as the referee.

use std::collections::BTreeMap;

use app::Persona;
use rookery_engine::{Action, EngineError, Job, Limits, Pool, Priority, Score, Series};
use rules::review::Label;
use rules::{Line, Move};

use super::Result;
use super::positions::{self, Game, Sample};
use crate::contender::Contender;
use crate::options::Options;
use crate::verdict;

const POSITIONS: usize = 5_000;
const REFEREE: Limits = Limits::nodes(8_000);
const TOLERANCE: f64 = 0.2;

/// Two sums for each game, whose ratio is wanted.
#[derive(Default)]
struct Ratio(BTreeMap<usize, (f64, f64)>);

impl Ratio {
    fn add(&mut self, game: usize, [above, below]: [f64; 2]) {
        let sums = self.0.entry(game).or_default();
        *sums = (sums.0 + above, sums.1 + below);
    }

    fn sums(&self) -> (f64, f64) {
        self.0.values().fold((0.0, 0.0), |all, one| (all.0 + one.0, all.1 + one.1))
    }

    /// With half of its 95% interval, which counts games as independent and their moves as not.
    fn value(&self) -> (f64, f64) {
        let (above, below) = self.sums();
        let squares = self.0.values().map(|one| (one.0 - one.1 * above / below).powi(2));
        (above / below, 1.96 * squares.sum::<f64>().sqrt() / below)
    }
}

pub async fn run(games: &[Game], options: &Options) -> Result<bool> {
    println!(
        "| Persona | Positions (games) | The player's move | Loss of win%: bot, players | Ratio | Blunders: bot, players | Ratio | Result |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let (pool, series, mut is_met) = (options.pool(), Series::begin(), true);
    for persona in Persona::all() {
        let (mut same, mut loss, mut blunders) =
            (Ratio::default(), Ratio::default(), Ratio::default());
        let samples = positions::near(games, persona.rating(), options.games_or(POSITIONS));
        for (index, Sample { game, line, played }) in samples.into_iter().enumerate() {
            let action = Contender::from(persona).act(&pool, &line, options.seed_of(index)).await?;
            let Action::Move(chosen) = action else { continue };
            let losses = losses(&pool, series, &line, [chosen, played]).await?;
            same.add(game, [f64::from(chosen == played), 1.0]);
            loss.add(game, losses);
            blunders.add(game, losses.map(|loss| f64::from(loss >= Label::THRESHOLDS[0].1)));
        }
        let (count, (share, margin)) = (same.sums().1, same.value());
        let cells = |ratio: &Ratio, scale: f64| {
            let ((bot, players), (value, margin)) = (ratio.sums(), ratio.value());
            format!(
                "{:.2}, {:.2} | {value:.2} ± {margin:.2}",
                scale * bot / count,
                scale * players / count
            )
        };
        let is_alike = share >= if persona.rating() < 1100 { 0.32 } else { 0.36 }
            && [&loss, &blunders].iter().all(|ratio| (ratio.value().0 - 1.0).abs() <= TOLERANCE);
        println!(
            "| {} | {count} ({}) | {:.1} ± {:.1}% | {} | {} | {} |",
            persona.rating(),
            same.0.len(),
            100.0 * share,
            100.0 * margin,
            cells(&loss, 1.0),
            cells(&blunders, 100.0),
            verdict(is_alike)
        );
        is_met &= is_alike;
    }
    pool.shutdown().await;
    Ok(is_met)
}

/// The win% that each of two moves loses against the referee's own.
async fn losses(
    pool: &Pool,
    series: Series,
    line: &Line,
    moves: [Move; 2],
) -> std::result::Result<[f64; 2], EngineError> {
    let search = |line| pool.search(Job { series, ..Job::new(line, Priority::GameMove, REFEREE) });
    let best = search(line.clone()).await?;
    let loss = async |tried| {
        let mut after = line.clone();
        after.push(tried);
        let score = match after.forced_ending() {
            _ if tried == best.best => best.score(),
            Some(ending) if ending.result.winner().is_some() => Score::Mates(1),
            Some(_) => Score::DRAW,
            None => search(after).await?.score().for_last_mover(),
        };
        Ok::<_, EngineError>((best.score().win_percent() - score.win_percent()).max(0.0))
    };
    let first = loss(moves[0]).await?;
    Ok([first, if moves[0] == moves[1] { first } else { loss(moves[1]).await? }])
}
