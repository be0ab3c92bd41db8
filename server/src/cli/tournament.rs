//! `tournament`: pairings and standings for a TRF file. It needs no data folder.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use pairing::standings::Table;
use pairing::{Event, Player, TieBreak, trf};
use serde_json::{Map, Value, json};

use super::Fatal;
use super::format::Format;
use crate::tournaments::read_trf;

#[derive(Debug, clap::Args)]
pub struct TournamentArgs {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    format: Format,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Pair the next round
    Pair {
        /// A TRF file
        file: PathBuf,
    },
    /// Rank the players
    Standings {
        /// A TRF file
        file: PathBuf,
        /// Some of PTS, BH, BH/C1, SB, DE, WIN, WON, PS, ARO and KS [default: the file's, or else the usual]
        #[arg(long, value_delimiter = ',')]
        order: Vec<TieBreak>,
    },
}

impl TournamentArgs {
    pub fn run(self) -> Result<ExitCode, Fatal> {
        let (Command::Pair { file } | Command::Standings { file, .. }) = &self.command;
        let (bytes, name) = (
            read(file).map_err(|cause| format!("cannot read {}: {cause}", file.display()))?,
            file.display(),
        );
        let outcome =
            read_trf(&bytes).map_err(Fatal::from).and_then(|report| match &self.command {
                Command::Pair { .. } => pair(&report.event, self.format),
                Command::Standings { order, .. } => standings(report, order, self.format),
            });
        match outcome {
            Err(fault) if !fault.is::<std::io::Error>() => {
                eprintln!("{name}: {fault}");
                Ok(ExitCode::FAILURE)
            }
            outcome => outcome.map(|()| ExitCode::SUCCESS),
        }
    }
}

fn read(file: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(file)?.take(trf::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// A name must not drive the terminal.
fn shown(player: &Player) -> String {
    format!("{:4} {:33}", player.number, player.name.replace(char::is_control, " "))
}

fn pair(event: &Event, format: Format) -> Result<(), Fatal> {
    let (round, players) = (pairing::next_round(event)?, &event.players);
    let numbers =
        round.pairs.iter().map(|&(white, black)| (players[white].number, players[black].number));
    let pairs: Vec<_> =
        numbers.map(|(white, black)| json!({"white": white, "black": black})).collect();
    let number = event.rounds_paired() + 1;
    let answer =
        json!({"round": number, "pairs": pairs, "bye": round.bye.map(|one| players[one].number)});
    Ok(format.print(&answer, |out, _| {
        writeln!(out, "Round {number}, White first")?;
        for (board, &(white, black)) in (1..).zip(&round.pairs) {
            writeln!(
                out,
                "{board:3}. {} {}",
                shown(&players[white]),
                shown(&players[black]).trim_end()
            )?;
        }
        round
            .bye
            .into_iter()
            .try_for_each(|one| writeln!(out, "Bye: {}", shown(&players[one]).trim_end()))
    })?)
}

fn standings(report: trf::Report, asked: &[TieBreak], format: Format) -> Result<(), Fatal> {
    let event = &report.event;
    let order = match (asked, report.bad_order) {
        ([], Some(fault)) => return Err(fault.into()),
        ([], None) if event.order.is_empty() => TieBreak::usual(event.system),
        ([], None) => event.order.clone(),
        _ => asked.to_vec(),
    };
    if let Some(unfit) = order.iter().find(|one| !one.suits(event.system)) {
        return Err(format!("{} is not for this kind of tournament", unfit.code()).into());
    } else if order.contains(&TieBreak::OpponentsRating)
        && event.players.iter().any(|one| one.rating.is_none())
    {
        return Err("ARO cannot be used, because a player has no rating".into());
    }
    let table = Table::of(event);
    let rows = table.standings(&order);
    let figure = |value: Option<f64>| {
        value.map_or(Value::Null, |value| {
            if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
        })
    };
    let players = rows.iter().map(|row| {
        let player = &event.players[row.player];
        let others = TieBreak::all()
            .filter(|one| one.suits(event.system) && *one != TieBreak::DirectEncounter)
            .map(|one| (one, table.value(row.player, one)));
        let values = others
            .chain(order.iter().copied().zip(row.values.iter().copied()))
            .map(|(one, value)| (one.code(), figure(value)));
        let fields =
            [("no", json!(player.number)), ("rank", json!(row.rank)), ("name", json!(player.name))];
        fields
            .into_iter()
            .chain(values)
            .map(|(key, value)| (key.to_owned(), value))
            .collect::<Map<_, _>>()
    });
    Ok(format.print(&json!({"players": players.collect::<Vec<_>>()}), |out, _| {
        writeln!(
            out,
            "Rank   No {:33}{}",
            "Name",
            order.iter().map(|one| format!("{:>8}", one.code())).collect::<String>()
        )?;
        rows.iter().try_for_each(|row| {
            let values: String = row
                .values
                .iter()
                .map(|value| {
                    format!("{:>8}", value.map(|value| value.to_string()).unwrap_or_default())
                })
                .collect();
            writeln!(out, "{:4} {}{values}", row.rank, shown(&event.players[row.player]))
        })
    })?)
}
