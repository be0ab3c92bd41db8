//! The work of the `check`, `import`, `export` and `search` commands. Each result serialises as
//! the JSON that its command prints.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Write;
use std::path::Path;

use app::library::{
    Exploration, FileProblem, Filter, GameProblem, GameWarning, LibraryFault, Owner, Scope,
    Selection, Tally, TextEncoding,
};
use rules::pgn::{Match, PgnGame};
use rules::{GameResult, Position, Variant};
use serde::Serialize;

use crate::import::{Reading, read_games};
use crate::moves::PositionKey;
use crate::{Encoding, Library, Progress, Result, Source, collection_name};

#[derive(Debug, Default, Serialize)]
pub struct Checked {
    pub games: Vec<CheckedGame>,
    pub errors: Vec<Remark>,
    pub warnings: Vec<Remark>,
}

#[derive(Debug, Serialize)]
pub struct CheckedGame {
    pub tags: BTreeMap<String, String>,
    pub plies: usize,
    pub final_fen: String,
    pub result: GameResult,
}

#[derive(Debug, Default, Serialize)]
pub struct Imported {
    pub imported: u64,
    pub duplicates: u64,
    /// The duplicates that brought new annotations, which were kept.
    pub annotated_duplicates: u64,
    /// The other duplicates that brought new tags, which were kept.
    pub tagged_duplicates: u64,
    /// The games of an earlier reading of a file that one in another encoding took the place of.
    pub replaced: u64,
    /// Why the import ended before its files did.
    pub stopped: Option<LibraryFault>,
    /// Of which `errors` lists the first thousand of each file.
    pub error_count: u64,
    pub errors: Vec<Remark>,
    /// Of which `warnings` lists the first hundred of each file.
    pub warning_count: u64,
    pub warnings: Vec<Remark>,
}

#[derive(Debug, Serialize)]
pub struct Searched {
    #[serde(flatten)]
    pub tally: Tally,
    pub moves: Vec<SearchedMove>,
}

#[derive(Debug, Serialize)]
pub struct Counted {
    pub games: u32,
}

#[derive(Debug, Serialize)]
pub struct SearchedMove {
    pub san: String,
    #[serde(flatten)]
    pub tally: Tally,
}

/// An error or a warning. For a fault of the whole file, `game` and `line` are 0.
#[derive(Debug, Serialize)]
pub struct Remark {
    pub file: String,
    pub game: u64,
    pub line: u64,
    pub message: String,
}

/// Reads every game and stores nothing.
pub fn check(source: Source, progress: &Progress) -> Result<Checked> {
    let mut checked = Checked::default();
    let unpacked = read_games(
        source,
        progress,
        || summarise,
        |reading| {
            match reading {
                Reading::Broken(problem) => checked.errors.push((*problem).into()),
                Reading::Game(game, warnings) => {
                    checked.games.push(game);
                    checked.warnings.extend(warnings.into_iter().map(Remark::from));
                }
            }
            Ok(())
        },
    )?;
    checked.errors.extend(unpacked.unreadable.into_iter().map(Remark::from));
    checked.warnings.extend(Remark::on_files(unpacked.encodings, unpacked.skipped));
    Ok(checked)
}

fn summarise(PgnGame { tags, tree, bughouse, result, .. }: &PgnGame) -> CheckedGame {
    let (plies, final_fen) = match bughouse.as_deref().map(Match::timeline) {
        Some(both) => {
            (both.steps().len(), both.positions().each_ref().map(Position::fen).join(" | "))
        }
        None => (tree.main_line().count(), tree.position_at(tree.end()).fen()),
    };
    let tags = tags.iter().map(|(name, value)| (name.into(), value.into())).collect();
    CheckedGame { tags, plies, final_fen, result: *result }
}

/// Imports files for the club, each into a collection named after it unless one is given.
pub fn import(
    library: &Library,
    files: &[impl AsRef<Path>],
    collection: Option<&str>,
    encoding: Option<Encoding>,
    progress: &Progress,
) -> Result<Imported> {
    let mut all = Imported::default();
    for file in files.iter().take_while(|_| !progress.is_cancelled()) {
        let own_name = collection_name(&file.as_ref().to_string_lossy());
        let name = collection.unwrap_or(&own_name);
        let source = Source::file(file).encoded(encoding);
        let report = library.import(source, Owner::Club, name, progress)?;
        all.imported += report.imported;
        all.duplicates += report.duplicates;
        all.annotated_duplicates += report.annotated_duplicates;
        all.tagged_duplicates += report.tagged_duplicates;
        all.replaced += u64::from(report.replaced);
        all.error_count += report.error_count + report.unreadable.len() as u64;
        all.errors.extend(report.errors.into_iter().map(Remark::from));
        all.errors.extend(report.unreadable.into_iter().map(Remark::from));
        let on_files = Remark::on_files(report.encodings, report.skipped);
        all.warning_count += report.warning_count + on_files.len() as u64;
        all.warnings.extend(report.warnings.into_iter().map(Remark::from).chain(on_files));
        all.stopped = report.stopped;
        if all.stopped.is_some() {
            break;
        }
    }
    Ok(all)
}

/// Writes every game, and says how many there were.
pub fn export(library: &Library, out: impl Write) -> Result<u32> {
    library.export(&Selection::from(Filter::default()).into(), out)
}

/// How many games of the whole library have these men at some point. Copies of a game count once.
pub fn search_material(library: &Library, material: &str) -> Result<Counted> {
    if material.trim().is_empty() {
        return Err(LibraryFault::BadMaterial.into());
    }
    let games = library.count(&Filter { material: material.to_owned(), ..Filter::default() })?;
    Ok(Counted { games })
}

/// Explores a position over the whole library.
pub fn search(library: &Library, fen: &str) -> Result<Searched> {
    let explore = |position| library.explore(position, &Scope::default()).map(Searched::from);
    let standard = Position::from_fen(fen, Variant::Standard)?;
    let shuffled = Position::from_fen(fen, Variant::Chess960)?;
    // Castling rights that fit no standard game are either Chess960 or carelessness.
    if PositionKey::of(&shuffled) != PositionKey::of(&standard) {
        let found = explore(&shuffled)?;
        if found.tally.games > 0 {
            return Ok(found);
        }
    }
    explore(&standard)
}

impl From<Exploration> for Searched {
    fn from(Exploration { tally, moves, .. }: Exploration) -> Self {
        let moves = moves.into_iter().map(|it| SearchedMove { san: it.san, tally: it.tally });
        Self { tally, moves: moves.collect() }
    }
}

impl Remark {
    /// The encodings that were guessed, and the members of a zip that were left out.
    pub fn on_files(encodings: Vec<TextEncoding>, skipped: Vec<String>) -> Vec<Self> {
        let guesses = encodings.into_iter().filter(|found| found.is_guess).map(|found| {
            let TextEncoding { file, encoding, sample, .. } = found;
            let advice = "if that is wrong, name another with --encoding";
            (
                file,
                format!(
                    "the encoding was guessed to be {encoding}, which gives \"{sample}\"; {advice}"
                ),
            )
        });
        let skipped =
            skipped.into_iter().map(|file| (file, "it has no game, and was left out".into()));
        let remark = |(file, message)| Self { file, game: 0, line: 0, message };
        guesses.chain(skipped).map(remark).collect()
    }
}

impl From<GameProblem> for Remark {
    fn from(GameProblem { file, error, .. }: GameProblem) -> Self {
        Self { file, game: error.game, line: error.line, message: error.message() }
    }
}

impl From<GameWarning> for Remark {
    fn from(GameWarning { file, game, warning }: GameWarning) -> Self {
        let message = format!("\"{}\": {}", warning.token, warning.doubt);
        Self { file, game, line: warning.line, message }
    }
}

impl From<FileProblem> for Remark {
    fn from(FileProblem { file, cause }: FileProblem) -> Self {
        Self { file, game: 0, line: 0, message: cause.to_string() }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self { file, game: 0, message, .. } => write!(out, "{file}: {message}"),
            Self { file, game, line, message } => {
                write!(out, "{file}:{line}: game {game}: {message}")
            }
        }
    }
}
