//! The positions that real players faced, with what they played.

use std::fs::File;
use std::path::Path;

use fastrand::Rng;
use rules::{Color, Line, Move, Rules, Variant, pgn};

use super::Result;

/// Earlier moves are mostly remembered, not found.
const FIRST_PLY: usize = 10;
/// Lichess counts a game as rapid or slower from this many seconds for 40 moves.
const RAPID_SECONDS: u32 = 480;
const BAND: u16 = 100;

pub struct Game {
    line: Line,
    ratings: [u16; 2],
}

#[derive(Clone)]
pub struct Sample {
    /// Tells games apart, since the moves of one are not independent.
    pub game: usize,
    pub line: Line,
    pub played: Move,
}

/// Every other rapid or slower game. The habits were tuned on the even ones alone.
pub fn games(data: &Path, for_tuning: bool) -> Result<Vec<Game>> {
    let file = File::open(data.join("games/amateur-games.pgn.gz"))?;
    let text = std::io::read_to_string(flate2::read::GzDecoder::new(file))?;
    let read = |game: pgn::PgnGame| {
        let clock = app::review::allowance(game.tags.get("TimeControl")?)?;
        let [white, black] = ["WhiteElo", "BlackElo"].map(|tag| game.tags.get(tag)?.parse().ok());
        let mut line = Line::new(game.tree.start().clone());
        game.tree
            .main_line()
            .map_while(|id| game.tree[id].played())
            .for_each(|played| line.push(played));
        (clock.base + 40 * clock.increment >= RAPID_SECONDS
            && line.start().variant() == Variant::Standard)
            .then_some(Game { line, ratings: [white?, black?] })
    };
    Ok(pgn::read(&text)
        .skip(usize::from(!for_tuning))
        .step_by(2)
        .flatten()
        .filter_map(read)
        .collect())
}

/// At most `count` moves of players near a rating, drawn by lot from those that were a choice.
pub fn near(games: &[Game], rating: u16, count: usize) -> Vec<Sample> {
    let mut places = Vec::new();
    for (number, game) in games.iter().enumerate() {
        let is_near =
            |mover: Color| game.ratings[usize::from(mover.is_black())].abs_diff(rating) <= BAND;
        let moves = game.line.moves().enumerate().skip(FIRST_PLY);
        let theirs = moves
            .filter(|(_, (before, _))| is_near(before.turn()) && before.legal_moves().len() > 1);
        places.extend(theirs.map(|(ply, (_, played))| (number, ply, played)));
    }
    Rng::with_seed(rating.into()).shuffle(&mut places);
    let sample = |(game, ply, played): (usize, usize, Move)| {
        let mut line = games[game].line.clone();
        line.truncate(ply);
        Sample { game, line, played }
    };
    places.into_iter().take(count).map(sample).collect()
}
