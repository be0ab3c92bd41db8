//! The conversation with one engine process. After any [`Fault`] it is fit only to be closed.

use std::path::Path;
use std::pin::pin;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::time::{Instant, sleep_until, timeout};

use super::Timeouts;
use crate::job::Program;
use crate::uci::{self, Findings, Message};
use crate::{Analysis, Fault, Job, Series};

/// The longest possible variation takes about 1,500 bytes.
const MAX_LINE_BYTES: usize = 64 * 1024;
/// How far past a deadline the engine's own timer is trusted.
const DEADLINE_SLACK: Duration = Duration::from_millis(200);

/// How a search ended.
pub enum Ended {
    Answered(Analysis),
    CalledOff { nodes: u64 },
}

pub struct Process {
    pub program: Program,
    /// Its file's name, until it gives its own.
    name: Arc<str>,
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// The part of a line read so far, kept here so that a read can be abandoned and resumed.
    partial: Vec<u8>,
    /// The `setoption` commands in force.
    options: Vec<String>,
    /// The options that jobs set and that it has not said it has.
    unheard_of: Vec<&'static str>,
    /// What its hash table was filled by.
    pub series: Option<Series>,
    timeouts: Timeouts,
}

impl Process {
    pub fn spawn(program: Program, file: &Path, timeouts: Timeouts) -> Result<Self, Fault> {
        let mut child = Command::new(file)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .kill_on_drop(true)
            .spawn()
            .map_err(Fault::Start)?;
        let input = child.stdin.take().expect("stdin is piped");
        let output = BufReader::new(child.stdout.take().expect("stdout is piped"));
        let name = file.file_name().unwrap_or_default().to_string_lossy().into();
        let (partial, options) = (Vec::new(), Vec::new());
        let (unheard_of, series) = (program.options().to_vec(), None);
        Ok(Self {
            program,
            name,
            child,
            input,
            output,
            partial,
            options,
            unheard_of,
            series,
            timeouts,
        })
    }

    /// Waits until a new process is ready for work.
    pub async fn greet(&mut self) -> Result<(), Fault> {
        let limit = self.timeouts.start;
        let never_ready =
            |fault| if let Fault::Hung = fault { Fault::NeverReady(limit) } else { fault };
        self.ask("uci", Message::UciOk, limit).await.map_err(never_ready)?;
        if let Some(&option) = self.unheard_of.first() {
            return Err(Fault::LacksOption { name: Arc::clone(&self.name), option });
        }
        self.ask("isready", Message::ReadyOk, limit).await.map_err(never_ready)
    }

    pub fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// Kills the process, which has nothing to save, and waits until it is gone.
    pub async fn close(mut self) {
        if let Err(error) = self.child.kill().await {
            tracing::warn!("Could not end a Stockfish process: {error}");
        }
    }

    /// Runs a job to its end, or stops it if `called_off` completes first. `on_news` is called
    /// whenever the engine has said more.
    pub async fn search(
        &mut self,
        job: &Job,
        called_off: impl Future<Output = ()>,
        on_news: impl Fn(&Findings),
    ) -> Result<Ended, Fault> {
        self.configure(job).await?;
        let now = Instant::now();
        let time = job.limits.deadline.map(|deadline| deadline.duration_since(now));
        self.send(&uci::position(&job.line)).await?;
        self.send(&uci::go(job.limits, time)).await?;

        let Timeouts { reply, search, .. } = self.timeouts;
        let overdue = now + time.map_or(search, |time| search.min(time + DEADLINE_SLACK));
        let mut called_off = pin!(called_off);
        let mut findings = Findings::new(Arc::clone(&self.name));
        let mut is_wanted = true;
        let mut watch = Watch::Listening(now + reply / 2);
        loop {
            let is_stopping = matches!(watch, Watch::Stopping(_));
            tokio::select! {
                message = self.receive() => {
                    match message? {
                        Message::BestMove(_) if !is_wanted => {
                            return Ok(Ended::CalledOff { nodes: findings.nodes() });
                        }
                        Message::BestMove(best) => {
                            let analysis = findings.conclude(best, job.line.position())?;
                            return Ok(Ended::Answered(Analysis { was_stopped: is_stopping, ..analysis }));
                        }
                        Message::Info(info) => {
                            findings.record(info);
                            on_news(&findings);
                        }
                        Message::Name(_) | Message::Option(_) | Message::UciOk | Message::ReadyOk => {}
                    }
                    if !is_stopping {
                        watch = Watch::Listening(Instant::now() + reply / 2);
                    }
                }
                () = &mut called_off, if !is_stopping => {
                    is_wanted = false;
                    watch = self.stop().await?;
                }
                () = sleep_until(overdue), if !is_stopping => watch = self.stop().await?,
                () = sleep_until(watch.until()) => {
                    let Watch::Listening(_) = watch else { return Err(Fault::Hung) };
                    self.send("isready").await?;
                    watch = Watch::Asked(Instant::now() + reply);
                }
            }
        }
    }

    async fn stop(&mut self) -> Result<Watch, Fault> {
        self.send("stop").await?;
        Ok(Watch::Stopping(Instant::now() + self.timeouts.reply))
    }

    /// Sends the options that differ from the last job's, and clears the hash of another series.
    async fn configure(&mut self, job: &Job) -> Result<(), Fault> {
        let wanted = uci::options(job);
        let must_forget = self.series.replace(job.series).is_some_and(|last| last != job.series);
        if self.options == wanted && !must_forget {
            return Ok(());
        }
        for option in &wanted {
            if !self.options.contains(option) {
                self.send(option).await?;
            }
        }
        self.options = wanted;
        if must_forget {
            self.send("ucinewgame").await?;
        }
        self.ask("isready", Message::ReadyOk, self.timeouts.reply).await
    }

    async fn ask(&mut self, command: &str, answer: Message, limit: Duration) -> Result<(), Fault> {
        self.send(command).await?;
        let answered = async {
            loop {
                match self.receive().await? {
                    Message::Name(name) if !name.is_empty() => self.name = name.into(),
                    Message::Option(name) => self.unheard_of.retain(|&option| option != name),
                    message if message == answer => return Ok(()),
                    _ => {}
                }
            }
        };
        timeout(limit, answered).await.or(Err(Fault::Hung))?
    }

    async fn send(&mut self, command: &str) -> Result<(), Fault> {
        let line = format!("{command}\n");
        // An engine that has stopped reading blocks the write once the pipe is full.
        let written = timeout(self.timeouts.reply, self.input.write_all(line.as_bytes())).await;
        written.or(Err(Fault::Hung))?.or(Err(Fault::Exited))
    }

    /// The next line that means something. Cancel safe.
    async fn receive(&mut self) -> Result<Message, Fault> {
        loop {
            let room = MAX_LINE_BYTES - self.partial.len();
            let mut limited = (&mut self.output).take(room as u64);
            limited.read_until(b'\n', &mut self.partial).await.or(Err(Fault::Exited))?;
            if !self.partial.ends_with(b"\n") {
                let is_endless = self.partial.len() == MAX_LINE_BYTES;
                return Err(if is_endless { Fault::Rubbish } else { Fault::Exited });
            }
            let message = Message::parse(&String::from_utf8_lossy(&self.partial));
            self.partial.clear();
            if let Some(message) = message {
                return Ok(message);
            }
        }
    }
}

/// What a search is waiting to hear, and until when. A deep search can be silent for long, so
/// silence only prompts an `isready`, which a live engine answers even while it searches.
#[derive(Clone, Copy)]
enum Watch {
    Listening(Instant),
    Asked(Instant),
    /// Only `bestmove` will do.
    Stopping(Instant),
}

impl Watch {
    const fn until(self) -> Instant {
        let (Self::Listening(until) | Self::Asked(until) | Self::Stopping(until)) = self;
        until
    }
}
