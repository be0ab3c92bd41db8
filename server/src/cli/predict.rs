//! `predict`: what people of a rating would play.

use std::collections::BTreeMap;
use std::process::ExitCode;

use engine::Nets;
use rules::{Line, Position, Variant};
use serde_json::json;

use super::Fatal;
use super::format::Format;
use crate::data::DataFolder;

#[derive(Debug, clap::Args)]
pub struct PredictArgs {
    /// The players' rating; the nearest net answers
    #[arg(long)]
    rating: u16,
    /// The position before the moves [default: the usual start]
    #[arg(long)]
    fen: Option<String>,
    /// The moves so far, in UCI, such as "e2e4 e7e5"
    #[arg(long, default_value = "")]
    moves: String,
    #[command(flatten)]
    format: Format,
}

impl PredictArgs {
    pub fn run(self, data: &DataFolder) -> Result<ExitCode, Fatal> {
        let start = self.fen.map(|fen| Position::from_fen(&fen, Variant::Standard)).transpose();
        let mut line = Line::new(start.map_err(app::Error::BadFen)?.unwrap_or_default());
        for (number, word) in (1..).zip(self.moves.split_whitespace()) {
            let unplayable = |why: &dyn std::fmt::Display| {
                format!("move {number}, {word:?}, cannot be played: {why}")
            };
            let uci = word.parse().map_err(|_| unplayable(&"it is not UCI, as e2e4 is"))?;
            line.push(line.position().judge(uci).map_err(|why| unplayable(&why))?);
        }
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
        let found = runtime.block_on(Nets::in_folder(data.nets()).predict(self.rating, &line))?;
        let (position, chances) = (line.position(), found.chances.iter());
        let policy: BTreeMap<_, _> =
            chances.map(|&(legal, chance)| (position.uci(legal).to_string(), chance)).collect();
        self.format.print(&json!({"policy": policy, "net": found.net}), |out, _| {
            writeln!(out, "What players rated {} would play, as Maia estimates it:", found.net)?;
            let mut chances = found.chances.iter();
            chances.try_for_each(|&(legal, chance)| {
                writeln!(out, "{:>7} {:5.1}%", position.san(legal), 100.0 * chance)
            })
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
