//! Measures the levels against each other and prints the tables of `docs/levels.md`.
//! Exits with a failure if a target is missed.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::{Bound, RangeBounds};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use app::Level;
use clap::Parser;
use fastrand::Rng;
use rookery_engine::{
    Action, Bots, EngineError, Job, Limits, Pool, PoolConfig, Priority, Skill, Timeouts,
};
use rules::{Color, GameResult, Line, Role, Rules};
use tokio::task::JoinSet;

mod drops;
#[path = "../../tests/common/lone_king.rs"]
mod lone_king;

const OPENING_PLIES: usize = 8;
/// Level 10's games stop once a referee has seen this lead, in centipawns, for `DECIDED_PLIES`.
const DECIDED: i32 = 400;
const DECIDED_PLIES: i32 = 4;
const REFEREE: Limits = Limits::nodes(10_000);
const SKILL_ZERO: Limits = Limits::nodes(1_000);

/// Measures Rookery's levels against each other.
#[derive(Parser, Clone)]
struct Options {
    /// What to run, such as `2v1,1vskill0,1vrandom,mates3`; everything by default
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Measures Crazyhouse in place of chess
    #[arg(long)]
    drops: bool,
    /// Games in each match and starts for each mate, in place of the published numbers
    #[arg(long)]
    games: Option<NonZeroUsize>,
    /// Games played at once
    #[arg(long, default_value = "1")]
    threads: NonZeroUsize,
    /// Gives other openings, starts and faults
    #[arg(long, default_value = "0")]
    seed: u32,
    /// The Stockfish to use
    #[arg(long)]
    engine: Option<PathBuf>,
}

impl Options {
    fn wants(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|wanted| wanted == name)
    }

    fn check_names(&self, names: &[String]) -> Result<(), String> {
        let unknown = self.only.iter().find(|name| !names.contains(name));
        unknown.map_or(Ok(()), |name| Err(format!("{name} is not one of {}", names.join(", "))))
    }

    fn games_or(&self, published: usize) -> usize {
        self.games.map_or(published, NonZeroUsize::get)
    }

    fn seed_of(&self, index: usize) -> u64 {
        u64::from(self.seed) << 32 | index as u64
    }

    /// A process of its own, so that no contender sees another's hash table. It may take as long
    /// as it likes, so that a busy machine cannot shorten a search.
    fn pool(&self) -> Pool {
        let long = Duration::from_secs(3_600);
        let timeouts = Timeouts { start: long, reply: long, search: long, idle: long };
        Pool::new(PoolConfig {
            engine: self.engine.clone(),
            processes: NonZeroUsize::MIN,
            timeouts,
            ..PoolConfig::default()
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Contender {
    Level(Level),
    SkillZero,
    Random,
    LoneKing,
    /// The strongest level, with the time for a move that Fairy-Stockfish has.
    Timed,
    /// Fairy-Stockfish at this Skill Level.
    Fairy(u8),
}

impl Contender {
    async fn act(self, pool: &Pool, line: &Line, seed: u64) -> Result<Action, EngineError> {
        Ok(match self {
            Self::Level(level) => {
                Bots::with_pool(pool.clone()).choose(level, line, None, seed).await?.action
            }
            Self::SkillZero => {
                let job = Job::new(line.clone(), Priority::GameMove, SKILL_ZERO);
                Action::Move(pool.search(Job { skill: Skill::new(0), ..job }).await?.best)
            }
            Self::Timed => drops::timed_action(pool, line, seed).await?,
            Self::Fairy(skill) => drops::fairy_action(pool, line, skill).await?,
            Self::LoneKing => {
                Action::Move(lone_king::defend(line.position()).ok_or(EngineError::NoLegalMove)?)
            }
            Self::Random => {
                let mut dice = Rng::with_seed(seed.rotate_left(16) ^ line.plies().len() as u64);
                Action::Move(
                    dice.choice(line.position().legal_moves()).ok_or(EngineError::NoLegalMove)?,
                )
            }
        })
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::SkillZero => f.write_str("skill0"),
            Self::Timed => Level::STRONGEST.fmt(f),
            Self::Fairy(skill) => write!(f, "fairy{skill}"),
            Self::LoneKing => f.write_str("lone king"),
            Self::Random => f.write_str("random"),
        }
    }
}

/// A game to play, and once played its record.
#[derive(Clone)]
struct Game {
    line: Line,
    seed: u64,
    /// The colour of the contender that is being measured.
    color: Color,
    result: GameResult,
}

impl Game {
    fn new(line: Line, seed: u64, color: Color) -> Self {
        Self { line, seed, color, result: GameResult::Unknown }
    }

    async fn play(&mut self, pair: [Contender; 2], pools: &[Pool; 3]) -> Result<(), EngineError> {
        let is_refereed = pair[0] == Contender::Level(Level::STRONGEST)
            && pair[1] != Contender::LoneKing
            && !self.line.start().variant().has_drops();
        // Plies in a row with White (above 0) or Black (below) decisively ahead.
        let mut streak: i32 = 0;
        self.result = loop {
            if let Some(ending) = self.line.forced_ending() {
                break ending.result;
            }
            let turn = self.line.position().turn();
            if is_refereed {
                let job = Job::new(self.line.clone(), Priority::GameMove, REFEREE);
                let lead = pools[2].search(job).await?.score().capped() * turn.fold_wb(1, -1);
                streak = match lead {
                    DECIDED.. => streak.max(0) + 1,
                    _ if lead <= -DECIDED => streak.min(0) - 1,
                    _ => 0,
                };
                if streak.abs() >= DECIDED_PLIES {
                    break GameResult::win_for(Color::from_white(streak > 0));
                }
            }
            let side = usize::from(turn != self.color);
            match pair[side].act(&pools[side], &self.line, self.seed).await? {
                Action::Move(played) => self.line.push(played),
                Action::ClaimDraw => break GameResult::Draw,
            }
        };
        Ok(())
    }
}

async fn play_all(
    games: Vec<Game>,
    pair: [Contender; 2],
    options: &Options,
) -> Result<Vec<Game>, EngineError> {
    let mut threads = JoinSet::new();
    for share in games.chunks(games.len().div_ceil(options.threads.get())) {
        let (mut share, pools) = (share.to_vec(), [(); 3].map(|()| options.pool()));
        threads.spawn(async move {
            for game in &mut share {
                game.play(pair, &pools).await?;
            }
            for pool in pools {
                pool.shutdown().await;
            }
            Ok(share)
        });
    }
    let shares: Result<Vec<_>, EngineError> = threads.join_all().await.into_iter().collect();
    Ok(shares?.concat())
}

/// The different openings in the bots' book, in an order that depends on the seed.
async fn openings(options: &Options) -> Result<Vec<Line>, EngineError> {
    let (pool, mut found) = (options.pool(), Vec::<Line>::new());
    for index in 0..1_000 {
        let (reader, mut line) = (Contender::Level(Level::STRONGEST_BUILT_IN), Line::default());
        while line.plies().len() < OPENING_PLIES
            && let Action::Move(played) = reader.act(&pool, &line, options.seed_of(index)).await?
        {
            line.push(played);
        }
        if found.iter().all(|known| known.position() != line.position()) {
            found.push(line);
        }
    }
    Ok(found)
}

struct Match {
    pair: [Contender; 2],
    games: usize,
    /// For the first contender's score, in percent.
    target: (Bound<f64>, Bound<f64>),
}

impl Match {
    const HEADING: &str = "| Level | Against | Games | Score | 95% interval | Target | Result |\n\
                           |---|---|---|---|---|---|---|";

    fn all() -> Vec<Self> {
        use Bound::{Excluded, Included, Unbounded};
        let weakest = Contender::Level(Level::WEAKEST);
        let anchors = [
            Self {
                pair: [weakest, Contender::Random],
                games: 100,
                target: (Excluded(80.0), Unbounded),
            },
            Self {
                pair: [weakest, Contender::SkillZero],
                games: 100,
                target: (Unbounded, Excluded(5.0)),
            },
        ];
        let steps = Level::all().skip(1).zip(Level::all()).map(|(upper, lower)| Self {
            pair: [upper, lower].map(Contender::Level),
            games: if upper.number() >= 9 { 20 } else { 100 },
            target: (Included(60.0), if upper.number() <= 8 { Included(95.0) } else { Unbounded }),
        });
        anchors.into_iter().chain(steps).collect()
    }

    fn name(&self) -> String {
        format!("{}v{}", self.pair[0], self.pair[1])
    }

    /// Prints a row, and returns the score.
    async fn run(&self, openings: &[Line], options: &Options) -> Result<f64, EngineError> {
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

/// Prints a row, and says whether every start was won in time.
async fn run_mates(level: Level, options: &Options) -> Result<bool, EngineError> {
    let starts = options.games_or(if level == Level::STRONGEST { 4 } else { 12 });
    let (mut cells, mut is_met) = (String::new(), true);
    for role in [Role::Queen, Role::Rook] {
        let games = (0..starts).map(|index| {
            let seed = options.seed_of(usize::from(level.number()) * starts + index);
            let start = lone_king::start(role, seed);
            Game::new(Line::new(start.clone()), seed, start.turn())
        });
        let games =
            play_all(games.collect(), [Contender::Level(level), Contender::LoneKing], options)
                .await?;
        let won = games.iter().filter(|game| game.result.winner() == Some(game.color));
        let moves = won.map(|game| game.line.plies().len().div_ceil(2));
        let in_time: Vec<usize> = moves.filter(|&moves| moves <= 50).collect();
        is_met &= in_time.len() == starts;
        let longest = in_time.iter().max().map_or("none".to_owned(), usize::to_string);
        cells += &format!(" {} of {starts} | {longest} |", in_time.len());
    }
    println!("| {level} |{cells} {} |", verdict(is_met));
    Ok(is_met)
}

const fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

async fn run(options: &Options) -> Result<bool, Box<dyn std::error::Error>> {
    let mates_name = |level: &Level| format!("mates{level}");
    let (mut matches, mut mates) = (Match::all(), Level::all().skip(2).collect::<Vec<_>>());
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
        println!(
            "| Level | Mates with a queen | Most moves | Mates with a rook | Most moves | Result |"
        );
        println!("|---|---|---|---|---|---|");
        for level in mates {
            is_met &= run_mates(level, options).await?;
        }
    }
    Ok(is_met)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let started = Instant::now();
    let options = Options::parse();
    match if options.drops { drops::run(&options).await } else { run(&options).await } {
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
