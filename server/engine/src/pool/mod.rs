//! Long-lived Stockfish processes, shared by everything that needs one.

mod capacity;
mod process;
mod request;
mod scheduler;
mod worker;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rules::Variant;
use tokio::sync::{mpsc, watch};

pub use self::capacity::processes_that_fit;
use self::request::Request;
use self::scheduler::{Command, Scheduler};
use crate::job::Program;
use crate::{Analysis, EngineError, Job, NotFound};

/// How long the pool waits for things.
#[derive(Debug, Clone, Copy)]
pub struct Timeouts {
    /// For a new process to become ready. A slow machine needs long to load the network.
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
            start: Duration::from_secs(60),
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
    /// The engine for Crazyhouse, which is looked for in the same way.
    pub fairy: PathBuf,
    /// The most processes alive at once. Each searches on one thread.
    pub processes: NonZeroUsize,
    pub timeouts: Timeouts,
    /// How long live analysis keeps an engine that others are waiting for. Any job that has waited
    /// for five turns goes ahead of all but game moves, so that none waits for ever.
    pub turn: Duration,
}

impl PoolConfig {
    fn locate(&self, program: Program) -> Result<PathBuf, EngineError> {
        match program {
            Program::Stockfish => Ok(crate::locate(self.engine.as_deref())?),
            Program::Fairy => crate::locate(Some(&self.fairy)).or(Err(EngineError::FairyMissing)),
        }
    }
}

impl Default for PoolConfig {
    fn default() -> Self {
        Self {
            engine: None,
            fairy: "fairy-stockfish".into(),
            processes: processes_that_fit(),
            timeouts: Timeouts::default(),
            turn: Duration::from_secs(1),
        }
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

    /// The program that would analyse a variant: Fairy-Stockfish for one with drops.
    pub fn engine_for(&self, variant: Variant) -> Result<PathBuf, EngineError> {
        self.config.locate(Program::of(variant))
    }

    /// How many jobs can run at once.
    pub fn processes(&self) -> NonZeroUsize {
        self.config.processes
    }

    /// Runs a job. It starts again if it has to yield, or if its process fails, which it may do
    /// twice. Dropping the future stops the search and keeps the process.
    pub async fn search(&self, job: Job) -> Result<Analysis, EngineError> {
        self.submit(job, None).await
    }

    /// Like [`Self::search`], and meanwhile puts each depth in `progress` as it is completed. The
    /// depths only rise, so after a search has yielded they can be beyond that of its answer.
    pub async fn stream(
        &self,
        job: Job,
        progress: watch::Sender<Option<Analysis>>,
    ) -> Result<Analysis, EngineError> {
        self.submit(job, Some(progress)).await
    }

    async fn submit(
        &self,
        job: Job,
        progress: Option<watch::Sender<Option<Analysis>>>,
    ) -> Result<Analysis, EngineError> {
        job.check_fit()?;
        let (request, answer) = Request::new(job, progress);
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
