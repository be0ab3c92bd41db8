//! `backup` and `restore`.

use std::path::PathBuf;
use std::process::ExitCode;

use indicatif::DecimalBytes;

use super::Fatal;
use super::format::Format;
use crate::data::DataFolder;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Write all the club's data to one archive, even while it is served
    Backup {
        /// A new .zip file, or a folder to have one named by the date
        path: PathBuf,
        #[command(flatten)]
        format: Format,
    },
    /// Check a backup and put it in place; the present data is set aside
    Restore {
        /// An archive that `rookery backup` wrote
        path: PathBuf,
        #[command(flatten)]
        format: Format,
    },
}

impl Command {
    pub fn run(self, data: &DataFolder) -> Result<ExitCode, Fatal> {
        let folder = data.path().display();
        match self {
            Self::Backup { path, format } => format.print(&data.back_up(&path)?, |out, backup| {
                let (path, size) = (backup.path.display(), DecimalBytes(backup.bytes));
                writeln!(out, "Backed up {folder} to {path} ({size}).")
            }),
            Self::Restore { path, format } => {
                format.print(&data.restore(&path)?, |out, restored| {
                    writeln!(out, "Restored {} into {folder}.", path.display())?;
                    let Some(old) = &restored.set_aside else { return Ok(()) };
                    writeln!(out, "What was there is now in {}.", old.display())
                })
            }
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
