//! The choices of the set-up form, and the game that they ask for.

use app::Level;
use app::play::{BoardSetup, GameInfo, NewGame, Occupant};
use rules::clock::TimeControl;
use rules::game::Discipline;
use rules::{Position, Variant};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    Computer,
    OneScreen,
    Engines,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    White,
    Random,
    Black,
}

/// Kept in the browser between games. Choices that a mode does not use are kept too.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    pub mode: Mode,
    pub side: Side,
    /// The opponent, or White when engines play each other.
    pub level: Level,
    pub black_level: Level,
    pub time_control: Option<TimeControl>,
    pub tournament: bool,
    pub blunder_guard: bool,
    pub fen: String,
}

impl Default for Choices {
    fn default() -> Self {
        let level = Level::try_from(3).expect("there is a level 3");
        Self {
            mode: Mode::Computer,
            side: Side::White,
            level,
            black_level: level,
            time_control: None,
            tournament: false,
            blunder_guard: false,
            fen: String::new(),
        }
    }
}

impl Choices {
    /// The choices that would set `game` up again. What it does not settle comes from `last`.
    pub fn like(game: &GameInfo, last: &Self) -> Self {
        let board = &game.boards[0];
        let or_random = |side| if last.side == Side::Random { Side::Random } else { side };
        let (mode, side, level, black_level) = match (board.white.level(), board.black.level()) {
            (Some(white), Some(black)) => (Mode::Engines, last.side, white, black),
            (None, Some(bot)) => (Mode::Computer, or_random(Side::White), bot, last.black_level),
            (Some(bot), None) => (Mode::Computer, or_random(Side::Black), bot, last.black_level),
            (None, None) => (Mode::OneScreen, last.side, last.level, last.black_level),
        };
        let is_usual_start = board.start_fen == Position::default().fen();
        Self {
            mode,
            side,
            level,
            black_level,
            time_control: game.time_control,
            tournament: game.discipline == Discipline::Tournament,
            blunder_guard: game.blunder_guard,
            fen: if is_usual_start { String::new() } else { board.start_fen.clone() },
        }
    }

    pub fn fen(&self) -> Option<&str> {
        Some(self.fen.trim()).filter(|fen| !fen.is_empty())
    }

    pub fn is_tournament(&self) -> bool {
        self.tournament && self.mode != Mode::Engines
    }

    pub fn is_guarded(&self) -> bool {
        self.blunder_guard && self.mode == Mode::Computer && !self.tournament
    }

    /// `coin` settles a random colour.
    pub fn request(&self, coin: bool) -> NewGame {
        let bot = Occupant::Bot(self.level);
        let (white, black) = match (self.mode, self.side, coin) {
            (Mode::Computer, Side::White, _) | (Mode::Computer, Side::Random, true) => {
                (Occupant::Me, bot)
            }
            (Mode::Computer, ..) => (bot, Occupant::Me),
            (Mode::OneScreen, ..) => (Occupant::Me, Occupant::Me),
            (Mode::Engines, ..) => (bot, Occupant::Bot(self.black_level)),
        };
        NewGame {
            boards: vec![BoardSetup { white, black, fen: self.fen().map(str::to_owned) }],
            variant: Variant::Standard,
            time_control: self.time_control,
            discipline: if self.is_tournament() {
                Discipline::Tournament
            } else {
                Discipline::Casual
            },
            blunder_guard: self.is_guarded(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_game_is_untimed_and_as_white_against_a_bot() {
        let game = Choices::default().request(false);
        assert_eq!((game.boards[0].white, game.time_control), (Occupant::Me, None));
        assert!(matches!(game.boards[0].black, Occupant::Bot(level) if !level.needs_stockfish()));
    }

    #[test]
    fn choices_that_a_mode_does_not_use_are_not_sent() {
        let all = Choices {
            tournament: true,
            blunder_guard: true,
            fen: " ".into(),
            ..Choices::default()
        };
        let game = all.request(true);
        assert_eq!(
            (game.discipline, game.blunder_guard, &game.boards[0].fen),
            (Discipline::Tournament, false, &None)
        );
        assert_eq!(
            Choices { mode: Mode::Engines, ..all }.request(true).discipline,
            Discipline::Casual
        );
    }
}
