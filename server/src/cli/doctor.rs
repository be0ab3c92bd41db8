//! `doctor`: whether a server started with the same flags would work. It changes nothing.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::process::ExitCode;
use std::time::Duration;

use app::organiser::Check;
use engine::{Pool, PoolConfig, Timeouts};
use serde::Serialize;

use super::format::Format;
use super::serve::{self, ServeArgs};
use super::{Fatal, exit_code, front_end};
use crate::data::DataFolder;
use crate::health::{self, Finding, check};
use crate::network;

/// Stockfish needs milliseconds for the trial.
const TRIAL_TIMEOUT: Duration = Duration::from_secs(5);
const HEALTH_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug, clap::Args)]
pub struct DoctorArgs {
    #[command(flatten)]
    format: Format,
    #[command(flatten, next_help_heading = "The server's options")]
    serve: ServeArgs,
}

#[derive(Serialize)]
struct Report {
    ok: bool,
    checks: Vec<Check>,
}

impl DoctorArgs {
    pub fn run(self, data: &DataFolder) -> Result<ExitCode, Fatal> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let mut checks = vec![check("Browser app", front_end::describe())];
        checks.extend(runtime.block_on(engines(self.serve.engines())));
        checks.extend(health::files(data));
        checks.push(check("Address", runtime.block_on(address(self.serve.address(data), data))));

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
    let checks = health::engines(&pool).await;
    pool.shutdown().await;
    checks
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
