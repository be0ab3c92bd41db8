//! The scripted engine's folder, and what it shows of the engines that were started.

use std::fs;
use std::num::NonZeroUsize;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use rookery_engine::{Pool, PoolConfig, Timeouts};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader, Lines};

use crate::common::{PATIENT, stockfish};

/// A folder in which the scripted engine follows a plan.
pub struct Stage(TempDir);

impl Stage {
    pub fn new(plan: &[&str]) -> Self {
        let stage = Self(tempfile::tempdir().unwrap());
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/common/scripted-engine.sh");
        symlink(script, stage.file("engine")).unwrap();
        symlink(stockfish(), stage.file("stockfish")).unwrap();
        fs::write(stage.file("plan"), plan.join("\n")).unwrap();
        assert!(Command::new("mkfifo").arg(stage.file("spy")).status().unwrap().success());
        stage
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn pool(&self, processes: usize, timeouts: Timeouts) -> Pool {
        Pool::new(self.config(processes, timeouts))
    }

    /// Turns never end.
    pub fn config(&self, processes: usize, timeouts: Timeouts) -> PoolConfig {
        let processes = NonZeroUsize::new(processes).unwrap();
        let engine = Some(self.file("engine"));
        PoolConfig { engine, processes, timeouts, turn: PATIENT.idle, ..PoolConfig::default() }
    }

    /// One process, with turns short enough to wait for.
    pub fn crowded_pool(&self) -> Pool {
        Pool::new(PoolConfig { turn: Duration::from_millis(30), ..self.config(1, PATIENT) })
    }

    pub fn launches(&self) -> Vec<String> {
        fs::read_to_string(self.file("pids")).unwrap_or_default().lines().map(Into::into).collect()
    }

    /// Counts the processes that still exist, zombies included.
    pub fn survivors(&self) -> usize {
        let exists = |pid: &&String| {
            let probe = Command::new("sh").args(["-c", "kill -0 $0", pid]).output();
            probe.unwrap().status.success()
        };
        self.launches().iter().filter(exists).count()
    }

    /// Waits for an engine that acts as `spy` to start.
    pub async fn spy(&self) -> Spy {
        Spy(BufReader::new(tokio::fs::File::open(self.file("spy")).await.unwrap()).lines())
    }
}

/// The commands that an engine is sent, as it gets them.
pub struct Spy(Lines<BufReader<tokio::fs::File>>);

impl Spy {
    /// The commands up to and including the next `go`, or until the engine has ended.
    pub async fn until_go(&mut self) -> Vec<String> {
        let mut commands: Vec<String> = Vec::new();
        while !commands.last().is_some_and(|last| last.starts_with("go"))
            && let Some(command) = self.0.next_line().await.unwrap()
        {
            commands.extend((command != "isready").then_some(command));
        }
        commands
    }

    pub async fn next_go(&mut self) -> String {
        self.until_go().await.pop().unwrap()
    }
}
