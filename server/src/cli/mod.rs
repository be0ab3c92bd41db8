//! The command line: with no command Rookery serves, and the commands work on its data.

mod add;
mod addresses;
mod backup;
mod doctor;
mod encoding;
mod engines;
mod format;
mod front_end;
mod launch;
mod library;
mod organiser;
mod predict;
mod progress;
mod review;
mod serve;
mod tournament;
mod user;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, ValueHint};
use clap_complete::Shell;

use crate::data::DataFolder;
use crate::health::without_stockfish;

/// Whatever stops a command. It is printed as it is, so it must say what to do.
type Fatal = Box<dyn std::error::Error>;

/// The exit status of a command that could not do its work; 1 means faults in what it was given.
const CANNOT_RUN: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  rookery                      Play on this machine, at http://127.0.0.1:8064
  rookery --open               The same, and open the browser, as organiser the first time
  rookery --lan                Let phones and laptops on your network in too
  rookery import games.pgn     Add games to the library
  rookery backup ~/backups/    Write everything to one dated archive
  rookery doctor               Find out why something does not work

The exit status is 0 for success, 1 for faults in the games or a problem that
`doctor` found, and 2 if the command could not run.";

/// A chess club in one binary. With no command, it serves the club to browsers.
#[derive(Debug, Parser)]
#[command(name = "rookery", version, after_help = EXAMPLES)]
struct Cli {
    /// The folder that games are kept in [default: the platform's data folder]
    #[arg(long, global = true, env = "ROOKERY_DATA", value_name = "DIR", value_hint = ValueHint::DirPath)]
    data: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten, next_help_heading = "Serving")]
    serve: serve::ServeArgs,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Library(library::Command),
    /// Review the games of a PGN file with Stockfish, and print them annotated
    Review(review::ReviewArgs),
    /// Add data made by others, from its makers or from a file
    Add(add::AddArgs),
    /// Say what people of a rating would play in a position
    Predict(predict::PredictArgs),
    /// Pair or rank a tournament from its TRF file
    Tournament(tournament::TournamentArgs),
    /// List, invite, reset and remove the club's users
    User(user::UserArgs),
    /// Make a link that turns one browser into an organiser of the club
    OrganiserLink(organiser::LinkArgs),
    #[command(flatten)]
    Backup(backup::Command),
    /// Check the engine, the data folder and the address
    Doctor(doctor::DoctorArgs),
    /// Print a script that completes these commands in a shell
    Completions { shell: Shell },
}

/// Every command and flag.
pub fn command() -> clap::Command {
    Cli::command()
}

pub fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|cause| cause.exit());
    tracing_subscriber::fmt().with_writer(io::stderr).with_target(false).init();
    refuse_idle_flags(&matches).and_then(|()| run(cli)).unwrap_or_else(|cause| {
        // `rookery export | head` is no fault.
        if cause
            .downcast_ref::<io::Error>()
            .is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        eprintln!("rookery: {cause}");
        launch::keep_window_open();
        ExitCode::from(CANNOT_RUN)
    })
}

fn run(Cli { serve, data, command }: Cli) -> Result<ExitCode, Fatal> {
    let locate = || DataFolder::locate(data.clone());
    // Held until the command has ended.
    let mut locks = Vec::new();
    let is_serving = command.is_none();
    let may_create = match &command {
        Some(Command::Library(command)) => command.adds_data(),
        Some(Command::User(user)) => user.adds_data(),
        _ => true,
    };
    let mut open = || {
        let data = locate()?;
        // A command that is not given the server's `--data` would otherwise seem to work.
        if !may_create {
            data.require_data()?;
        }
        if !is_serving && data.is_new() {
            let folder = data.path().display();
            eprintln!(
                "Starting a new club in {folder}. If yours is elsewhere, name it with --data."
            );
        }
        locks.push(data.open()?);
        Ok(data)
    };
    match command {
        Some(Command::Library(command)) => command.run(open),
        Some(Command::Review(review)) => review.run(),
        Some(Command::Add(add)) => add.run(&open()?),
        Some(Command::Predict(predict)) => predict.run(&locate()?),
        Some(Command::Tournament(tournament)) => tournament.run(),
        Some(Command::User(user)) => user.run(&open()?),
        Some(Command::OrganiserLink(link)) => link.run(&open()?),
        Some(Command::Backup(command)) => command.run(&locate()?),
        Some(Command::Doctor(doctor)) => doctor.run(&locate()?),
        Some(Command::Completions { shell }) => {
            // Given standard output itself, it would panic on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "rookery", &mut script);
            io::stdout().write_all(&script)?;
            Ok(ExitCode::SUCCESS)
        }
        None => serve::run(serve, &open()?).map(|()| ExitCode::SUCCESS),
    }
}

fn exit_code(is_faultless: bool) -> ExitCode {
    if is_faultless { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// `rookery --engine PATH review FILE` would otherwise use another engine without a word.
fn refuse_idle_flags(matches: &ArgMatches) -> Result<(), Fatal> {
    let Some(command) = matches.subcommand_name() else { return Ok(()) };
    let cli = Cli::command();
    let is_typed = |flag: &&clap::Arg| {
        matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
    };
    let idle = cli.get_arguments().filter(|flag| !flag.is_global_set()).find(is_typed);
    idle.and_then(clap::Arg::get_long).map_or(Ok(()), |flag| {
        let advice = format!("its own options come after it: see `rookery {command} --help`");
        Err(format!("--{flag} before `{command}` would do nothing; {advice}").into())
    })
}
