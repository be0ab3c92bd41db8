//! A game with a hand-wound wall clock, so that scenarios read as one line and never sleep.

use rookery_rules::clock::{Allowance, Millis, Moment, TimeControl};
use rookery_rules::game::{Action, Discipline, Game, GameBoard, Refusal, Seat, Status};
use rookery_rules::{Color, Position, UciMove, Variant};

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

pub fn position(fen: &str) -> Position {
    Position::from_fen(fen, Variant::Standard).expect("a valid FEN")
}

pub fn uci(text: &str) -> UciMove {
    text.parse().expect("a move in UCI notation")
}

pub fn even(base: u32, increment: u32) -> Option<TimeControl> {
    Some(TimeControl::even(Allowance { base, increment }))
}

pub struct Scenario {
    pub game: Game,
    pub now: Moment,
}

impl Scenario {
    pub fn new(fen: &str, control: Option<TimeControl>, discipline: Discipline) -> Self {
        let (boards, now) = (vec![GameBoard::new(position(fen), control)], Moment::default());
        Self { game: Game::new(boards, discipline, &Status::default(), now), now }
    }

    pub fn casual(fen: &str) -> Self {
        Self::new(fen, None, Discipline::Casual)
    }

    pub fn board(&self) -> &GameBoard {
        &self.game.boards()[0]
    }

    pub fn act(&mut self, color: Color, action: Action) -> Result<(), Refusal> {
        self.game.check_flags(self.now);
        self.game.act(Seat::first_board(color), self.board().revision(), action, self.now)
    }

    pub fn try_move(&mut self, text: &str, thought: Option<u32>) -> Result<(), Refusal> {
        self.act(
            self.board().turn(),
            Action::Move { uci: uci(text), thought: thought.map(Millis), claims_draw: false },
        )
    }

    pub fn play(&mut self, moves: &str) -> &mut Self {
        for text in moves.split_whitespace() {
            assert_eq!(self.try_move(text, None), Ok(()), "{text}");
        }
        self
    }

    pub fn wait(&mut self, millis: u32) -> &mut Self {
        self.now = self.now + Millis(millis);
        self.game.check_flags(self.now);
        self
    }

    /// White's and Black's milliseconds.
    pub fn times(&self) -> (u32, u32) {
        let times = self.board().status(self.now).times.expect("a timed game").0;
        (times.white.0, times.black.0)
    }
}
