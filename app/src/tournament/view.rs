use pairing::dutch::Obstacle;
use pairing::{Bye, Outcome, berger};
use rules::clock::Millis;
use rules::{Color, GameResult};
use serde::{Deserialize, Serialize};

use super::{BoardId, EntrantId, Format, Settings, TournamentId};
use crate::library::CollectionId;
use crate::play::{Player, Timestamp};
use crate::{Bot, DisplayName, GameId, Person, PersonId};

/// Where the latest round has got to. An arena is only ever open, playing or ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Open,
    /// Only directors see it.
    Draft,
    Published,
    Playing,
    Ended,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Who {
    Person(Person),
    Bot(Bot),
    /// Someone with no device.
    Name(DisplayName),
}

impl Who {
    pub const fn person(&self) -> Option<PersonId> {
        if let Self::Person(person) = self { Some(person.id) } else { None }
    }

    /// If they can play on a screen.
    pub fn player(&self) -> Option<Player> {
        match self {
            Self::Person(person) if !person.has_left => Some(Player::Person(person.clone())),
            Self::Bot(bot) => Some(Player::Bot(*bot)),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub id: EntrantId,
    pub who: Who,
    pub rating: Option<u16>,
    pub is_checked_in: bool,
    /// In an arena it is a pause.
    pub has_withdrawn: bool,
    /// Whether they start their arena games with half the time.
    pub is_berserk: bool,
    /// By round. A round with neither a board nor a bye is worth nothing.
    pub byes: Vec<(u8, Bye)>,
}

impl Entrant {
    pub fn bye(&self, round: u8) -> Option<Bye> {
        self.byes.iter().find(|&&(of, _)| of == round).map(|&(_, bye)| bye)
    }

    pub fn set_bye(&mut self, round: u8, bye: Option<Bye>) {
        self.byes.retain(|&(of, _)| of != round);
        self.byes.extend(bye.map(|bye| (round, bye)));
    }

    /// Whether they are to be paired, byes apart.
    pub const fn is_in(&self, settings: &Settings) -> bool {
        !self.has_withdrawn && (self.is_checked_in || !settings.check_in)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum BoardResult {
    #[serde(rename = "1-0")]
    WhiteWins,
    #[serde(rename = "1/2-1/2")]
    Draw,
    #[serde(rename = "0-1")]
    BlackWins,
    #[serde(rename = "+-")]
    BlackAbsent,
    #[serde(rename = "-+")]
    WhiteAbsent,
    #[serde(rename = "--")]
    BothAbsent,
}

impl BoardResult {
    pub const PLAYED: [Self; 3] = [Self::WhiteWins, Self::Draw, Self::BlackWins];
    pub const FORFEITS: [Self; 3] = [Self::BlackAbsent, Self::BothAbsent, Self::WhiteAbsent];

    /// By whether White and Black are absent.
    pub const fn forfeit(absent: [bool; 2]) -> Option<Self> {
        match absent {
            [true, true] => Some(Self::BothAbsent),
            [true, false] => Some(Self::WhiteAbsent),
            [false, true] => Some(Self::BlackAbsent),
            [false, false] => None,
        }
    }

    pub fn of_game(result: GameResult) -> Option<Self> {
        Self::PLAYED.into_iter().find(|one| one.played() == Some(result))
    }

    /// `None` for a forfeit.
    pub fn played(self) -> Option<GameResult> {
        Self::PLAYED
            .contains(&self)
            .then(|| self.winner().map_or(GameResult::Draw, GameResult::win_for))
    }

    pub const fn winner(self) -> Option<Color> {
        match self {
            Self::WhiteWins | Self::BlackAbsent => Some(Color::White),
            Self::BlackWins | Self::WhiteAbsent => Some(Color::Black),
            Self::Draw | Self::BothAbsent => None,
        }
    }

    pub fn outcome(self, side: Color) -> Outcome {
        match self {
            Self::Draw => Outcome::Draw,
            _ if self.winner() == Some(side) => Outcome::Win,
            _ => Outcome::Loss,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub id: BoardId,
    /// From 1, and 0 in an arena.
    pub round: u8,
    /// From 1 in each round.
    pub number: u32,
    pub white: EntrantId,
    pub black: EntrantId,
    pub on_screen: bool,
    pub game: Option<GameId>,
    pub result: Option<BoardResult>,
    /// What White and Black say of a game over the board. It counts when they agree.
    pub claims: [Option<BoardResult>; 2],
    pub has_sheet: bool,
}

impl Board {
    pub const fn entrant(&self, side: Color) -> EntrantId {
        if side.is_white() { self.white } else { self.black }
    }

    pub fn side_of(&self, entrant: EntrantId) -> Option<Color> {
        Color::ALL.into_iter().find(|&side| self.entrant(side) == entrant)
    }
}

/// A line of the standings.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub entrant: EntrantId,
    pub rank: u32,
    /// One for each of [`Settings::order`]. In an arena: points, and performance.
    pub values: Vec<Option<f64>>,
    /// An arena's points for each game.
    pub sheet: Vec<u8>,
}

/// What is amiss in a round that has not started.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Warning {
    Pair(BoardId, Obstacle),
    SameColorAgain(EntrantId),
    SecondBye(EntrantId),
    /// They have withdrawn, asked for a bye or not checked in.
    Absent(EntrantId),
    LeftOut(EntrantId),
    /// An earlier result has been corrected since.
    Outdated,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tournament {
    pub id: TournamentId,
    pub owner: PersonId,
    pub settings: Settings,
    pub stage: Stage,
    /// How many rounds have been paired.
    pub round: u8,
    /// In the order of their start numbers.
    pub entrants: Vec<Entrant>,
    /// Of an arena, a director has all, and others only those that go on and the latest others.
    pub boards: Vec<Board>,
    pub standings: Vec<Row>,
    /// These two are for directors.
    pub apart: Vec<[EntrantId; 2]>,
    pub warnings: Vec<Warning>,
    /// Until an arena ends, or a round starts by itself.
    pub time_left: Option<Millis>,
    pub collection: Option<CollectionId>,
}

impl Tournament {
    pub fn entrant(&self, id: EntrantId) -> Option<&Entrant> {
        self.entrants.iter().find(|entrant| entrant.id == id)
    }

    pub fn entry_of(&self, person: PersonId) -> Option<&Entrant> {
        self.entrants.iter().find(|entrant| entrant.who.person() == Some(person))
    }

    pub fn boards_of(&self, round: u8) -> impl Iterator<Item = &Board> {
        self.boards.iter().filter(move |board| board.round == round)
    }

    /// How many there are in all.
    pub fn rounds(&self) -> usize {
        self.settings.rounds_for(self.entrants.len())
    }
}

impl Settings {
    pub fn rounds_for(&self, players: usize) -> usize {
        match self.format {
            Format::Swiss => self.rounds.into(),
            Format::RoundRobin => berger::rounds(players, 1),
            Format::DoubleRoundRobin => berger::rounds(players, 2),
            Format::Arena => 0,
        }
    }
}

/// A tournament as a list shows it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listed {
    pub id: TournamentId,
    pub name: DisplayName,
    pub format: Format,
    pub stage: Stage,
    pub entrants: u32,
    /// Whether the caller is one of them.
    pub is_entered: bool,
    pub has_open_real_board: bool,
    /// When it last moved on to another stage.
    pub since: Timestamp,
}

/// Where someone finished.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placing {
    pub tournament: Listed,
    pub rank: u32,
}
