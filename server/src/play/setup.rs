//! Starting a game, trusting nothing that the browser checked.

use app::club::ClubFault;
use app::play::{BoardInfo, GameInfo, GameState, NewGame, Occupant, Player, SeatStanding, Terms};
use app::{Error, GameId, Person, PersonId, Result};
use rules::game::{Game, GameBoard, Status};
use rules::{Position, Variant};
use rusqlite::Connection;

use super::table::{COUNTDOWN, Table};
use crate::store::{Abort, games, tables};
use crate::{random, standing, time};

/// A game about to start, whether from a request, a full table or a rematch.
#[derive(Debug, Clone, PartialEq)]
pub struct Draft {
    pub id: GameId,
    pub host: PersonId,
    pub terms: Terms,
    /// White and then Black for each board, with their half points from earlier rounds.
    pub players: Vec<(Player, u16)>,
    pub blunder_guard: bool,
    pub round: u16,
}

/// A game that has been stored.
pub struct Begun {
    pub info: GameInfo,
    /// Everyone who was at the tables that its players have left for it.
    pub left_behind: Vec<PersonId>,
}

pub fn new_id() -> GameId {
    GameId::from_random(random::bytes())
}

pub fn check_seats(terms: &Terms, seats: usize) -> Result<()> {
    match (terms.variant.pgn_name(), terms.variant.boards()) {
        (_, boards) if seats == 2 * boards => Ok(()),
        (name, boards) => {
            Err(Error::BadRequest(format!("{name} has two seats on each of {boards} board(s)")))
        }
    }
}

/// Checks all that can be known before every seat is filled, and returns the start position.
pub fn check<'a>(
    terms: &Terms,
    players: impl IntoIterator<Item = &'a Player>,
    has_stockfish: bool,
) -> Result<Position> {
    let start = terms.check()?;
    for level in players.into_iter().filter_map(Player::level) {
        if terms.rated {
            return Err(ClubFault::UnevenRatedGame.into());
        } else if level.needs_stockfish() && !terms.variant.has_drops() && !has_stockfish {
            return Err(Error::NeedsStockfish(level));
        }
    }
    Ok(start)
}

impl Draft {
    pub fn first_round(
        id: GameId,
        host: PersonId,
        terms: Terms,
        players: impl IntoIterator<Item = Player>,
    ) -> Self {
        let players = players.into_iter().map(|player| (player, 0)).collect();
        Self { id, host, terms, players, blunder_guard: false, round: 1 }
    }

    /// A game in which nobody else needs asking.
    pub fn requested(host: &Person, setup: NewGame) -> Self {
        let NewGame { boards, variant, time_control, discipline, blunder_guard } = setup;
        let players =
            boards.iter().flat_map(|board| [board.white, board.black]).map(
                |occupant| match occupant {
                    Occupant::Me => Player::Person(host.clone()),
                    Occupant::Bot(level) => Player::Bot(level),
                },
            );
        let fen = boards.iter().find_map(|board| board.fen.clone());
        let terms = Terms { variant, time_control, discipline, rated: false, fen };
        Self { blunder_guard, ..Self::first_round(new_id(), host.id, terms, players) }
    }

    /// Stores the game, and withdraws its players' offers from the lobby so that none of them is
    /// paired into a second. Once that is committed, [`super::Play::begun`] sets it going.
    pub fn start(self, db: &Connection, has_stockfish: bool) -> Result<Begun, Abort> {
        let Self { id, host, terms, players, blunder_guard, round } = self;
        check_seats(&terms, players.len())?;
        let mut start = check(&terms, players.iter().map(|(player, _)| player), has_stockfish)?;
        if terms.variant == Variant::Chess960 && terms.fen.is_none() {
            let number = u32::from_le_bytes(random::bytes()) % 960;
            start = Position::chess960(number as u16).expect("starts are numbered below 960");
        }
        let Terms { variant, time_control, discipline, rated, .. } = terms;
        let (pairs, _) = players.as_chunks();
        let boards = pairs.iter().map(|[(white, _), (black, _)]| BoardInfo {
            start_fen: start.fen(),
            white: white.clone(),
            black: black.clone(),
        });
        let mut info = GameInfo {
            id,
            variant,
            host,
            boards: boards.collect(),
            time_control,
            discipline,
            blunder_guard,
            rated,
            round,
            standings: Vec::new(),
            started_at: time::timestamp(),
        };
        let is_match = info.variant.is_match();
        let holds_two = |person| info.people().filter(|&other| other == person).count() > 1;
        if (blunder_guard && !info.seats().any(|(seat, _)| info.allows_help(seat)))
            || (is_match && info.people().any(holds_two))
        {
            return Err(Error::NotInThisMode.into());
        }
        let mut standings = Vec::new();
        for ((seat, player), &(_, half_points)) in info.seats().zip(&players) {
            let rating = match player.person().filter(|_| info.is_between_people()) {
                Some(person) => standing::rating(db, person, variant, time_control)?,
                None => None,
            };
            if rated && rating.is_none() {
                return Err(ClubFault::NeedsAccount.into());
            }
            standings.push(SeatStanding { seat, rating, half_points });
        }
        info.standings = standings;

        let now = time::now();
        let boards = vec![GameBoard::new(start, time_control); info.boards.len()];
        // All four clocks of a match run from its first moment.
        let starts_in = is_match.then_some(COUNTDOWN);
        let game =
            Game::new(boards, discipline, &Status { paused: is_match, ..Status::default() }, now);
        let extras = GameState { assisted: blunder_guard, starts_in, ..GameState::default() };
        let table = Table::new(game, info.clone(), extras, now);
        games::create(db, &info, &table.state(now), &table.fen(), table.duty(now))?;
        let mut left_behind = Vec::new();
        for person in info.people() {
            left_behind.extend(tables::withdraw_offers(db, person, info.started_at)?);
        }
        Ok(Begun { info, left_behind })
    }
}
