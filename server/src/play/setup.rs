//! Turns a request for a game into a table, trusting nothing that the browser checked.

use app::play::{BoardInfo, GameInfo, GameState, NewGame, Occupant, Player, start_position};
use app::{Error, GameId, Person, Result};
use rules::game::{Game, GameBoard, Status};

use super::table::Table;
use crate::{random, time};

pub fn table(host: &Person, setup: NewGame, has_stockfish: bool) -> Result<Table> {
    let NewGame { boards, variant, time_control, discipline, blunder_guard } = setup;
    let [board] = &boards[..] else {
        return Err(Error::BadRequest("this variant is played on one board".to_owned()));
    };
    if time_control.is_some_and(|control| !control.0.iter().all(|time| time.is_playable())) {
        return Err(Error::BadTimeControl);
    }
    let player = |occupant| match occupant {
        Occupant::Me => Ok(Player::Person(host.clone())),
        Occupant::Bot(level) if level.needs_stockfish() && !has_stockfish => {
            Err(Error::NeedsStockfish(level))
        }
        Occupant::Bot(level) => Ok(Player::Bot(level)),
    };
    let start = start_position(variant, board.fen.as_deref())?;
    let info = GameInfo {
        id: GameId::from_random(random::bytes()),
        variant,
        host: host.id,
        boards: vec![BoardInfo {
            start_fen: start.fen(),
            white: player(board.white)?,
            black: player(board.black)?,
        }],
        time_control,
        discipline,
        blunder_guard,
        started_at: time::timestamp(),
    };
    if blunder_guard && !info.seats().any(|(seat, _)| info.allows_help(seat)) {
        return Err(Error::NotInThisMode);
    }
    let boards = vec![GameBoard::new(start, time_control)];
    let game = Game::new(boards, discipline, &Status::default(), time::now());
    Ok(Table::new(game, info, GameState { assisted: blunder_guard, ..GameState::default() }))
}
