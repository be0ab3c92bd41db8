//! Chess: each level against the one below it, and the mates with a queen and with a rook.

use std::ops::Bound::{Excluded, Included, Unbounded};
use std::ops::RangeBounds;

use app::{Bot, Level};
use rookery_engine::EngineError;
use rules::{Line, Role, Rules};

use crate::contender::Contender;
use crate::games::{Game, openings, play_all};
use crate::matches::Match;
use crate::options::Options;
use crate::{lone_king, verdict};

pub const MATES_HEADING: &str = "| Bot | Mates with a queen | Most moves | Mates with a rook | Most moves | Result |\n\
                                 |---|---|---|---|---|---|";

fn matches(options: &Options) -> Vec<Match> {
    let weakest = Contender::from(Level::WEAKEST);
    let anchors = [
        Match {
            pair: [weakest, Contender::Random],
            games: 100,
            target: (Excluded(80.0), Unbounded),
        },
        Match {
            pair: [weakest, Contender::SkillZero],
            games: 100,
            target: (Unbounded, Excluded(5.0)),
        },
    ];
    let steps = Level::all().skip(1).zip(Level::all()).map(|(upper, lower)| Match {
        pair: [upper, lower].map(Contender::from),
        games: if upper.number() >= 9 { 20 } else { 100 },
        target: (Included(60.0), if upper.number() <= 8 { Included(95.0) } else { Unbounded }),
    });
    let versions = Level::all().skip(5).take(3).filter(|_| options.other_engine.is_some());
    let versions = versions.map(|level| Match {
        pair: [Contender::from(level); 2],
        games: 100,
        target: (Included(35.0), Included(65.0)),
    });
    anchors.into_iter().chain(steps).chain(versions).collect()
}

/// Prints a row, and says whether every start was won in time.
pub async fn run_mates(bot: Bot, options: &Options) -> Result<bool, EngineError> {
    let starts = options.games_or(if bot == Level::STRONGEST.into() { 4 } else { 12 });
    let (mut cells, mut is_met) = (String::new(), true);
    for role in [Role::Queen, Role::Rook] {
        let games = (0..starts).map(|index| {
            let seed = options.seed_of(usize::from(bot.number()) * starts + index);
            let start = lone_king::start(role, seed);
            Game::new(Line::new(start.clone()), seed, start.turn())
        });
        let games =
            play_all(games.collect(), [Contender::from(bot), Contender::LoneKing], options).await?;
        let won = games.iter().filter(|game| game.result.winner() == Some(game.color));
        let moves = won.map(|game| game.line.plies().len().div_ceil(2));
        let in_time: Vec<usize> = moves.filter(|&moves| moves <= 50).collect();
        is_met &= in_time.len() == starts;
        let longest = in_time.iter().max().map_or("none".to_owned(), usize::to_string);
        cells += &format!(" {} of {starts} | {longest} |", in_time.len());
    }
    println!("| {bot} |{cells} {} |", verdict(is_met));
    Ok(is_met)
}

pub async fn run(options: &Options) -> Result<bool, Box<dyn std::error::Error>> {
    let mates_name = |level: &Level| format!("mates{level}");
    let (mut matches, mut mates) = (matches(options), Level::all().skip(2).collect::<Vec<_>>());
    let names: Vec<_> =
        matches.iter().map(Match::name).chain(mates.iter().map(mates_name)).collect();
    options.check_names(&names)?;
    matches.retain(|each| options.wants(&each.name()));
    mates.retain(|level| options.wants(&mates_name(level)));

    let mut is_met = true;
    if !matches.is_empty() {
        let openings = openings(options).await?;
        println!("{}", Match::HEADING);
        for each in matches {
            is_met &= each.target.contains(&each.run(&openings, options).await?);
        }
        println!();
    }
    if !mates.is_empty() {
        println!("{MATES_HEADING}");
        for level in mates {
            is_met &= run_mates(level.into(), options).await?;
        }
    }
    Ok(is_met)
}
