//! `user`.

use std::process::ExitCode;

use super::Fatal;
use crate::data::DataFolder;

#[derive(Debug, clap::Args)]
pub struct UserArgs {}

impl UserArgs {
    pub fn run(self, _data: &DataFolder) -> Result<ExitCode, Fatal> {
        Err("not built".into())
    }
}
