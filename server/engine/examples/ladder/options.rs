//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;
use rookery_engine::{Pool, PoolConfig, Timeouts};

/// Measures Rookery's levels against each other.
#[derive(Parser, Clone)]
pub struct Options {
    /// What to run, such as `2v1,1vskill0,1vrandom,mates3`; everything by default
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Measures Crazyhouse in place of chess
    #[arg(long)]
    pub drops: bool,
    /// Measures the personas, with the nets and games of this folder of outside data
    #[arg(long, value_name = "DIR")]
    pub personas: Option<PathBuf>,
    /// Takes the personas' positions from the games that they were tuned on
    #[arg(long)]
    pub tuning: bool,
    /// Games in each match, starts for each mate and positions for each persona, in place of the published numbers
    #[arg(long)]
    games: Option<NonZeroUsize>,
    /// Games played at once
    #[arg(long, default_value = "1")]
    pub threads: NonZeroUsize,
    /// Gives other openings, starts and faults
    #[arg(long, default_value = "0")]
    seed: u32,
    /// The Stockfish to use
    #[arg(long)]
    engine: Option<PathBuf>,
    /// Another version of Stockfish, on which levels 6 to 8 also play themselves: `6v6` and so on
    #[arg(long)]
    pub other_engine: Option<PathBuf>,
}

impl Options {
    pub fn wants(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|wanted| wanted == name)
    }

    pub fn check_names(&self, names: &[String]) -> Result<(), String> {
        let unknown = self.only.iter().find(|name| !names.contains(name));
        unknown.map_or(Ok(()), |name| Err(format!("{name} is not one of {}", names.join(", "))))
    }

    pub fn games_or(&self, published: usize) -> usize {
        self.games.map_or(published, NonZeroUsize::get)
    }

    pub fn seed_of(&self, index: usize) -> u64 {
        u64::from(self.seed) << 32 | index as u64
    }

    /// The same options, with the other engine in place of the first.
    pub fn on_other_engine(&self) -> Self {
        Self { engine: self.other_engine.clone(), ..self.clone() }
    }

    /// A process of its own, so that no contender sees another's hash table. It may take as long
    /// as it likes, so that a busy machine cannot shorten a search.
    pub fn pool(&self) -> Pool {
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
