//! Puzzles as lines of CSV, in the columns of lichess's database.

use app::library::Choice;
use app::training::{Puzzle, PuzzleId, Task, Theme};
use rules::shakmaty::fen::Fen;
use rules::shakmaty::{CastlingMode, Chess, FromSetup, Setup};
use rules::{Rules, UciMove};

const NAMES: [&str; 5] = ["PuzzleId", "FEN", "Moves", "Rating", "Themes"];
/// No field that is read has one of these, so quotes need no parsing.
const SEPARATORS: [char; 3] = [',', ';', '\t'];
const MAX_PLIES: usize = 100;
pub const MAX_ID_BYTES: usize = 40;
pub const MAX_RATING: u16 = 4000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row<'a> {
    pub id: &'a str,
    pub setup: Setup,
    /// The opponent's error, and then the solution.
    pub moves: Vec<UciMove>,
    pub rating: u16,
    /// As [`Theme::bits`]. Themes that Rookery does not know are left out.
    pub themes: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum BadRow {
    #[error("it has too few columns")]
    Short,
    #[error("its id is empty or longer than {MAX_ID_BYTES} bytes")]
    Id,
    #[error("its FEN is not a legal position")]
    Fen,
    #[error("its move {0} is not legal")]
    Move(usize),
    #[error("its moves must be the opponent's and then the solver's in turn, {MAX_PLIES} at most")]
    Length,
    #[error("its rating is not a number up to {MAX_RATING}")]
    Rating,
}

/// Where each of the fields stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Columns([usize; 5]);

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(SEPARATORS).map(|field| field.trim().trim_matches('"'))
}

impl Columns {
    /// For a file without a header.
    pub const LICHESS: Self = Self([0, 1, 2, 3, 7]);

    pub fn of_header(line: &str) -> Option<Self> {
        let mut places = [0; 5];
        for (place, name) in places.iter_mut().zip(NAMES) {
            *place = fields(line).position(|field| field.eq_ignore_ascii_case(name))?;
        }
        Some(Self(places))
    }

    pub fn read(self, line: &str) -> Result<Row<'_>, BadRow> {
        let (mut found, last) = ([None; 5], self.0.into_iter().max().unwrap_or(0));
        for (place, field) in fields(line).take(last + 1).enumerate() {
            self.0
                .iter()
                .position(|&wanted| wanted == place)
                .into_iter()
                .for_each(|which| found[which] = Some(field));
        }
        let [Some(id), Some(fen), Some(played), Some(rating), Some(themes)] = found else {
            return Err(BadRow::Short);
        };
        if !(1..=MAX_ID_BYTES).contains(&id.len()) {
            return Err(BadRow::Id);
        }
        let setup = Fen::from_ascii(fen.as_bytes()).or(Err(BadRow::Fen))?.into_setup();
        let mut position =
            Chess::from_setup(setup.clone(), CastlingMode::Standard).or(Err(BadRow::Fen))?;
        let mut moves = Vec::with_capacity(8);
        for uci in played.split_ascii_whitespace().take(MAX_PLIES + 1) {
            let legal = uci
                .parse()
                .ok()
                .and_then(|uci: UciMove| uci.to_move(&position).ok())
                .ok_or(BadRow::Move(moves.len() + 1))?;
            moves.push(UciMove::from_standard(legal));
            position.play_unchecked(legal);
        }
        if moves.is_empty() || moves.len() % 2 == 1 {
            return Err(BadRow::Length);
        }
        let rating = rating
            .trim_end_matches(".0")
            .parse()
            .ok()
            .filter(|&rating| rating <= MAX_RATING)
            .ok_or(BadRow::Rating)?;
        let themes = themes
            .split_ascii_whitespace()
            .filter_map(Theme::from_key)
            .fold(0, |bits, theme| bits | theme.bit());
        Ok(Row { id, setup, moves, rating, themes })
    }
}

impl Row<'_> {
    pub fn puzzle(self, id: PuzzleId) -> Puzzle {
        let fen =
            Fen::try_from_setup(self.setup).unwrap_or_else(|lossy| lossy.ignore()).to_string();
        let mut moves = self.moves.into_iter();
        let task =
            Task { fen, last_move: moves.next(), solution: moves.collect(), others: Vec::new() };
        Puzzle { id, task, rating: self.rating, themes: Theme::of_bits(self.themes) }
    }
}

/// In the columns `PuzzleId,FEN,Moves,Rating,Themes`.
pub fn write(Puzzle { id, task, rating, themes }: &Puzzle) -> String {
    let moves: Vec<_> =
        task.last_move.iter().chain(&task.solution).map(ToString::to_string).collect();
    let themes: Vec<_> = themes.iter().map(|theme| theme.key()).collect();
    format!("{id},{},{},{rating},{}", task.fen, moves.join(" "), themes.join(" "))
}
