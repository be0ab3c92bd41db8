//! Starting a game, trusting nothing that the browser checked.

use app::add_ons::AddOnFault;
use app::club::ClubFault;
use app::play::{
    BoardInfo, GameInfo, GameState, NewGame, Occupant, Opening, Pace, Player, SeatStats, Terms,
};
use app::tournament::Fixture;
use app::{Bot, DisplayName, Error, GameId, Person, PersonId, Result};
use rules::clock::Allowance;
use rules::game::{Game, GameBoard, Status};
use rules::{GameResult, Position, Variant};
use rusqlite::Connection;

use super::events::GameListeners;
use super::live::{COUNTDOWN, LiveGame, Ruling};
use super::{commit, games};
use crate::database::Abort;
use crate::{random, time};

/// A game about to start, whether from a request, a full table or a rematch.
#[derive(Debug, Clone, PartialEq)]
pub struct Draft {
    pub id: GameId,
    pub creator: PersonId,
    pub terms: Terms,
    /// White and then Black for each board, with their half points from earlier games.
    pub players: Vec<(Player, u16)>,
    pub blunder_guard: bool,
    pub game_number: u16,
    pub names: [Option<DisplayName>; 2],
    pub opening: Option<Opening>,
    pub fixture: Option<Fixture>,
    /// Whether White, and whether Black, gives up half their time and their increment.
    pub berserk: [bool; 2],
}

/// What there is for the bots to play with.
#[derive(Debug, Clone, Default)]
pub struct Engines {
    pub has_stockfish: bool,
    /// The ratings of the Maia nets.
    pub nets: Vec<u16>,
}

impl Engines {
    pub fn require(&self, bot: Bot, variant: Variant) -> Result<()> {
        match bot {
            Bot::Level(level)
                if level.needs_stockfish() && !variant.has_drops() && !self.has_stockfish =>
            {
                Err(Error::NeedsStockfish(level))
            }
            Bot::Persona(_) if variant != Variant::Standard => Err(AddOnFault::NotStandard.into()),
            Bot::Persona(persona) if !self.nets.contains(&persona.net()) => {
                Err(AddOnFault::NoNets.into())
            }
            _ => Ok(()),
        }
    }
}

/// What starting a game takes, beside the database.
pub struct Starter {
    pub engines: Engines,
    pub listeners: GameListeners,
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
    engines: &Engines,
) -> Result<Position> {
    let start = terms.check()?;
    for bot in players.into_iter().filter_map(Player::bot) {
        if terms.rated {
            return Err(ClubFault::UnevenRatedGame.into());
        }
        engines.require(bot, terms.variant)?;
    }
    Ok(start)
}

impl Draft {
    pub fn first_game(
        id: GameId,
        creator: PersonId,
        terms: Terms,
        players: impl IntoIterator<Item = Player>,
    ) -> Self {
        let players = players.into_iter().map(|player| (player, 0)).collect();
        Self {
            id,
            creator,
            terms,
            players,
            blunder_guard: false,
            game_number: 1,
            names: [None, None],
            opening: None,
            fixture: None,
            berserk: [false; 2],
        }
    }

    /// A game in which nobody else needs asking.
    pub fn requested(creator: &Person, setup: NewGame) -> Result<Self> {
        let (terms, NewGame { boards, blunder_guard, names, opening, .. }) = (setup.terms(), setup);
        let [white, black] =
            names.map(|name| (!name.trim().is_empty()).then(|| name.try_into()).transpose());
        let names = [white?, black?];
        let players =
            boards.iter().flat_map(|board| [board.white, board.black]).map(
                |occupant| match occupant {
                    Occupant::Me => Player::Person(creator.clone()),
                    Occupant::Bot(bot) => Player::Bot(bot),
                },
            );
        Ok(Self {
            blunder_guard,
            names,
            opening,
            ..Self::first_game(new_id(), creator.id, terms, players)
        })
    }

    /// Stores a game that was played elsewhere, with its result and no moves, so that it is rated.
    pub fn record(
        self,
        db: &Connection,
        starter: &Starter,
        result: GameResult,
    ) -> Result<Begun, Abort> {
        let (begun, now, at) = (self.start(db, starter)?, time::now(), time::timestamp());
        let before =
            LiveGame::restore(games::load(db, begun.info.id)?.ok_or(Error::NoSuchGame)?, now)?;
        let mut live = before.clone();
        live.rule(Ruling::Result(result), now)?;
        if let Some(ending) = live.settle(at) {
            commit::end(db, &mut live, (ending, false), at, starter)?;
        }
        let step = games::Step {
            change: live.change_since(&before, now),
            fen: live.fen(),
            new_duty: Some(None),
            at,
        };
        games::save(db, begun.info.id, &step)?;
        Ok(begun)
    }

    /// Stores the game. Once that is committed, [`super::Play::begun`] sets it going.
    pub fn start(self, db: &Connection, starter: &Starter) -> Result<Begun, Abort> {
        let Self {
            id,
            creator,
            terms,
            players,
            blunder_guard,
            game_number,
            names,
            opening,
            fixture,
            berserk,
        } = self;
        check_seats(&terms, players.len())?;
        let mut start = check(&terms, players.iter().map(|(player, _)| player), &starter.engines)?;
        if terms.variant == Variant::Chess960 && terms.fen.is_none() {
            let number = u32::from_le_bytes(random::bytes()) % 960;
            start = Position::chess960(number as u16).expect("starts are numbered below 960");
        }
        let Terms { variant, mut time_control, discipline, rated, .. } = terms;
        for (time, _) in time_control
            .iter_mut()
            .flat_map(|control| control.0.iter_mut())
            .zip(berserk)
            .filter(|&(_, is_berserk)| is_berserk)
        {
            *time = Allowance { base: time.initial().0.div_ceil(2000), increment: 0 };
        }
        let (pairs, _) = players.as_chunks();
        let boards = pairs.iter().map(|[(white, _), (black, _)]| BoardInfo {
            start_fen: start.fen(),
            white: white.clone(),
            black: black.clone(),
        });
        let mut info = GameInfo {
            id,
            variant,
            creator,
            boards: boards.collect(),
            time_control,
            discipline,
            blunder_guard,
            rated,
            game_number,
            seat_stats: Vec::new(),
            started_at: time::timestamp(),
            names,
            opening,
            fixture,
        };
        let is_match = info.variant.is_match();
        let holds_two = |person| info.people().filter(|&other| other == person).count() > 1;
        if (blunder_guard && !info.seats().any(|(seat, _)| info.allows_help(seat)))
            || (opening.is_some() && start != Position::default())
            || (is_match && info.people().any(holds_two))
            || (info.names != [None, None] && !info.people().any(holds_two))
        {
            return Err(Error::NotInThisMode.into());
        }
        let seated = |((seat, _), &(_, half_points))| SeatStats { seat, rating: None, half_points };
        info.seat_stats = info.seats().zip(&players).map(seated).collect();
        let mut begun = Begun { info, left_behind: Vec::new() };
        for listener in &*starter.listeners {
            listener.starting(db, &mut begun)?;
        }

        let info = &begun.info;
        let now = time::now();
        let boards = vec![GameBoard::new(start, time_control); info.boards.len()];
        // All four clocks of a match run from its first moment.
        let starts_in = is_match.then_some(COUNTDOWN);
        let game =
            Game::new(boards, discipline, &Status { paused: is_match, ..Status::default() }, now);
        let pace = if info.fixture.is_some() && info.is_between_bots() {
            Pace::Fast
        } else {
            Pace::Normal
        };
        let extras = GameState { assisted: blunder_guard, starts_in, pace, ..GameState::default() };
        let live = LiveGame::new(game, info.clone(), extras, now);
        games::create(db, info, &live.state(now), &live.fen(), live.duty(now))?;
        Ok(begun)
    }
}
