//! Games for tests that supply their own time.

use app::play::{BoardInfo, Command, GameInfo, GameState, Player, Timestamp};
use app::{GameId, Level, Person, PersonId, Result};
use rules::clock::{Allowance, Millis, Moment, TimeControl};
use rules::game::{Action, Discipline, Game, GameBoard, Status};
use rules::{Color, Position, Variant};

use super::live::LiveGame;

pub const ANN: PersonId = PersonId(1);
pub const BEN: PersonId = PersonId(2);

pub fn second(count: u32) -> Moment {
    Moment::default() + Millis::from_secs(count)
}

/// An untimed game with these people as White and Black on each board. Person 0 is a bot.
pub fn info(boards: &[[i64; 2]]) -> GameInfo {
    let player = |id| match id {
        0 => Player::Bot(Level::WEAKEST.into()),
        _ => Player::Person(Person { has_account: true, ..Person::guest(PersonId(id)) }),
    };
    let board = |&[white, black]: &[i64; 2]| BoardInfo {
        start_fen: Position::default().fen(),
        white: player(white),
        black: player(black),
    };
    GameInfo {
        id: GameId::from_random([0; 8]),
        variant: Variant::Standard,
        creator: ANN,
        boards: boards.iter().map(board).collect(),
        time_control: None,
        discipline: Discipline::Casual,
        blunder_guard: false,
        rated: false,
        game_number: 1,
        seat_stats: Vec::new(),
        started_at: Timestamp(0),
        names: [None, None],
        opening: None,
        fixture: None,
    }
}

/// Ann against Ben with this many seconds each. It has been her move since second 0.
pub fn after_two_moves(base: Option<u32>) -> LiveGame {
    let time_control = base.map(|base| TimeControl::even(Allowance { base, increment: 0 }));
    let info = GameInfo { time_control, ..info(&[[ANN.0, BEN.0]]) };
    let boards = vec![GameBoard::new(Position::default(), time_control)];
    let game = Game::new(boards, info.discipline, &Status::default(), second(0));
    let mut live = LiveGame::new(game, info, GameState::default(), second(0));
    for uci in ["e2e4", "e7e5"] {
        play(&mut live, uci, second(0)).expect("a legal move");
    }
    live
}

/// Makes a move for whichever of Ann and Ben has the turn.
pub fn play(live: &mut LiveGame, uci: &str, now: Moment) -> Result<()> {
    let seat = live.game().to_move().next().expect("a board");
    let revision = live.game().board(seat)?.revision();
    let action = Action::plain_move(uci.parse().expect("a move"));
    let caller = if seat.color == Color::White { ANN } else { BEN };
    live.command(caller, Command::Act { seat, revision, action }, &[], now)
}
