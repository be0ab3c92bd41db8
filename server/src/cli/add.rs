//! `add`. It works whether or not a server is running.

use std::process::ExitCode;

use app::add_ons::{AddOn, BadLine};
use indicatif::HumanCount;

use super::format::Format;
use super::{Fatal, progress};
use crate::add_ons::{self, Progress, Source};
use crate::data::DataFolder;

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Which {
    /// The nets of the opponents that play like people (12 MB)
    Maia,
    /// lichess's millions of puzzles (about 300 MB)
    Puzzles,
}

#[derive(Debug, clap::Args)]
pub struct AddArgs {
    add_on: Which,
    /// A file, folder or address to take it from [default: its makers]
    #[arg(long, value_name = "PATH_OR_URL")]
    from: Option<String>,
    #[command(flatten)]
    format: Format,
}

impl AddArgs {
    pub fn run(self, data: &DataFolder) -> Result<ExitCode, Fatal> {
        let (add_on, things) = match self.add_on {
            Which::Maia => (AddOn::Maia, "nets"),
            Which::Puzzles => (AddOn::Puzzles, "puzzles"),
        };
        let (from, read) = (self.from.as_deref().map(Source::parse), Progress::default());
        let added = progress::shown_while(
            || add_ons::add(add_on, data, from, &read),
            |bar| {
                bar.set_length(1000);
                bar.set_position(read.thousandths().unwrap_or(0).into());
            },
        )?;
        self.format.print(&added, |out, added| {
            for BadLine { line, cause } in &added.bad_lines {
                writeln!(out, "Line {line} was left out: {cause}.")?;
            }
            if added.bad > 0 {
                writeln!(out, "Rows left out: {}.", HumanCount(added.bad))?;
            }
            writeln!(out, "New {things}: {}.", HumanCount(added.added.into()))
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
