//! Crazyhouse: the levels against each other and against Fairy-Stockfish, and mates in three.

use std::ops::{Bound, RangeBounds};
use std::time::Duration;

use app::Level;
use rookery_engine::{
    Action, Analysis, Bots, EngineError, Job, Limits, Pool, Priority, Score, Skill, TimeLeft,
};
use rules::{Color, Line, Position, Rules, Variant};
use tokio::time::Instant;

use crate::contender::Contender;
use crate::games::{Game, openings, play_all};
use crate::matches::Match;
use crate::options::Options;
use crate::verdict;

const MOVE_TIME: Duration = Duration::from_millis(50);
/// A bot leaves these ten seconds alone, and thinks for half of the increment.
const CLOCK: TimeLeft =
    TimeLeft { remaining: Duration::from_secs(10), increment: MOVE_TIME.saturating_mul(2) };
const FAIRY_SKILLS: [u8; 4] = [0, 4, 6, 8];
const ORACLE: Limits = Limits::nodes(20_000);
const MATE_TIME: Duration = Duration::from_secs(1);

pub async fn timed_action(pool: &Pool, line: &Line, seed: u64) -> Result<Action, EngineError> {
    let bots = Bots::with_pool(pool.clone());
    Ok(bots.choose(Level::STRONGEST, line, Some(CLOCK), seed).await?.action)
}

pub async fn fairy_action(pool: &Pool, line: &Line, skill: u8) -> Result<Action, EngineError> {
    let limits = Limits { deadline: Some(Instant::now() + MOVE_TIME), ..Limits::nodes(1 << 30) };
    Ok(Action::Move(ask_fairy(pool, line, limits, Skill::new(skill)).await?.best))
}

async fn ask_fairy(
    pool: &Pool,
    line: &Line,
    limits: Limits,
    skill: Skill,
) -> Result<Analysis, EngineError> {
    pool.search(Job { skill, ..Job::new(line.clone(), Priority::AwaitedReview, limits) }).await
}

fn matches() -> Vec<Match> {
    let levels: Vec<_> = Level::all().map(Contender::from).collect();
    let at_least = |least| (Bound::Included(least), Bound::Unbounded);
    let target = (Bound::Excluded(90.0), Bound::Unbounded);
    let mut all = vec![Match { pair: [levels[0], Contender::Random], games: 200, target }];
    all.extend([(3, 1, 100), (5, 3, 100), (7, 5, 40), (9, 7, 20)].map(|(upper, lower, games)| {
        Match { pair: [levels[upper - 1], levels[lower - 1]], games, target: at_least(60.0) }
    }));
    all.extend(FAIRY_SKILLS.map(|skill| {
        let target = if skill == 0 { at_least(50.0) } else { (Bound::Unbounded, Bound::Unbounded) };
        Match { pair: [Contender::Timed, Contender::Fairy(skill)], games: 40, target }
    }));
    all
}

fn with_drops(opening: &Line) -> Line {
    let mut line = Line::new(Position::initial(Variant::Crazyhouse));
    opening.plies().iter().for_each(|ply| line.push(ply.played));
    line
}

/// From games between weak levels, the last position of each that Fairy-Stockfish calls a mate in
/// three, if there is one near the end.
async fn puzzles(
    openings: &[Line],
    pool: &Pool,
    options: &Options,
) -> Result<Vec<Line>, EngineError> {
    let games = (0..options.games_or(100)).map(|index| {
        Game::new(openings[index % openings.len()].clone(), options.seed_of(index), Color::White)
    });
    let (players, mut found) = ([Contender::from(Level::WEAKEST); 2], Vec::new());
    for Game { line, .. } in play_all(games.collect(), players, options).await? {
        for plies in (0..line.plies().len()).rev().take(10) {
            let puzzle = Line::new(line.position_at(plies).clone());
            if ask_fairy(pool, &puzzle, ORACLE, Skill::FULL).await?.score() == Score::Mates(3) {
                found.push(puzzle);
                break;
            }
        }
    }
    Ok(found)
}

/// Prints a row, and says whether Fairy-Stockfish was mated in time from every position.
async fn run_mates(openings: &[Line], options: &Options) -> Result<bool, EngineError> {
    let pool = options.pool();
    let (bots, puzzles) = (Bots::with_pool(pool.clone()), puzzles(openings, &pool, options).await?);
    let (count, mut solved, mut with_drop, mut slowest) = (puzzles.len(), 0, 0, Duration::ZERO);
    for mut line in puzzles {
        while line.plies().len() < 5 && line.forced_ending().is_none() {
            let start = Instant::now();
            if line.position().turn() != line.start().turn() {
                line.push(ask_fairy(&pool, &line, ORACLE, Skill::FULL).await?.best);
            } else if let Action::Move(best) =
                bots.choose(Level::STRONGEST, &line, None, 0).await?.action
            {
                slowest = slowest.max(start.elapsed());
                line.push(best);
            }
        }
        solved += usize::from(line.position().is_checkmate());
        with_drop += usize::from(line.plies().iter().step_by(2).any(|ply| ply.played.is_put()));
    }
    pool.shutdown().await;
    let is_met = count > 0 && solved == count && slowest < MATE_TIME;
    println!(
        "| Mates in three | With a drop | Slowest move | Target | Result |\n|---|---|---|---|---|"
    );
    let millis = slowest.as_millis();
    println!(
        "| {solved} of {count} | {with_drop} | {millis} ms | under 1 s | {} |",
        verdict(is_met)
    );
    Ok(is_met)
}

pub async fn run(options: &Options) -> Result<bool, Box<dyn std::error::Error>> {
    let mut matches = matches();
    options.check_names(
        &matches.iter().map(Match::name).chain(["mates".into()]).collect::<Vec<_>>(),
    )?;
    matches.retain(|each| options.wants(&each.name()));
    let openings: Vec<_> = openings(options).await?.iter().map(with_drops).collect();

    let (mut is_met, mut highest_held) = (true, None);
    if !matches.is_empty() {
        println!("{}", Match::HEADING);
    }
    for each in matches {
        let score = each.run(&openings, options).await?;
        is_met &= each.target.contains(&score);
        match each.pair[1] {
            Contender::Fairy(_) if score < 50.0 => break,
            Contender::Fairy(skill) => highest_held = Some(skill),
            _ => {}
        }
    }
    if let Some(skill) = highest_held {
        println!("\nThe highest Skill Level tried that level 10 holds is {skill}.");
    }
    if options.wants("mates") {
        println!();
        is_met &= run_mates(&openings, options).await?;
    }
    Ok(is_met)
}
