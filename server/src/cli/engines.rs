//! The flags of every command that runs Stockfish.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use engine::{PoolConfig, processes_that_fit};

#[derive(Debug, clap::Args)]
pub struct EngineArgs {
    /// The Stockfish program [default: found on PATH or in the usual places]
    #[arg(long, env = "ROOKERY_ENGINE", value_name = "PATH")]
    engine: Option<PathBuf>,
    /// How many engines may run at once [default: one a core, in up to half of the memory]
    #[arg(long, env = "ROOKERY_ENGINE_PROCESSES", value_name = "COUNT")]
    engine_processes: Option<NonZeroUsize>,
}

impl EngineArgs {
    pub fn config(&self) -> PoolConfig {
        let processes = self.engine_processes.unwrap_or_else(processes_that_fit);
        PoolConfig { engine: self.engine.clone(), processes, ..PoolConfig::default() }
    }
}
