//! Checks of the engines and the data, for `rookery doctor` and for organisers. They change nothing.

use std::fmt::Display;
use std::path::Path;

use app::organiser::Check;
use engine::{Job, Limits, Pool, Priority};
use indicatif::DecimalBytes;
use puzzles::Shelf;
use rules::{Line, Variant};
use sqlite::OpenError;

use crate::data::{DATABASES, DataFolder, DatabaseFile};

const TRIAL_NODES: u64 = 1000;
/// SQLite's logs alone can take most of this.
const MIN_FREE_BYTES: u64 = 100_000_000;

/// What was found, or else the problem and what to do about it.
pub type Finding = Result<String, String>;

pub fn check(name: &str, finding: Finding) -> Check {
    Check {
        name: name.into(),
        ok: finding.is_ok(),
        message: finding.unwrap_or_else(|problem| problem),
    }
}

pub async fn engines(pool: &Pool) -> [Check; 2] {
    let fairy = match pool.engine_for(Variant::Crazyhouse) {
        Ok(path) => format!("at {}", path.display()),
        Err(_) => "not installed; only the analysis and review of Crazyhouse need it".to_owned(),
    };
    [check("Stockfish", stockfish(pool).await), check("Fairy-Stockfish", Ok(fairy))]
}

/// It reads every database whole.
pub fn files(data: &DataFolder) -> Vec<Check> {
    let databases = DATABASES
        .map(|one| check(one.file, database(data, one).map_err(|cause| cause.to_string())));
    [check("Data folder", folder(data))].into_iter().chain(databases).chain(puzzles(data)).collect()
}

pub fn damaged_puzzles(path: &Path, cause: impl Display) -> String {
    format!("{} is damaged ({cause}). Delete it, and add the puzzles again", path.display())
}

fn puzzles(data: &DataFolder) -> Option<Check> {
    let path = data.lichess_puzzles();
    let count = Shelf::open(&path).transpose()?.and_then(|shelf| shelf.count(None));
    let finding = count.map(|count| format!("{count} from lichess"));
    Some(check("Puzzles", finding.map_err(|cause| damaged_puzzles(&path, cause))))
}

pub fn without_stockfish(cause: impl Display) -> String {
    format!(
        "{cause}. Levels 6 to 10, analysis and reviews need it: install it \
         (`apt install stockfish`, `brew install stockfish`), put it beside Rookery, or name it with --engine PATH"
    )
}

async fn stockfish(pool: &Pool) -> Finding {
    let path = pool.engine().map_err(without_stockfish)?;
    let job = Job::new(Line::default(), Priority::GameMove, Limits::nodes(TRIAL_NODES));
    match pool.search(job).await {
        Ok(answer) if answer.was_stopped => Err(format!(
            "{} at {} ignores `go nodes`, which every level and review rests on. Name another with --engine",
            answer.engine,
            path.display()
        )),
        Ok(answer) => Ok(format!(
            "{} at {} plays, {} at once",
            answer.engine,
            path.display(),
            pool.processes()
        )),
        Err(cause) => Err(format!("{}: {cause}. Name another with --engine", path.display())),
    }
}

fn folder(data: &DataFolder) -> Finding {
    data.check_whole().map_err(|cause| cause.to_string())?;
    let path = data.path();
    let nearest = path.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
    let name = path.display();
    tempfile::tempfile_in(nearest)
        .map_err(|cause| format!("cannot write to {name}: {cause}; choose another with --data"))?;
    let state = if path.exists() { "is writable" } else { "will be created" };
    match fs4::available_space(nearest).ok().map(DecimalBytes) {
        Some(free) if free.0 < MIN_FREE_BYTES => {
            Err(format!("{name} has only {free} free: make room, or moves will be refused"))
        }
        Some(free) => Ok(format!("{name} {state}, with {free} free")),
        None => Ok(format!("{name} {state}")),
    }
}

fn database(data: &DataFolder, database: DatabaseFile) -> Result<String, OpenError> {
    let Some(snapshot) = data.snapshot(database)? else { return Ok("not made yet".to_owned()) };
    let format = snapshot.format(database.migrations)?;
    snapshot.check_fully()?;
    let size = DecimalBytes(data.size(database).unwrap_or(0));
    let due = if format < database.migrations.len() { "; the next start upgrades it" } else { "" };
    Ok(format!("intact, {size}, format {format}{due}"))
}
