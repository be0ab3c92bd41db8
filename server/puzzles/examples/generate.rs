//! Prints puzzles from games between Rookery's personas, as rows for `src/built_in.csv`.

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use app::Persona;
use app::training::{Origin, Puzzle, PuzzleId, Theme};
use clap::Parser;
use engine::{Action, Bots, Nets, Pool, PoolConfig};
use rookery_puzzles::{Miner, built_in, rows};
use rules::{Line, Rules, material};

const MAX_PLIES: usize = 120;
/// In pawns. A game that is more lopsided has few puzzles left.
const MAX_LEAD: i32 = 11;
/// Beside the move that was played, so many others are tried that a beginner is this likely to play.
const TEMPTATIONS: usize = 8;
const LEAST_CHANCE: f32 = 0.015;
/// Weak players give so many of these that they would crowd out the rest: each one's most, in percent.
const SHARES: [(Kind, usize); 3] =
    [(Kind::MateInOne, 20), (Kind::OneMove, 16), (Kind::Unnamed, 14)];

#[derive(Parser)]
struct Options {
    /// The `nets` folder of a club that has the Maia add-on
    nets: PathBuf,
    /// How many puzzles to add to those that are built in
    count: usize,
    /// Of the first game. Each further game takes the next.
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    MateInOne,
    OneMove,
    Unnamed,
    Other,
}

impl Kind {
    fn of(puzzle: &Puzzle) -> Self {
        match puzzle.themes[0] {
            Theme::MateIn1 => Self::MateInOne,
            _ if puzzle.task.solution.len() == 1 => Self::OneMove,
            Theme::Opening | Theme::Middlegame | Theme::Endgame => Self::Unnamed,
            _ => Self::Other,
        }
    }
}

async fn play(bots: &Bots, seed: u64) -> Result<Line, Box<dyn Error>> {
    let (mut dice, mut line) = (fastrand::Rng::with_seed(seed), Line::default());
    let all: Vec<_> = Persona::all().collect();
    let weaker = dice.usize(..all.len() - 2);
    while line.forced_ending().is_none()
        && line.plies().len() < MAX_PLIES
        && material::balance(line.position().board()).abs() <= MAX_LEAD
    {
        let persona = all[weaker + (line.plies().len() + seed as usize) % 2];
        let Action::Move(chosen) = bots.choose(persona, &line, None, seed).await?.action else {
            break;
        };
        line.push(chosen);
    }
    Ok(line)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let pool = Pool::new(PoolConfig { processes: NonZeroUsize::MIN, ..PoolConfig::default() });
    let bots = Bots::new(pool.clone(), Nets::in_folder(options.nets));
    let mut known: HashSet<_> =
        built_in::all().iter().map(|puzzle| puzzle.task.fen.clone()).collect();
    let (goal, mut kinds) = (known.len() + options.count, HashMap::<Kind, usize>::new());
    for seed in options.seed.. {
        let (game, miner, mut plies) =
            (play(&bots, seed).await?, Miner::new(pool.clone()), Miner::FIRST_PLY);
        while let Some(next) = game.plies().get(plies) {
            let mut line = game.clone();
            line.truncate(plies);
            let chances =
                bots.nets().predict(1100, &line).await?.chances.into_iter().take(TEMPTATIONS);
            let tempting = chances
                .filter(|&(legal, chance)| chance >= LEAST_CHANCE && legal != next.played)
                .map(|(legal, _)| legal);
            let made = kinds.values().sum::<usize>() + 20;
            let has_room = |puzzle: &Puzzle| {
                SHARES.iter().all(|&(kind, share)| {
                    kind != Kind::of(puzzle) || 100 * kinds.get(&kind).unwrap_or(&0) < share * made
                })
            };
            let found = miner
                .find(
                    &line,
                    &[next.played].into_iter().chain(tempting).collect::<Vec<_>>(),
                    has_room,
                )
                .await?;
            plies += found.as_ref().map_or(1, Miner::plies_used);
            let id = PuzzleId(Origin::Rookery, known.len() as u32);
            if let Some(puzzle) = found.filter(|puzzle| known.insert(puzzle.task.fen.clone())) {
                *kinds.entry(Kind::of(&puzzle)).or_default() += 1;
                println!("{}", rows::write(&Puzzle { id, ..puzzle }));
            }
        }
        if known.len() >= goal {
            eprintln!("The last game's seed was {seed}.");
            break;
        }
    }
    bots.shutdown().await;
    Ok(())
}
