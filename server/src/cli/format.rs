//! `--json`, and the one way in which commands print their outcome.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

#[derive(Debug, Clone, Copy, clap::Args)]
pub struct Format {
    /// Print JSON for programs instead of text for people
    #[arg(long, global = true)]
    json: bool,
}

impl Format {
    pub fn print<T: Serialize>(
        self,
        outcome: &T,
        for_people: impl FnOnce(&mut dyn Write, &T) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            serde_json::to_writer(&mut out, outcome)?;
            writeln!(out)?;
        } else {
            for_people(&mut out, outcome)?;
        }
        out.flush()
    }
}
