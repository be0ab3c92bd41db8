//! Long-lived Stockfish processes, shared by everything that needs one.

mod process;
mod scheduler;
mod worker;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;

use self::scheduler::{Command, Request, Scheduler};
use crate::job::check_fit_for_stockfish;
use crate::{Analysis, EngineError, Job, NotFound};

/// How long the pool waits for things.
#[derive(Debug, Clone, Copy)]
pub struct Timeouts {
    /// For a new process to become ready.
    pub start: Duration,
    /// For an answer to `isready` or `stop`. A silent search is asked after half of this.
    pub reply: Duration,
    /// For a search to end by itself, before it is told to stop.
    pub search: Duration,
    /// For more work, before a process is closed.
    pub idle: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self {
            start: Duration::from_secs(10),
            reply: Duration::from_secs(2),
            search: Duration::from_secs(60),
            idle: Duration::from_secs(300),
        }
    }
}

#[derive(Debug, Clone)]
pub struct PoolConfig {
    /// The engine to run, or `None` for the installed Stockfish: see [`crate::locate`].
    pub engine: Option<PathBuf>,
    /// The most processes alive at once. Each searches on one thread.
    pub processes: NonZeroUsize,
    pub timeouts: Timeouts,
}

impl Default for PoolConfig {
    fn default() -> Self {
        Self { engine: None, processes: crate::cores(), timeouts: Timeouts::default() }
    }
}

/// A handle to the pool. Processes start on demand and end when idle, on [`Self::shutdown`], when
/// the last handle is dropped, or, should the server be killed, when they see their input close.
#[derive(Debug, Clone)]
pub struct Pool {
    config: Arc<PoolConfig>,
    commands: mpsc::UnboundedSender<Command>,
}

impl Pool {
    /// Starts no process. Must be called inside a tokio runtime.
    pub fn new(config: PoolConfig) -> Self {
        let config = Arc::new(config);
        let (commands, inbox) = mpsc::unbounded_channel();
        tokio::spawn(Scheduler::new(Arc::clone(&config)).run(inbox));
        Self { config, commands }
    }

    /// The program that a new process would run. It is looked up afresh each time, so an engine
    /// installed later is found.
    pub fn engine(&self) -> Result<PathBuf, NotFound> {
        crate::locate(self.config.engine.as_deref())
    }

    /// Runs a job. It starts again if it has to yield, or if its process fails, which it may do
    /// twice. Dropping the future stops the search and keeps the process.
    pub async fn search(&self, job: Job) -> Result<Analysis, EngineError> {
        check_fit_for_stockfish(&job.line)?;
        let (request, answer) = Request::new(job);
        self.commands.send(Command::Search(Box::new(request))).or(Err(EngineError::ShutDown))?;
        answer.await.unwrap_or(Err(EngineError::ShutDown))
    }

    /// Returns once every process has ended. Open and later jobs get [`EngineError::ShutDown`].
    pub async fn shutdown(&self) {
        if self.commands.send(Command::Shutdown).is_ok() {
            self.commands.closed().await;
        }
    }
}
