//! Reads PGN files and prints what it found: `read_pgn [--export | --time] FILE...`

use std::error::Error;
use std::io::{Write, stdout};
use std::time::Instant;

use rookery_rules::pgn;

fn main() -> Result<(), Box<dyn Error>> {
    let (flags, paths): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|arg| arg.starts_with("--"));
    let mut broken = 0;
    for path in paths {
        let bytes = std::fs::read(&path)?;
        match flags.first().map(String::as_str) {
            None => broken += print(&path, &bytes, summary)?,
            Some("--export") => broken += print(&path, &bytes, pgn::PgnGame::to_pgn)?,
            Some("--time") => time(&bytes),
            Some(other) => return Err(format!("unknown option {other}").into()),
        }
    }
    if broken == 0 { Ok(()) } else { Err(format!("{broken} broken games").into()) }
}

/// Returns the number of broken games.
fn print(path: &str, bytes: &[u8], show: fn(&pgn::PgnGame) -> String) -> std::io::Result<usize> {
    let mut broken = 0;
    for game in pgn::read(bytes) {
        match game {
            Ok(game) => {
                game.warnings.iter().for_each(|warning| eprintln!("{path}: warning: {warning}"));
                stdout().write_all(show(&game).as_bytes())?;
            }
            Err(error) => {
                eprintln!("{path}: {error}");
                broken += 1;
            }
        }
    }
    Ok(broken)
}

fn summary(game: &pgn::PgnGame) -> String {
    let [white, black] = ["White", "Black"].map(|side| game.tags.get(side).unwrap_or("?"));
    let (plies, result) = (game.tree.main_line().count(), game.result.as_str());
    let fen = game.tree.position_at(game.tree.end()).fen();
    format!("{white} - {black}\t{result}\t{plies} plies\t{fen}\n")
}

fn time(bytes: &[u8]) {
    let start = Instant::now();
    let games = pgn::split(bytes).count();
    println!("split: {games} games in {:.2?}", start.elapsed());
    let start = Instant::now();
    let moves: usize = pgn::read(bytes).flatten().map(|game| game.tree.node_count() - 1).sum();
    println!("split and parse: {moves} moves in {:.2?}", start.elapsed());
}
