//! The personas: how like people they play, each against the one below, and the levels among them.

mod likeness;
mod positions;

use std::fs::File;
use std::ops::Bound::{Included, Unbounded};
use std::ops::RangeBounds;
use std::path::Path;

use app::{Level, Persona};
use rookery_engine::Nets;
use rules::Line;

use crate::chess::{MATES_HEADING, run_mates};
use crate::contender::{Contender, NETS};
use crate::games::openings;
use crate::matches::Match;
use crate::options::Options;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Level 1 loses every game and levels 9 and 10 win them all, so no persona can place them.
const PLACED_LEVELS: usize = 8;

pub async fn run(data: &Path, options: &Options) -> Result<bool> {
    options.check_names(&["likeness", "steps", "mates", "levels"].map(str::to_owned))?;
    let folder = tempfile::tempdir()?;
    let nets = NETS.get_or_init(|| Nets::in_folder(folder.path().into()));
    for rating in Nets::RATINGS {
        let packed = File::open(data.join(format!("maia/maia-{rating}.pb.gz")))?;
        std::io::copy(
            &mut flate2::read::GzDecoder::new(packed),
            &mut File::create(nets.path(rating))?,
        )?;
    }
    let (mut is_met, openings) = (true, openings(options).await?);
    if options.wants("likeness") {
        is_met &= likeness::run(&positions::games(data, options.tuning)?, options).await?;
    }
    if options.wants("steps") {
        println!("\n{}", Match::HEADING);
        for (upper, lower) in Persona::all().skip(1).zip(Persona::all()) {
            let target = (Included(55.0), Included(80.0));
            let step = Match { pair: [upper, lower].map(Contender::from), games: 200, target };
            is_met &= target.contains(&step.run(&openings, options).await?);
        }
    }
    if options.wants("mates") {
        println!("\n{MATES_HEADING}");
        for persona in Persona::all().filter(|persona| persona.rating() >= 1200) {
            is_met &= run_mates(persona.into(), options).await?;
        }
    }
    if options.wants("levels") {
        place_levels(&openings, options).await?;
    }
    Ok(is_met)
}

/// A level's rating is its mean performance against the two personas nearest to its present one.
async fn place_levels(openings: &[Line], options: &Options) -> Result<()> {
    println!("\n{}", Match::HEADING);
    let (games, mut ratings) = (options.games_or(50), Vec::new());
    for level in Level::all().take(PLACED_LEVELS).skip(1) {
        let (mut nearest, mut sum): (Vec<_>, _) = (Persona::all().collect(), 0.0);
        nearest.sort_by_key(|persona| persona.rating().abs_diff(level.rating()));
        for &persona in &nearest[..2] {
            let one = Match {
                pair: [level.into(), persona.into()],
                games,
                target: (Unbounded, Unbounded),
            };
            // With a draw added, so that a clean sweep has a figure.
            let share = (one.run(openings, options).await? / 100.0 * games as f64 + 0.5)
                / (games + 1) as f64;
            sum += f64::from(persona.rating()) + 400.0 * (share / (1.0 - share)).log10();
        }
        ratings.push(format!("| {level} | {:.0} | {} |", sum / 2.0, level.rating()));
    }
    println!("\n| Level | Performance | Label |\n|---|---|---|\n{}", ratings.join("\n"));
    Ok(())
}
