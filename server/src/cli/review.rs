//! `review`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use engine::{EngineError, Pool, Priority};
use indicatif::{ProgressBar, ProgressStyle};
use review::{Memory, ReviewError, Reviewer};
use rookery_library::commands::Remark;
use rookery_library::{Progress, Reading, Source};
use rules::pgn::PgnGame;
use rules::review::{Label, Lapse, Motif, MoveReview, Phase, Review, Score, Summary, english};
use rules::{ByColor, Line, UciMove, wire};
use serde::Serialize;
use tokio::runtime::{self, Runtime};

use super::encoding::EncodingArg;
use super::engines::EngineArgs;
use super::{Fatal, exit_code, without_stockfish};

/// The positions whose evaluations are kept for the file's later games.
const MAX_REMEMBERED: usize = 50_000;

#[derive(Debug, clap::Args)]
pub struct ReviewArgs {
    /// PGN, or .gz, .zst, .bz2 or .zip of it
    file: PathBuf,
    #[command(flatten)]
    text: EncodingArg,
    /// Print a line of JSON for each game instead of annotated PGN
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engines: EngineArgs,
}

impl ReviewArgs {
    pub fn run(self) -> Result<ExitCode, Fatal> {
        let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
        let config = self.engines.config();
        let pool = runtime.block_on(async { Pool::new(config) });
        let mut run = Run {
            args: self,
            runtime,
            pool,
            memory: Memory::default(),
            game: 0,
            is_faultless: true,
        };
        let outcome = run.file();
        run.runtime.block_on(run.pool.shutdown());
        outcome.map(|()| exit_code(run.is_faultless))
    }
}

struct Run {
    args: ReviewArgs,
    runtime: Runtime,
    pool: Pool,
    memory: Memory,
    /// The number of the game in hand, from 1.
    game: u64,
    is_faultless: bool,
}

impl Run {
    fn file(&mut self) -> Result<(), Fatal> {
        let (source, reading) =
            (Source::file(&self.args.file).encoded(self.args.text.encoding), Progress::default());
        let mut outcome = Ok(());
        let unpacked = rookery_library::read_games(
            source,
            &reading,
            || PgnGame::clone,
            |next| {
                self.game += 1;
                outcome = match next {
                    Reading::Game(game, _) => self.review(game),
                    Reading::Broken(problem) => self.refuse(Remark::from(*problem).to_string()),
                };
                if outcome.is_err() {
                    reading.cancel();
                }
                Ok(())
            },
        )?;
        outcome?;
        for remark in Remark::on_files(unpacked.encodings, unpacked.skipped) {
            eprintln!("note: {remark}");
        }
        for problem in unpacked.unreadable {
            self.complain(&Remark::from(problem).to_string());
        }
        Ok(())
    }

    fn review(&mut self, mut game: PgnGame) -> Result<(), Fatal> {
        let place = format!("{}: game {}", self.args.file.display(), self.game);
        let line = review::reviewable(&game.tree).map_err(ReviewError::from).and_then(|line| {
            self.pool.engine_for(line.start().variant())?;
            Ok(line)
        });
        match line {
            Err(ReviewError::Engine(EngineError::StockfishMissing(cause))) => {
                return Err(without_stockfish(cause).into());
            }
            Err(cause) => self.refuse(format!("{place} is not reviewed: {cause}"))?,
            Ok(line) => {
                if line.plies().len() < game.tree.main_line().count() {
                    eprintln!("note: {place} is reviewed only as far as its first null move");
                }
                let review = self.search(&line)?;
                if self.args.json {
                    return print_json(&Reviewed::new(self.game, &line, &review));
                }
                review::annotate(&mut game, &review);
            }
        }
        if !self.args.json {
            writeln!(io::stdout(), "{}\n", game.to_pgn().trim_end())?;
        }
        Ok(())
    }

    /// Shows a bar on a terminal, and elsewhere a line for each game.
    fn search(&mut self, line: &Line) -> Result<Review, Fatal> {
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent}%")?;
        let bar =
            ProgressBar::new(100).with_style(style).with_prefix(format!("Game {}", self.game));
        if !io::stderr().is_terminal() {
            eprintln!("Reviewing game {}", self.game);
        }
        if self.memory.0.len() > MAX_REMEMBERED {
            self.memory.0.clear();
        }
        let review = self.runtime.block_on(Reviewer::new(self.pool.clone()).review(
            line,
            rookery_library::book_plies(line),
            &mut self.memory,
            || Priority::AwaitedReview,
            |partial| bar.set_position(partial.stage.percent().into()),
        ));
        bar.finish_and_clear();
        Ok(review?)
    }

    /// A game without a review still has its line of JSON, so that lines and games stay in step.
    fn refuse(&mut self, error: String) -> Result<(), Fatal> {
        self.complain(&error);
        if self.args.json {
            print_json(&Reviewed { game: self.game, error: Some(error), ..Reviewed::default() })?;
        }
        Ok(())
    }

    fn complain(&mut self, error: &str) {
        self.is_faultless = false;
        eprintln!("error: {error}");
    }
}

fn print_json(reviewed: &Reviewed) -> Result<(), Fatal> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(reviewed)?)?)
}

#[derive(Debug, Default, Serialize)]
struct Reviewed<'a> {
    game: u64,
    engine: Option<&'a str>,
    #[serde(with = "wire::by_color")]
    accuracy: ByColor<Option<f64>>,
    #[serde(with = "wire::by_color")]
    average_loss: ByColor<Option<u32>>,
    /// As values of `ply`.
    moments: Vec<usize>,
    moves: Vec<ReviewedMove<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Debug, Serialize)]
struct ReviewedMove<'a> {
    /// From 1.
    ply: usize,
    san: String,
    label: Label,
    motif: Option<Motif>,
    explanation: Option<String>,
    lapse: Option<Lapse>,
    /// What shows the motif, from the position before the move.
    line: Option<&'a [UciMove]>,
    better: Option<&'a str>,
    /// For White, after the move.
    eval: Score,
    phase: Phase,
}

impl<'a> Reviewed<'a> {
    fn new(game: u64, line: &Line, review: &'a Review) -> Self {
        let summaries = ByColor::new_with(|side| review.summary(side, None));
        let to_a_tenth = |summary: Summary| (summary.accuracy * 10.0).round() / 10.0;
        let moves = review.reviewed().map(|(index, one)| ReviewedMove::new(line, index, one));
        Self {
            game,
            engine: Some(&review.engine),
            accuracy: summaries.map(|summary| summary.map(to_a_tenth)),
            average_loss: summaries.map(|summary| summary.map(|summary| summary.average_loss)),
            moments: review.moments().into_iter().map(|index| index + 1).collect(),
            moves: moves.collect(),
            error: None,
        }
    }
}

impl<'a> ReviewedMove<'a> {
    fn new(game: &Line, index: usize, reviewed: &'a MoveReview) -> Self {
        let reason = reviewed.reason.as_ref();
        Self {
            ply: index + 1,
            san: game.position_at(index).san(game.plies()[index].played),
            label: reviewed.label,
            motif: reason.map(|reason| reason.motif()),
            explanation: english::explanation(reviewed),
            lapse: reason.map(|reason| reason.lapse),
            line: reason.map(|reason| reason.line.as_slice()),
            better: reviewed.better.as_ref().map(|better| better.san.as_str()),
            eval: reviewed.after,
            phase: reviewed.phase,
        }
    }
}
