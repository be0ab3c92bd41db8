//! Times the library beside Scid and prints a Markdown table. Exits with 1 if a target is missed.
//!
//! `bench DATA [--keep DIR] [PART...]`
//!
//! `DATA` has `games/real-83k.pgn.gz` and the `bench/scid` script. The parts are `small`, `import`,
//! `search`, `deep`, `pages` and `rename`, all by default. `--keep` leaves the generated files and the library of a
//! million games in `DIR`, where later parts find them. Needs Linux's `/proc`.

mod deep;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use app::library::{Choice, Filter, NameKind, Owner, Scope, Sort};
use rookery_library::{Library, Progress, Source};
use rules::{Position, Variant, pgn};
use serde::Deserialize;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const PARTS: [&str; 6] = ["small", "import", "search", "deep", "pages", "rename"];
const COPIES: u32 = 12;
const TRIES: usize = 3;
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
const NAJDORF: &str = "rnbqkb1r/1p2pppp/p2p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R w KQkq - 0 6";

fn main() -> Result<ExitCode> {
    let mut args = std::env::args().skip(1);
    let data = PathBuf::from(args.next().ok_or("usage: bench DATA [--keep DIR] [PART...]")?);
    let scratch = tempfile::tempdir()?;
    let (mut work, mut parts) = (scratch.path().to_owned(), Vec::new());
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--keep" => work = args.next().ok_or("--keep needs a folder")?.into(),
            part if PARTS.contains(&part) => parts.push(arg),
            other => return Err(format!("{other} is none of {PARTS:?}").into()),
        }
    }
    let wanted = |part: &str| parts.is_empty() || parts.iter().any(|named| named == part);
    fs::create_dir_all(&work)?;
    let mut bench = Bench { data, work, missed: false };

    println!("| Measure | Rookery | Target | |\n|---|---|---|---|");
    if wanted("small") {
        bench.small()?;
    }
    if wanted("import")
        || !bench.large_library().exists() && PARTS[2..].iter().any(|part| wanted(part))
    {
        bench.import_million()?;
    }
    if wanted("search") {
        bench.search()?;
    }
    if wanted("deep") {
        bench.material()?;
        bench.patterns()?;
    }
    if wanted("pages") {
        bench.pages()?;
    }
    if wanted("rename") {
        bench.rename()?;
    }
    let peak = status_kib("VmHWM:")? * 1024.0 / 1e6;
    bench.row("Peak memory of this whole run", &format!("{peak:.0} MB"), "500 MB", peak < 500.0);
    Ok(if bench.missed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

struct Bench {
    data: PathBuf,
    work: PathBuf,
    missed: bool,
}

struct Import {
    seconds: f64,
    cpu_seconds: f64,
    games: u64,
}

#[derive(Deserialize)]
struct Scid {
    import_ms: f64,
    searches: Vec<ScidSearch>,
}

#[derive(Deserialize)]
struct ScidSearch {
    ms: f64,
    games: u32,
}

impl Bench {
    fn row(&mut self, measure: &str, ours: &str, target: &str, is_met: bool) {
        println!("| {measure} | {ours} | {target} | {} |", if is_met { "met" } else { "MISSED" });
        self.missed |= !is_met;
    }

    fn small(&mut self) -> Result<()> {
        let ours = self.best_small_import()?;
        let file = self.pgn(1)?;
        let runs: Vec<_> = (0..TRIES).map(|_| self.scid(&file, &[])).collect::<Result<_>>()?;
        let scid = runs.iter().map(|run| run.import_ms / 1e3).fold(f64::MAX, f64::min);
        let target = format!("0.6 of Scid's {scid:.2} s");
        let (ratio, measure) = (ours.seconds / scid, "Import real-83k, best of 3");
        self.row(measure, &format!("{ours}, {ratio:.2} of Scid's"), &target, ratio <= 0.6);
        Ok(())
    }

    fn best_small_import(&self) -> Result<Import> {
        let (file, folder) = (self.pgn(1)?, self.work.join("small"));
        let runs: Vec<_> = (0..TRIES).map(|_| import(&file, &folder)).collect::<Result<_>>()?;
        Ok(runs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).ok_or("no run")?)
    }

    fn import_million(&mut self) -> Result<()> {
        let small = self.best_small_import()?;
        let large = import(&self.pgn(COPIES)?, &self.large_library())?;
        let ratio = large.seconds / small.seconds;
        let ours = format!("{large}, {ratio:.1}× real-83k");
        self.row(&format!("Import {} games", large.games), &ours, "15×", ratio <= 15.0);

        let mut bytes = 0;
        for file in fs::read_dir(self.large_library())? {
            bytes += file?.metadata()?.len();
        }
        let each = bytes / large.games;
        self.row("On disk, a game", &format!("{each} bytes"), "1,200 bytes", each <= 1200);
        Ok(())
    }

    /// Each time is the best of three. Ours is the first call after opening the library.
    fn search(&mut self) -> Result<()> {
        let [middlegame, endgame] = self.late_positions()?;
        let names = ["1. e4", "the Najdorf", "a middlegame", "an endgame"];
        let fens = [AFTER_E4, NAJDORF, &middlegame, &endgame];
        let scid = self.scid(&self.pgn(COPIES)?, fens.map(|fen| [fen; TRIES]).as_flattened())?;
        for ((name, fen), theirs) in names.iter().zip(fens).zip(scid.searches.chunks(TRIES)) {
            let position = Position::from_fen(fen, Variant::Standard)?;
            let explore = |library: &Library| library.explore(&position, &Scope::default());
            let ([best, ..], found) = self.time_first_calls(explore)?;
            let scid = theirs.iter().map(|search| search.ms).fold(f64::MAX, f64::min);
            let (games, ratio) = (found.tally.games, scid / best);
            let ours = format!("{best:.2} ms for {games} games, {ratio:.0}× faster");
            let target = format!("100× Scid's {scid:.0} ms for {} games", theirs[0].games);
            self.row(&format!("Search for {name}"), &ours, &target, ratio >= 100.0);
        }
        Ok(())
    }

    /// Moves 16 and 56 of the first game that is long enough.
    fn late_positions(&self) -> Result<[String; 2]> {
        let text = String::from_utf8_lossy(&fs::read(self.pgn(1)?)?).into_owned();
        let mut trees = pgn::read(&text).flatten().map(|game| game.tree);
        let tree = trees.find(|tree| tree.main_line().count() > 110).ok_or("no long game")?;
        let line: Vec<_> = tree.main_line().collect();
        Ok([30, 110].map(|ply| tree.position_at(line[ply]).fen()))
    }

    /// Each time is the median of three, and the first call after opening the library.
    fn pages(&mut self) -> Result<()> {
        let combined = "q=a e&player=a&result=won&from=1900&to=2030&min_rating=1&event=t&opening=d";
        for (name, query) in [
            ("all games", String::new()),
            ("one letter", "q=a".into()),
            ("three words", "q=carlsen sicilian world".into()),
            ("a player's wins", "player=kasp&color=black&result=won".into()),
            ("a position", format!("fen={AFTER_E4}")),
            ("every filter at once", format!("{combined}&fen={START}")),
        ] {
            let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
            let (ms, sort, total) = self.slowest_page(Filter::from_pairs(pairs))?;
            let measure = format!("Slowest page of {name} ({total} games)");
            let ours = format!("{ms:.1} ms, by {}", sort.key());
            self.row(&measure, &ours, "50 ms", ms < 50.0);
        }
        let suggest = |library: &Library| library.suggest(NameKind::Player, "a");
        let ([_, ms, _], _) = self.time_first_calls(suggest)?;
        self.row("Suggest players for one letter", &format!("{ms:.1} ms"), "50 ms", ms < 50.0);
        Ok(())
    }

    /// Of the first, middle and last page in every sort. The last is the other direction's first.
    fn slowest_page(&self, filter: Filter) -> Result<(f64, Sort, u32)> {
        let first = Library::open(self.large_library())?.page(&filter)?;
        let mut slowest = (0.0, Sort::Added, first.total);
        for &(sort, _) in Sort::ALL {
            for page in [0, first.count() / 2, first.count() - 1] {
                let filter = Filter { sort, page, ..filter.clone() };
                let ([_, ms, _], _) = self.time_first_calls(|library| library.page(&filter))?;
                if ms > slowest.0 {
                    slowest = (ms, sort, first.total);
                }
            }
        }
        Ok(slowest)
    }

    /// Milliseconds, fastest first, and the answer.
    fn time_first_calls<T>(
        &self,
        call: impl Fn(&Library) -> rookery_library::Result<T>,
    ) -> Result<([f64; TRIES], T)> {
        let (mut times, mut answer) = ([0.0; TRIES], None);
        for time in &mut times {
            let library = Library::open(self.large_library())?;
            let start = Instant::now();
            answer = Some(call(&library)?);
            *time = start.elapsed().as_secs_f64() * 1e3;
        }
        times.sort_by(f64::total_cmp);
        Ok((times, answer.ok_or("no run")?))
    }

    fn large_library(&self) -> PathBuf {
        self.work.join("large")
    }

    /// The games unpacked this many times over, with other names for the players in each copy.
    fn pgn(&self, copies: u32) -> Result<PathBuf> {
        let path = self.work.join(format!("{copies}.pgn"));
        if path.exists() {
            return Ok(path);
        }
        let mut out = BufWriter::new(tempfile::NamedTempFile::new_in(&self.work)?);
        for copy in 0..copies {
            let packed = File::open(self.data.join("games/real-83k.pgn.gz"))?;
            for line in BufReader::new(flate2::read::MultiGzDecoder::new(packed)).split(b'\n') {
                let mut line = line?;
                let is_player = line.starts_with(b"[White \"") || line.starts_with(b"[Black \"");
                if is_player && copy > 0 {
                    let end = line.iter().rposition(|&byte| byte == b'"').ok_or("no quote")?;
                    line.splice(end..end, format!(" {copy}").into_bytes());
                }
                out.write_all(&line)?;
                out.write_all(b"\n")?;
            }
        }
        // Otherwise the disk would still be busy with this file during the import.
        out.into_inner()?.persist(&path)?.sync_all()?;
        Ok(path)
    }

    fn scid(&self, file: &Path, fens: &[&str]) -> Result<Scid> {
        let run = Command::new(self.data.join("bench/scid")).arg(file).args(fens).output()?;
        if !run.status.success() {
            return Err(format!("Scid failed: {}", String::from_utf8_lossy(&run.stderr)).into());
        }
        Ok(serde_json::from_slice(&run.stdout)?)
    }
}

/// Into a new library, from opening it to closing it.
fn import(file: &Path, folder: &Path) -> Result<Import> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    let (start, cpu_start) = (Instant::now(), cpu_seconds()?);
    let source = Source::file(file);
    let report =
        Library::open(folder)?.import(source, Owner::Club, "Bench", &Progress::default())?;
    if let Some(problem) = report.unreadable.first() {
        return Err(problem.cause.clone().into());
    }
    let (seconds, cpu_seconds) = (start.elapsed().as_secs_f64(), cpu_seconds()? - cpu_start);
    Ok(Import { seconds, cpu_seconds, games: report.imported })
}

impl std::fmt::Display for Import {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{:.2} s ({:.1} s of CPU)", self.seconds, self.cpu_seconds)
    }
}

fn cpu_seconds() -> Result<f64> {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = fs::read_to_string("/proc/self/stat")?;
    let user_and_system = stat.rsplit(')').next().unwrap_or("").split_whitespace().skip(11).take(2);
    Ok(user_and_system.flat_map(str::parse::<f64>).sum::<f64>() / TICKS_A_SECOND)
}

fn status_kib(field: &str) -> Result<f64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let value = status.lines().find_map(|line| line.strip_prefix(field)?.strip_suffix("kB"));
    Ok(value.ok_or("no such field in /proc/self/status")?.trim().parse()?)
}
