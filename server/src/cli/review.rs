//! `review`.

use std::process::ExitCode;

use super::Fatal;

#[derive(Debug, clap::Args)]
pub struct ReviewArgs {}

impl ReviewArgs {
    pub fn run(self) -> Result<ExitCode, Fatal> {
        Err("not built".into())
    }
}
