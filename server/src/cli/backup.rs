//! `backup` and `restore`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use indicatif::DecimalBytes;

use super::Fatal;
use super::library::Format;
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
        let (format, json, words) = match self {
            Self::Backup { path, format } => {
                let backup = data.back_up(&path)?;
                let (path, size) = (backup.path.display(), DecimalBytes(backup.bytes));
                let words = format!("Backed up {folder} to {path} ({size}).");
                (format, serde_json::to_string(&backup), words)
            }
            Self::Restore { path, format } => {
                let restored = data.restore(&path)?;
                let mut words = format!("Restored {} into {folder}.", path.display());
                if let Some(old) = &restored.set_aside {
                    words += &format!("\nWhat was there is now in {}.", old.display());
                }
                (format, serde_json::to_string(&restored), words)
            }
        };
        writeln!(io::stdout(), "{}", if format.json { json? } else { words })?;
        Ok(ExitCode::SUCCESS)
    }
}
