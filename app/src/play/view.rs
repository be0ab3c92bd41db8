use rules::clock::{Millis, Moment, TimeControl};
use rules::game::{Discipline, Game, GameBoard, MoveRecord, Refusal, Seat, Status};
use rules::{Color, Position, UciMove, Variant};
use serde::{Deserialize, Serialize};

use super::{Lineup, Opening, Pace};
use crate::ids::TournamentId;
use crate::{Bot, DisplayName, Error, GameId, Person, PersonId, Result};

/// Milliseconds since 1970, UTC.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timestamp(pub i64);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    Person(Person),
    Bot(Bot),
}

impl Player {
    pub const fn person(&self) -> Option<PersonId> {
        match self {
            Self::Person(person) => Some(person.id),
            Self::Bot(_) => None,
        }
    }

    pub const fn bot(&self) -> Option<Bot> {
        match self {
            Self::Person(_) => None,
            Self::Bot(bot) => Some(*bot),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardInfo {
    pub start_fen: String,
    pub white: Player,
    pub black: Player,
}

impl BoardInfo {
    pub const fn player(&self, color: Color) -> &Player {
        match color {
            Color::White => &self.white,
            Color::Black => &self.black,
        }
    }
}

/// Where the holder of a seat stood when the game began.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatStats {
    pub seat: Seat,
    /// Guests and bots have none.
    pub rating: Option<ShownRating>,
    /// Scored in the earlier games of a run of rematches.
    pub half_points: u16,
}

/// What was settled when the game began.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameInfo {
    pub id: GameId,
    pub variant: Variant,
    /// Who set the game up.
    #[serde(rename = "host")]
    pub creator: PersonId,
    pub boards: Vec<BoardInfo>,
    pub time_control: Option<TimeControl>,
    pub discipline: Discipline,
    pub blunder_guard: bool,
    pub rated: bool,
    /// 1, and one more for each rematch.
    #[serde(rename = "round")]
    pub game_number: u16,
    /// One for each seat, in the order of [`Self::seats`].
    #[serde(rename = "standings")]
    pub seat_stats: Vec<SeatStats>,
    pub started_at: Timestamp,
    /// What two at one screen have been called, White first.
    #[serde(default)]
    pub names: [Option<DisplayName>; 2],
    /// What its bots play, for as long as the game follows it.
    #[serde(default)]
    pub opening: Option<Opening>,
    #[serde(default)]
    pub fixture: Option<Fixture>,
}

/// Where a game stands in a tournament. This JSON is also stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fixture {
    pub tournament: TournamentId,
    pub name: DisplayName,
    /// An arena has no rounds.
    pub round: Option<u8>,
    pub board: u32,
    /// How long each side has for its first move.
    pub wait_seconds: u32,
    /// The event's, which a berserk player's clock falls short of.
    pub time_control: Option<TimeControl>,
}

impl GameInfo {
    /// The clock that decides which rating the game counts for.
    pub fn rated_clock(&self) -> Option<TimeControl> {
        self.fixture.as_ref().map_or(self.time_control, |fixture| fixture.time_control)
    }

    pub const fn given_name(&self, color: Color) -> Option<&DisplayName> {
        self.names[color.is_black() as usize].as_ref()
    }

    pub fn seats(&self) -> impl Iterator<Item = (Seat, &Player)> {
        (0..).zip(&self.boards).flat_map(|(board, info)| {
            Color::ALL.map(|color| (Seat { board, color }, info.player(color)))
        })
    }

    pub fn player(&self, seat: Seat) -> Option<&Player> {
        Some(self.boards.get(usize::from(seat.board))?.player(seat.color))
    }

    pub fn holds(&self, person: PersonId, seat: Seat) -> bool {
        self.player(seat).and_then(Player::person) == Some(person)
    }

    pub fn stats(&self, seat: Seat) -> Option<&SeatStats> {
        self.seat_stats.iter().find(|stats| stats.seat == seat)
    }

    pub fn seat_of(&self, person: PersonId) -> Option<Seat> {
        self.seats().find_map(|(seat, player)| (player.person() == Some(person)).then_some(seat))
    }

    /// The holder of each seat that no bot has. Someone with two seats comes twice.
    pub fn people(&self) -> impl Iterator<Item = PersonId> {
        self.seats().filter_map(|(_, player)| player.person())
    }

    /// Whether one of its players has deleted their account since.
    pub fn someone_has_left(&self) -> bool {
        self.seats().any(|(_, player)| matches!(player, Player::Person(person) if person.has_left))
    }

    /// Whether more than one person is playing.
    pub fn is_between_people(&self) -> bool {
        let mut people = self.people();
        people.next().is_some_and(|first| people.any(|other| other != first))
    }

    pub fn is_between_bots(&self) -> bool {
        self.people().next().is_none()
    }

    /// Whether `person` is the creator and nobody else is playing or has a stake in it, so that nobody needs asking.
    pub fn is_run_by(&self, person: PersonId) -> bool {
        self.creator == person && self.fixture.is_none() && self.people().all(|id| id == person)
    }

    /// Whether the holder of `seat` may have hints and blunder warnings.
    pub fn allows_help(&self, seat: Seat) -> bool {
        self.discipline == Discipline::Casual
            && !self.variant.is_match()
            && !self.is_between_people()
            && self.fixture.is_none()
            && self.player(seat).and_then(Player::person).is_some()
            && self.player(seat.opposite()).and_then(Player::bot).is_some()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct RatingChange {
    pub seat: Seat,
    pub points: i16,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rematch {
    /// It starts when every person in the game wants it.
    Wanted {
        lineup: Lineup,
        by: Vec<PersonId>,
    },
    Declined {
        by: PersonId,
    },
    Started(GameId),
}

/// Everything that changes, apart from the moves. Clocks are as of the moment it was sent.
///
/// This JSON is also stored, so a new field's default must be right for the games before it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameState {
    pub status: Status,
    pub ended_at: Option<Timestamp>,
    /// The game stays paused for this much longer, so that its players can get ready.
    pub starts_in: Option<Millis>,
    /// Whether the game is paused because the server was away, until its players are back.
    pub adjourned: bool,
    /// Whether an organiser has paused the game.
    pub held: bool,
    /// Whether a game between bots is paused because nobody is looking at it.
    pub resting: bool,
    pub pace: Pace,
    /// The reply that would punish the last move, while the blunder guard holds the game.
    pub warning: Option<UciMove>,
    /// A move that would draw a won game at once, which the guard has not let through yet.
    pub held_move: Option<UciMove>,
    /// Whether a takeback, a hint or the blunder guard has been used.
    pub assisted: bool,
    /// Whether the last draw offer was turned down, until the next move.
    pub draw_declined: bool,
    /// The same for the last request for a takeback.
    pub takeback_declined: bool,
    /// What the ending of a rated game did to each rating.
    pub rating_changes: Vec<RatingChange>,
    pub rematch: Option<Rematch>,
    /// The fault of an engine or the disk that has paused the game. A bot keeps trying.
    pub trouble: Option<Error>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub info: GameInfo,
    /// The moves of each board.
    pub moves: Vec<Vec<MoveRecord>>,
    pub state: GameState,
}

impl Snapshot {
    /// Sets the game up again, judging every move, with its clocks running from `now`.
    pub fn game(&self, now: Moment) -> Result<Game> {
        let Self { info, moves, state } = self;
        let mut boards = Vec::new();
        for board in &info.boards {
            let start = Position::from_fen(&board.start_fen, info.variant)?;
            boards.push(GameBoard::new(start, info.time_control));
        }
        let game = Game::restore(boards, moves, info.discipline, &state.status, now);
        Ok(game.map_err(Refusal::from)?)
    }
}

/// Moves and takebacks alike: keep the first `kept` moves of the board, then append `added`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MovesChange {
    pub board: u8,
    pub kept: usize,
    pub added: Vec<MoveRecord>,
}

/// One step of a game. The same value is committed to disk and then sent to every viewer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub moves: Option<MovesChange>,
    pub state: GameState,
}

/// A player's rating as a game shows it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShownRating {
    pub points: u16,
    pub provisional: bool,
}

impl Snapshot {
    pub fn of(info: GameInfo, game: &Game, state: GameState) -> Self {
        let moves = game.boards().iter().map(|board| board.records().to_vec()).collect();
        Self { info, moves, state }
    }
}

impl Change {
    /// What turns `before` into `after`, which is one step on from it.
    pub fn between(before: &Game, after: &Game, state: GameState) -> Self {
        let boards = (0..).zip(before.boards().iter().zip(after.boards()));
        let mut changes = boards.filter_map(|(board, (old, new))| {
            let (old, new) = (old.records(), new.records());
            let kept = old.len().min(new.len());
            (old.len() != new.len()).then(|| MovesChange {
                board,
                kept,
                added: new[kept..].to_vec(),
            })
        });
        Self { moves: changes.next(), state }
    }
}
