//! The command line: with no command Rookery serves, and the commands work on the library.

mod addresses;
mod library;
mod progress;
mod review;
mod serve;
mod user;

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use crate::data::DataFolder;

/// Whatever stops a command. It is printed as it is, so it must say what to do.
type Fatal = Box<dyn std::error::Error>;

/// The exit status of a command that could not do its work; 1 means faults in the games.
const CANNOT_RUN: u8 = 2;

/// A chess club in one binary. With no command, it serves the club to browsers.
#[derive(Debug, Parser)]
#[command(name = "rookery", version)]
struct Cli {
    #[command(flatten)]
    serve: serve::ServeArgs,
    /// The folder that games are kept in [default: the platform's data folder]
    #[arg(long, global = true, env = "ROOKERY_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Library(library::Command),
    /// Review the games of a PGN file with Stockfish, and print them annotated
    Review(review::ReviewArgs),
    /// List, invite, reset and remove the club's users
    User(user::UserArgs),
}

pub fn main() -> ExitCode {
    let Cli { serve, data, command } = Cli::parse();
    tracing_subscriber::fmt().with_writer(io::stderr).with_target(false).init();
    let data = || DataFolder::open(data);
    let outcome = match command {
        Some(Command::Library(command)) => command.run(data),
        Some(Command::Review(review)) => review.run(),
        Some(Command::User(user)) => data().map_err(Fatal::from).and_then(|data| user.run(&data)),
        None => data()
            .map_err(Fatal::from)
            .and_then(|data| serve::run(serve, &data))
            .map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|cause| {
        // `rookery export | head` is no fault.
        if cause
            .downcast_ref::<io::Error>()
            .is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        eprintln!("rookery: {cause}");
        ExitCode::from(CANNOT_RUN)
    })
}
