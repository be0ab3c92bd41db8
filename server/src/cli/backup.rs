//! `backup` and `restore`.

use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};

use indicatif::DecimalBytes;

use super::format::Format;
use super::serve::stop_signal;
use super::{CANNOT_RUN, Fatal};
use crate::data::{Backup, DataFolder};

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
            Self::Backup { path, format } => format.print(&back_up(data, &path)?, |out, backup| {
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

/// Ctrl-C or SIGTERM stops it, and leaves nothing behind.
fn back_up(data: &DataFolder, target: &Path) -> Result<Backup, Fatal> {
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let stopped = runtime.block_on(async { stop_signal() })?;
    Ok(data.back_up(target, |scratch| {
        let scratch = scratch.to_owned();
        runtime.spawn(async move {
            stopped.await;
            std::fs::remove_dir_all(scratch).ok();
            eprintln!("rookery: the backup was interrupted, and nothing was written");
            process::exit(CANNOT_RUN.into());
        });
    })?)
}
