//! The choices of a set-up form, and the game that they ask for.

use app::play::{BoardInfo, BoardSetup, GameInfo, NewGame, Occupant, Opening, Terms};
use app::{Bot, Level, PersonId};
use rules::clock::{Allowance, TimeControl};
use rules::game::Discipline;
use rules::{Color, Position, Variant};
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
    pub variant: Variant,
    pub mode: Mode,
    pub side: Side,
    /// The opponent, or White when engines play each other.
    #[serde(rename = "level")]
    pub bot: Bot,
    #[serde(rename = "black_level")]
    pub black_bot: Bot,
    pub opening: Option<Opening>,
    pub time_control: Option<TimeControl>,
    #[serde(rename = "tournament")]
    pub strict: bool,
    pub blunder_guard: bool,
    pub fen: String,
    /// For two at one screen.
    pub white_name: String,
    pub black_name: String,
    /// These three are for a table, and are chosen anew for each.
    #[serde(skip)]
    pub opponent: Option<PersonId>,
    #[serde(skip)]
    pub rated: bool,
    #[serde(skip)]
    pub listed: bool,
}

impl Default for Choices {
    fn default() -> Self {
        let bot = Bot::try_from(3).expect("there is a level 3");
        Self {
            variant: Variant::Standard,
            mode: Mode::Computer,
            side: Side::White,
            bot,
            black_bot: bot,
            opening: None,
            time_control: None,
            strict: false,
            blunder_guard: false,
            fen: String::new(),
            white_name: String::new(),
            black_name: String::new(),
            opponent: None,
            rated: false,
            listed: false,
        }
    }
}

impl Choices {
    /// The choices that would set `game` up again. What it does not settle comes from `last`.
    pub fn like(game: &GameInfo, last: &Self) -> Self {
        let is_theirs = |board: &&BoardInfo| board.white.bot().and(board.black.bot()).is_none();
        let board = game.boards.iter().find(is_theirs).unwrap_or(&game.boards[0]);
        let or_random = |side| if last.side == Side::Random { Side::Random } else { side };
        let (mode, side, bot, black_bot) = match (board.white.bot(), board.black.bot()) {
            (Some(white), Some(black)) => (Mode::Engines, last.side, white, black),
            (None, Some(bot)) => (Mode::Computer, or_random(Side::White), bot, last.black_bot),
            (Some(bot), None) => (Mode::Computer, or_random(Side::Black), bot, last.black_bot),
            (None, None) => (Mode::OneScreen, last.side, last.bot, last.black_bot),
        };
        let is_usual_start = match game.variant {
            Variant::Chess960 => last.fen().is_none(),
            variant => board.start_fen == Position::initial(variant).fen(),
        };
        Self {
            variant: game.variant,
            mode,
            side,
            bot,
            black_bot,
            opening: game.opening,
            time_control: game.time_control,
            strict: game.discipline == Discipline::Strict,
            blunder_guard: game.blunder_guard,
            fen: if is_usual_start { String::new() } else { board.start_fen.clone() },
            white_name: game.given_name(Color::White).map(ToString::to_string).unwrap_or_default(),
            black_name: game.given_name(Color::Black).map(ToString::to_string).unwrap_or_default(),
            ..Self::default()
        }
    }

    pub fn fen(&self) -> Option<&str> {
        Some(self.fen.trim()).filter(|fen| !fen.is_empty() && !self.variant.is_match())
    }

    /// A match needs a clock, and a screen for each player. The personas know only standard chess.
    pub fn set_variant(&mut self, variant: Variant) {
        (self.variant, self.fen) = (variant, start_for(variant, &self.fen));
        for bot in [&mut self.bot, &mut self.black_bot] {
            if variant != Variant::Standard && bot.persona().is_some() {
                let built_in = Level::all().filter(|level| !level.needs_stockfish());
                *bot = Bot::nearest(bot.rating(), built_in.map(Bot::Level)).unwrap_or(*bot);
            }
        }
        self.time_control = clock_for(variant, self.time_control);
        if self.variant.is_match() && self.mode == Mode::OneScreen {
            self.mode = Mode::Computer;
        }
    }

    pub fn takes_opening(&self) -> bool {
        self.variant == Variant::Standard && self.mode != Mode::OneScreen && self.fen().is_none()
    }

    pub fn is_strict(&self) -> bool {
        self.strict && self.mode != Mode::Engines && !self.variant.is_match()
    }

    pub fn is_guarded(&self) -> bool {
        self.blunder_guard
            && self.mode == Mode::Computer
            && !self.strict
            && !self.variant.is_match()
    }

    /// A wish for a rated game only counts while the rest allows one.
    pub fn terms(&self) -> Terms {
        let terms = Terms {
            variant: self.variant,
            time_control: self.time_control,
            discipline: if self.is_strict() { Discipline::Strict } else { Discipline::Casual },
            rated: false,
            fen: self.fen().map(|fen| start_fen(self.variant, fen)),
        };
        Terms { rated: self.rated && terms.can_be_rated(), ..terms }
    }

    /// `coin` settles a random colour.
    pub fn request(&self, coin: bool) -> NewGame {
        let bot = Occupant::Bot(self.bot);
        let (white, black) = match (self.mode, self.side, coin) {
            (Mode::Computer, Side::White, _) | (Mode::Computer, Side::Random, true) => {
                (Occupant::Me, bot)
            }
            (Mode::Computer, ..) => (bot, Occupant::Me),
            (Mode::OneScreen, ..) => (Occupant::Me, Occupant::Me),
            (Mode::Engines, ..) => (bot, Occupant::Bot(self.black_bot)),
        };
        let Terms { variant, time_control, discipline, fen, .. } = self.terms();
        let mut boards = vec![BoardSetup { white, black, fen }];
        if self.variant.is_match() {
            let as_bot = |occupant| if occupant == Occupant::Me { bot } else { occupant };
            boards.push(BoardSetup { white: as_bot(black), black: as_bot(white), fen: None });
        }
        let names = match self.mode {
            Mode::OneScreen => [self.white_name.clone(), self.black_name.clone()],
            Mode::Computer | Mode::Engines => Default::default(),
        };
        NewGame {
            boards,
            variant,
            time_control,
            discipline,
            blunder_guard: self.is_guarded(),
            names,
            opening: self.opening.filter(|_| self.takes_opening()),
        }
    }
}

/// The clock that a form shows once `variant` is chosen: bughouse is played against an even one.
fn clock_for(variant: Variant, so_far: Option<TimeControl>) -> Option<TimeControl> {
    const USUAL: Allowance = Allowance { base: 300, increment: 0 };
    match variant.is_match() {
        false => so_far,
        true => Some(TimeControl::even(so_far.map_or(USUAL, |control| control.0.white))),
    }
}

/// What the field for the start keeps once `variant` is chosen. Only Chess960 has numbered starts.
fn start_for(variant: Variant, typed: &str) -> String {
    let is_void = variant != Variant::Chess960 && is_number(typed);
    if is_void { String::new() } else { typed.to_owned() }
}

/// Whether a start is given by a number that names none.
pub fn is_unknown_start(variant: Variant, typed: &str) -> bool {
    variant == Variant::Chess960 && is_number(&start_fen(variant, typed.trim()))
}

fn is_number(typed: &str) -> bool {
    typed.trim().parse::<f64>().is_ok()
}

/// The FEN of a Chess960 start that is given by its number, or else the text as it is.
fn start_fen(variant: Variant, typed: &str) -> String {
    let number = typed.parse().ok().filter(|_| variant == Variant::Chess960);
    number.and_then(Position::chess960).map_or_else(|| typed.to_owned(), |start| start.fen())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_game_is_untimed_and_as_white_against_a_bot() {
        let game = Choices::default().request(false);
        assert_eq!((game.boards[0].white, game.time_control), (Occupant::Me, None));
        assert!(
            matches!(game.boards[0].black, Occupant::Bot(Bot::Level(level)) if !level.needs_stockfish())
        );
    }

    #[test]
    fn bughouse_alone_is_one_person_three_bots_and_a_clock() {
        let mut choices = Choices {
            mode: Mode::OneScreen,
            side: Side::Black,
            strict: true,
            ..Choices::default()
        };
        choices.set_variant(Variant::Bughouse);
        let game = choices.request(false);
        let is_me: Vec<_> = game
            .boards
            .iter()
            .flat_map(|board| [board.white, board.black])
            .map(|seat| seat == Occupant::Me)
            .collect();
        assert_eq!(is_me, [false, true, false, false]);
        assert_eq!((game.time_control.is_some(), game.discipline), (true, Discipline::Casual));
    }

    #[test]
    fn a_number_names_a_chess960_start() {
        assert!(start_fen(Variant::Chess960, "0").starts_with("bbqnnrkr/"));
        assert_eq!(
            [start_fen(Variant::Chess960, "960"), start_fen(Variant::Standard, "0")],
            ["960", "0"]
        );
    }

    #[test]
    fn another_variant_keeps_a_fen_and_a_start_number_must_exist() {
        let fen = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1";
        let mut choices = Choices { fen: fen.into(), ..Choices::default() };
        choices.set_variant(Variant::Chess960);
        assert_eq!(
            (choices.fen(), start_for(Variant::Standard, "518")),
            (Some(fen), String::new())
        );
        let unknown =
            ["959", "960", "-1", fen, ""].map(|typed| is_unknown_start(Variant::Chess960, typed));
        assert_eq!(unknown, [false, true, true, false, false]);
    }

    #[test]
    fn choices_that_a_mode_does_not_use_are_not_sent() {
        let all =
            Choices { strict: true, blunder_guard: true, fen: " ".into(), ..Choices::default() };
        let game = all.request(true);
        assert_eq!(
            (game.discipline, game.blunder_guard, &game.boards[0].fen),
            (Discipline::Strict, false, &None)
        );
        assert_eq!(
            Choices { mode: Mode::Engines, ..all }.request(true).discipline,
            Discipline::Casual
        );
    }
}
