//! `doctor`: whether a server started with the same flags would work. It changes nothing.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use engine::{Job, Limits, Pool, PoolConfig, Priority, Timeouts};
use indicatif::DecimalBytes;
use rules::{Line, Variant};
use serde::Serialize;
use sqlite::OpenError;

use super::format::Format;
use super::serve::{self, ServeArgs};
use super::{Fatal, exit_code, front_end, without_stockfish};
use crate::data::{DATABASES, DataFolder, DatabaseFile};
use crate::network;

const TRIAL_NODES: u64 = 1000;
/// Stockfish needs milliseconds for the trial.
const TRIAL_TIMEOUT: Duration = Duration::from_secs(5);
const HEALTH_TIMEOUT: Duration = Duration::from_secs(5);
/// SQLite's logs alone can take most of this.
const MIN_FREE_BYTES: u64 = 100_000_000;

#[derive(Debug, clap::Args)]
pub struct DoctorArgs {
    #[command(flatten)]
    format: Format,
    #[command(flatten, next_help_heading = "The server's options")]
    serve: ServeArgs,
}

/// What was found, or else the problem and what to do about it.
type Finding = Result<String, String>;

#[derive(Serialize)]
struct Report {
    ok: bool,
    checks: Vec<Check>,
}

#[derive(Serialize)]
struct Check {
    name: &'static str,
    ok: bool,
    message: String,
}

impl Check {
    fn new(name: &'static str, finding: Finding) -> Self {
        Self { name, ok: finding.is_ok(), message: finding.unwrap_or_else(|problem| problem) }
    }
}

impl DoctorArgs {
    pub fn run(self, data: &DataFolder) -> Result<ExitCode, Fatal> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let mut checks = vec![Check::new("Browser app", front_end::describe())];
        checks.extend(runtime.block_on(engines(self.serve.engines())));
        checks.push(Check::new("Data folder", folder(data)));
        checks.extend(DATABASES.map(|one| {
            Check::new(one.file, database(data, one).map_err(|cause| cause.to_string()))
        }));
        checks.push(Check::new("Address", runtime.block_on(address(self.serve.address(), data))));

        let report = Report { ok: checks.iter().all(|check| check.ok), checks };
        self.format.print(&report, print_report)?;
        Ok(exit_code(report.ok))
    }
}

fn print_report(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    for Check { name, ok, message } in &report.checks {
        writeln!(out, "{:<9}{name:<17}{message}", if *ok { "ok" } else { "PROBLEM" })?;
    }
    match report.checks.iter().filter(|check| !check.ok).count() {
        0 => writeln!(out, "\nAll is well."),
        problems => writeln!(out, "\nProblems: {problems}."),
    }
}

async fn engines(config: PoolConfig) -> [Check; 2] {
    let timeouts = Timeouts { search: TRIAL_TIMEOUT, ..config.timeouts };
    let pool = Pool::new(PoolConfig { timeouts, ..config });
    let fairy = match pool.engine_for(Variant::Crazyhouse) {
        Ok(path) => format!("at {}", path.display()),
        Err(_) => "not installed; only the analysis and review of Crazyhouse need it".to_owned(),
    };
    let stockfish = stockfish(&pool).await;
    pool.shutdown().await;
    [Check::new("Stockfish", stockfish), Check::new("Fairy-Stockfish", Ok(fairy))]
}

async fn stockfish(pool: &Pool) -> Finding {
    let path = pool.engine().map_err(without_stockfish)?;
    let job = Job::new(Line::default(), Priority::GameMove, Limits::nodes(TRIAL_NODES));
    match pool.search(job).await {
        Ok(answer) if answer.was_stopped => Err(format!(
            "{} at {} ignores `go nodes`, which every level and review rests on. Name another with --engine",
            answer.engine,
            path.display()
        )),
        Ok(answer) => Ok(format!(
            "{} at {} plays, {} at once",
            answer.engine,
            path.display(),
            pool.processes()
        )),
        Err(cause) => Err(format!("{}: {cause}. Name another with --engine", path.display())),
    }
}

fn folder(data: &DataFolder) -> Finding {
    data.check_whole().map_err(|cause| cause.to_string())?;
    let path = data.path();
    let nearest = path.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
    let name = path.display();
    tempfile::tempfile_in(nearest)
        .map_err(|cause| format!("cannot write to {name}: {cause}; choose another with --data"))?;
    let state = if path.exists() { "is writable" } else { "will be created" };
    match fs4::available_space(nearest).ok().map(DecimalBytes) {
        Some(free) if free.0 < MIN_FREE_BYTES => {
            Err(format!("{name} has only {free} free: make room, or moves will be refused"))
        }
        Some(free) => Ok(format!("{name} {state}, with {free} free")),
        None => Ok(format!("{name} {state}")),
    }
}

fn database(data: &DataFolder, database: DatabaseFile) -> Result<String, OpenError> {
    let Some(snapshot) = data.snapshot(database)? else { return Ok("not made yet".to_owned()) };
    let format = snapshot.format(database.migrations)?;
    snapshot.check_fully()?;
    let size = DecimalBytes(data.size(database).unwrap_or(0));
    let due = if format < database.migrations.len() { "; the next start upgrades it" } else { "" };
    Ok(format!("intact, {size}, format {format}{due}"))
}

async fn address(address: SocketAddr, data: &DataFolder) -> Finding {
    let mut local = address;
    if address.ip().is_unspecified() {
        local.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let state = if !data.is_served() {
        serve::bind(address).await.map_err(|cause| cause.to_string())?;
        "is free"
    } else if is_healthy(local).unwrap_or(false) {
        "answers"
    } else {
        return Err(format!(
            "a server is using the data folder, but does not answer at {local}; give its address \
             with --listen"
        ));
    };
    let others = match network::origins(address) {
        _ if address.ip().is_loopback() => "other devices need --lan".to_owned(),
        urls if urls.is_empty() => "this machine is on no network".to_owned(),
        urls => format!("other devices open {}", urls.join(" or ")),
    };
    Ok(format!("http://{local} {state}; {others}"))
}

fn is_healthy(address: SocketAddr) -> io::Result<bool> {
    const HEALTHY: &[u8] = b"HTTP/1.1 200";
    let mut stream = TcpStream::connect_timeout(&address, HEALTH_TIMEOUT)?;
    stream.set_read_timeout(Some(HEALTH_TIMEOUT))?;
    write!(stream, "GET /healthz HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n")?;
    let mut status = [0; HEALTHY.len()];
    stream.read_exact(&mut status)?;
    Ok(status == HEALTHY)
}
