//! `check`, `import`, `export` and `search`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use rookery_library::commands::{self, Checked, Imported, Remark, Searched};
use rookery_library::{Library, Source};

use super::encoding::EncodingArg;
use super::format::Format;
use super::{Fatal, exit_code, progress};
use crate::data::{DataError, DataFolder};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Read a PGN file and report its games and faults, storing nothing
    Check {
        /// PGN, or .gz, .zst, .bz2 or .zip of it
        file: PathBuf,
        #[command(flatten)]
        text: EncodingArg,
        #[command(flatten)]
        format: Format,
    },
    /// Add the games of PGN files to the club's library
    Import {
        /// PGN, or .gz, .zst, .bz2 or .zip of it
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The collection to put them in [default: one named after each file]
        #[arg(long, value_name = "NAME")]
        collection: Option<String>,
        #[command(flatten)]
        text: EncodingArg,
        #[command(flatten)]
        format: Format,
    },
    /// Write every game of the library to standard output as PGN
    Export,
    /// List the moves that the library's games play in a position
    Search {
        /// The position
        #[arg(long, required = true, conflicts_with = "material")]
        fen: Option<String>,
        /// Count the games that have exactly these men at some point, such as "KRP v KR"
        #[arg(long)]
        material: Option<String>,
        #[command(flatten)]
        format: Format,
    },
    /// Build the library's search index again from its games
    Reindex,
}

impl Command {
    pub const fn adds_data(&self) -> bool {
        matches!(self, Self::Import { .. })
    }

    pub fn run(
        self,
        data: impl FnOnce() -> Result<DataFolder, DataError>,
    ) -> Result<ExitCode, Fatal> {
        let is_repair = matches!(self, Self::Reindex);
        let library = || {
            let data = data()?;
            if is_repair {
                data.replace_lost_reviews()?;
            }
            open(&data)
        };
        let mut faultless = true;
        match self {
            Self::Check { file, text, format } => {
                let source = Source::file(file).encoded(text.encoding);
                let checked = progress::shown(|progress| commands::check(source, progress))?;
                faultless = checked.errors.is_empty();
                format.print(&checked, print_checked)?;
            }
            Self::Import { files, collection, text, format } => {
                let library = library()?;
                let imported = progress::shown(|progress| {
                    commands::import(
                        &library,
                        &files,
                        collection.as_deref(),
                        text.encoding,
                        progress,
                    )
                })?;
                faultless = imported.errors.is_empty();
                format.print(&imported, print_imported)?;
                if let Some(cause) = imported.stopped {
                    let kept = HumanCount(imported.imported + imported.duplicates);
                    return Err(format!(
                        "the import stopped after {kept} games, which were kept: {cause}"
                    )
                    .into());
                }
            }
            Self::Export => export(&library()?)?,
            Self::Search { fen: Some(fen), format, .. } => {
                format.print(&commands::search(&library()?, &fen)?, print_searched)?
            }
            Self::Search { material, format, .. } => {
                let counted =
                    commands::search_material(&library()?, &material.unwrap_or_default())?;
                format.print(&counted, |out, counted| writeln!(out, "Games: {}", counted.games))?
            }
            Self::Reindex => library()?.rebuild_index()?,
        }
        Ok(exit_code(faultless))
    }
}

fn open(data: &DataFolder) -> Result<Library, Fatal> {
    let library = Library::open_as_it_is(data.path())?;
    if library.upgrade_progress()?.is_some() {
        let style = ProgressStyle::with_template("Upgrading the library {wide_bar} {percent}%")?;
        let bar = ProgressBar::new(100).with_style(style);
        library.upgrade(|percent| bar.set_position(percent.into()))?;
        bar.finish_and_clear();
    }
    Ok(library)
}

fn export(library: &Library) -> Result<(), Fatal> {
    let mut out = BufWriter::new(io::stdout().lock());
    match commands::export(library, &mut out) {
        // Unwrapped, so that a closed pipe is known for what it is.
        Err(rookery_library::Error::Export(cause)) => return Err(cause.into()),
        outcome => drop(outcome?),
    }
    Ok(out.flush()?)
}

fn print_remarks(out: &mut dyn Write, errors: &[Remark], warnings: &[Remark]) -> io::Result<()> {
    warnings.iter().try_for_each(|remark| writeln!(out, "note: {remark}"))?;
    errors.iter().try_for_each(|remark| writeln!(out, "error: {remark}"))
}

fn print_checked(out: &mut dyn Write, checked: &Checked) -> io::Result<()> {
    print_remarks(out, &checked.errors, &checked.warnings)?;
    writeln!(
        out,
        "Games read: {}. Errors: {}.",
        HumanCount(checked.games.len() as u64),
        HumanCount(checked.errors.len() as u64)
    )
}

fn print_imported(out: &mut dyn Write, report: &Imported) -> io::Result<()> {
    print_remarks(out, &report.errors, &report.warnings)?;
    let [imported, duplicates, errors] =
        [report.imported, report.duplicates, report.error_count].map(HumanCount);
    if report.replaced > 0 {
        writeln!(
            out,
            "Replaced, as they were read in another encoding: {}.",
            HumanCount(report.replaced)
        )?;
    }
    writeln!(out, "Imported: {imported}. Duplicates: {duplicates}. Errors: {errors}.")
}

fn print_searched(out: &mut dyn Write, found: &Searched) -> io::Result<()> {
    writeln!(out, "Games that reach this position: {}", HumanCount(found.tally.games.into()))?;
    if !found.moves.is_empty() {
        writeln!(out, "{:<8}{:>10}{:>10}{:>10}{:>10}", "Move", "Games", "White", "Draws", "Black")?;
    }
    found.moves.iter().try_for_each(|played| {
        let (san, tally) = (&played.san, played.tally);
        writeln!(
            out,
            "{san:<8}{:>10}{:>10}{:>10}{:>10}",
            tally.games, tally.white, tally.draws, tally.black
        )
    })
}
