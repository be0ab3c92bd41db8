//! `organiser-link`. It works whether or not a server is running.

use std::process::ExitCode;

use app::organiser::LINK_MINUTES;
use serde_json::json;

use super::Fatal;
use super::format::Format;
use crate::data::{CLUB, DataFolder};
use crate::database::Database;
use crate::people::organisers;

#[derive(Debug, clap::Args)]
pub struct LinkArgs {
    #[command(flatten)]
    format: Format,
}

impl LinkArgs {
    pub fn run(self, data: &DataFolder) -> Result<ExitCode, Fatal> {
        // Opening would make a new file in place of a lost one.
        data.snapshot(CLUB)?;
        let (database, runtime) = (
            Database::open(&data.database())?,
            tokio::runtime::Builder::new_current_thread().build()?,
        );
        let path = runtime.block_on(database.write(organisers::make_link))?;
        self.format.print(&json!({"path": path}), |out, _| {
            writeln!(out, "Within {LINK_MINUTES} minutes, open the club's address followed by this. It works once.\n{path}")?;
            writeln!(out, "At the usual address, that is http://127.0.0.1:8064{path}")
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
