//! A tournament in memory. Every change is made on a copy, and the difference is stored.

use std::collections::HashMap;

use app::library::CollectionId;
use app::play::Timestamp;
use app::tournament::{
    Board, BoardId, BoardResult, Entrant, EntrantId, Fixture, Format, Reasons, Settings, Stage,
    TournamentFault, TournamentId, Who,
};
use app::{GameId, PersonId, Result};
use pairing::{Apart, Entry, Event, MAX_ROUNDS, Player};
use rules::{Color, GameResult};
use serde::{Deserialize, Serialize};

use crate::play::pgn;

const ARENA_WAIT_SECONDS: u32 = 30;

#[derive(Debug, Clone, PartialEq)]
pub struct State {
    pub id: TournamentId,
    pub owner: PersonId,
    pub head: Head,
    /// In the order of their start numbers.
    pub entrants: Vec<Entrant>,
    /// By id.
    pub pairings: Vec<Pairing>,
    pub collection: Option<CollectionId>,
}

/// This JSON is stored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Head {
    pub settings: Settings,
    pub stage: Stage,
    /// When that stage began.
    pub since: Timestamp,
    pub created_at: Timestamp,
    pub imported: Option<Imported>,
    pub round: u8,
    pub first_is_white: bool,
    pub apart: Vec<[EntrantId; 2]>,
    /// Those whom a director has withdrawn, and only a director brings back.
    pub expelled: Vec<EntrantId>,
    /// Everyone's half points when the latest round was paired.
    pub paired_on: Vec<(EntrantId, u32)>,
    /// When an arena ends, or has ended.
    pub ends_at: Option<Timestamp>,
    /// When the server was last known to be running it.
    pub seen_at: Option<Timestamp>,
    /// Ids are not used twice, so that a page which is behind cannot name another entrant or board.
    pub last_id: u32,
    /// They are stored with the change that asks for them, and struck off once the games have them.
    pub verdicts: Vec<(GameId, Verdict)>,
    /// Whether something may fall due without anybody's action.
    pub needs_tending: bool,
    /// Whether a board that is not on screens lacks its result.
    pub has_open_real_board: bool,
    /// Only the store reads and writes it.
    pub seeding: Vec<EntrantId>,
}

/// The part of a tournament that was played before it was imported.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Imported {
    pub rounds: u8,
    /// Its first day, as the file had it.
    pub start: String,
}

impl Imported {
    /// Files write dates in every way, but only a year has four digits.
    pub fn pgn_date(&self) -> String {
        let year = self.start.split(|c: char| !c.is_ascii_digit()).find(|part| part.len() == 4);
        format!("{}.??.??", year.unwrap_or("????"))
    }
}

/// What is to become of a board's game.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// With no result, it is annulled.
    Result(GameResult),
    AnnulUnlessBegun,
}

/// This JSON is stored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pairing {
    /// Its `result` is what has been entered, which a game's own result overrules.
    pub board: Board,
    pub reasons: Option<Reasons>,
    pub berserk: [bool; 2],
    /// As its players were when it began, so that a later account changes no rating.
    pub is_rated: bool,
    /// Who has not made their first move in time.
    pub overdue: Option<EntrantId>,
    /// The moves of a game over the board, as PGN.
    pub sheet: Option<String>,
    /// When it was paired.
    pub at: Timestamp,
    #[serde(skip)]
    pub progress: Option<Progress>,
}

/// How a board's game stands.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Progress {
    pub result: Option<GameResult>,
    pub plies: u32,
    pub changed_at: Timestamp,
    pub is_held: bool,
}

impl Pairing {
    pub fn result(&self) -> Option<BoardResult> {
        self.progress.and_then(|game| BoardResult::of_game(game.result?)).or(self.board.result)
    }

    pub fn has_moves(&self) -> bool {
        self.progress.is_some_and(|game| game.plies > 0)
    }

    pub fn is_in_play(&self) -> bool {
        self.result().is_none() && self.progress.is_none_or(|game| game.result.is_none())
    }
}

impl State {
    pub fn new(owner: PersonId, settings: Settings, first_is_white: bool, now: Timestamp) -> Self {
        let head = Head {
            settings,
            stage: Stage::Open,
            since: now,
            created_at: now,
            imported: None,
            round: 0,
            first_is_white,
            apart: Vec::new(),
            expelled: Vec::new(),
            paired_on: Vec::new(),
            ends_at: None,
            seen_at: None,
            last_id: 0,
            verdicts: Vec::new(),
            needs_tending: false,
            has_open_real_board: false,
            seeding: Vec::new(),
        };
        Self {
            id: TournamentId(0),
            owner,
            head,
            entrants: Vec::new(),
            pairings: Vec::new(),
            collection: None,
        }
    }

    pub const fn settings(&self) -> &Settings {
        &self.head.settings
    }

    pub fn is_arena(&self) -> bool {
        self.settings().format == Format::Arena
    }

    pub const fn go_to(&mut self, stage: Stage, now: Timestamp) {
        (self.head.stage, self.head.since) = (stage, now);
    }

    pub const fn new_id(&mut self) -> u32 {
        self.head.last_id += 1;
        self.head.last_id
    }

    /// Whether its games may be played and scored.
    pub fn has_started(&self, round: u8) -> bool {
        round < self.head.round
            || round == self.head.round && matches!(self.head.stage, Stage::Playing | Stage::Ended)
    }

    pub fn rounds(&self) -> usize {
        self.settings().rounds_for(self.entrants.len())
    }

    pub fn entrant(&self, id: EntrantId) -> Result<&Entrant> {
        Ok(self.entrants.iter().find(|one| one.id == id).ok_or(TournamentFault::NotFound)?)
    }

    pub fn entrant_mut(&mut self, id: EntrantId) -> Result<&mut Entrant> {
        Ok(self.entrants.iter_mut().find(|one| one.id == id).ok_or(TournamentFault::NotFound)?)
    }

    pub fn entry_of(&self, person: PersonId) -> Option<EntrantId> {
        self.entrants.iter().find(|one| one.who.person() == Some(person)).map(|one| one.id)
    }

    pub fn pairing(&self, id: BoardId) -> Result<&Pairing> {
        Ok(self.pairings.iter().find(|one| one.board.id == id).ok_or(TournamentFault::NotFound)?)
    }

    pub fn pairing_mut(&mut self, id: BoardId) -> Result<&mut Pairing> {
        Ok(self
            .pairings
            .iter_mut()
            .find(|one| one.board.id == id)
            .ok_or(TournamentFault::NotFound)?)
    }

    pub fn round(&self, round: u8) -> impl DoubleEndedIterator<Item = &Pairing> {
        self.pairings.iter().filter(move |one| one.board.round == round)
    }

    pub fn board_of(&self, entrant: EntrantId, round: u8) -> Option<&Board> {
        self.round(round).map(|one| &one.board).find(|board| board.side_of(entrant).is_some())
    }

    /// White and Black.
    pub fn sides(&self, board: &Board) -> Result<[&Entrant; 2]> {
        Ok([self.entrant(board.white)?, self.entrant(board.black)?])
    }

    /// Where a pair plays, unless a director says otherwise. A bot has no hands.
    pub fn is_on_screen(&self, pair: [EntrantId; 2]) -> bool {
        let players = pair.map(|id| self.entrant(id).ok().and_then(|one| one.who.player()));
        players.iter().all(Option::is_some)
            && (self.settings().on_screens
                || self.is_arena()
                || players.iter().flatten().any(|one| one.bot().is_some()))
    }

    pub fn is_rated(&self, pair: [EntrantId; 2]) -> bool {
        let has_account = |id| match self.entrant(id) {
            Ok(Entrant { who: Who::Person(person), .. }) => person.has_account,
            _ => false,
        };
        self.settings().rated && pair.into_iter().all(has_account)
    }

    /// The games in which a first move is still to be made.
    pub fn unbegun(&self) -> impl Iterator<Item = GameId> {
        self.pairings
            .iter()
            .filter(|one| one.progress.is_some_and(|game| game.result.is_none() && game.plies < 2))
            .filter_map(|one| one.board.game)
    }

    /// Adds a board at the end of the latest round.
    pub fn seat(&mut self, [white, black]: [EntrantId; 2], now: Timestamp) -> &mut Pairing {
        let (round, on_screen) = (self.head.round, self.is_on_screen([white, black]));
        let number = self.round(round).next_back().map_or(1, |last| last.board.number + 1);
        let (id, is_rated) = (BoardId(self.new_id()), self.is_rated([white, black]));
        let board = Board {
            id,
            round,
            number,
            white,
            black,
            on_screen,
            game: None,
            result: None,
            claims: [None; 2],
            has_sheet: false,
        };
        self.pairings.push_mut(Pairing {
            board,
            reasons: None,
            berserk: [false; 2],
            is_rated,
            overdue: None,
            sheet: None,
            at: now,
            progress: None,
        })
    }

    /// For each side's first move.
    pub fn wait_seconds(&self) -> u32 {
        if self.is_arena() {
            ARENA_WAIT_SECONDS
        } else {
            60 * u32::from(self.settings().wait_minutes)
        }
    }

    pub fn fixture(&self, board: &Board) -> Fixture {
        let round = Some(board.round).filter(|&round| round > 0);
        Fixture {
            tournament: self.id,
            name: self.settings().name.clone(),
            round,
            board: board.number,
            wait_seconds: self.wait_seconds(),
            time_control: self.settings().time_control,
        }
    }

    /// As files have it.
    pub fn name_of(&self, entrant: &Entrant) -> String {
        match &entrant.who {
            Who::Person(person) => person.name_in_pgn(),
            Who::Bot(bot) => pgn::name(&app::play::Player::Bot(*bot), self.settings().variant),
            Who::Name(name) => name.to_string(),
        }
    }

    /// Each entrant's place in the list.
    pub fn places(&self) -> HashMap<EntrantId, usize> {
        self.entrants.iter().enumerate().map(|(place, one)| (one.id, place)).collect()
    }

    /// Its first `rounds`, as the pairing crate has them.
    pub fn event(&self, rounds: u8) -> Event {
        let (places, settings) = (self.places(), self.settings());
        let player = |(place, one): (usize, &Entrant)| Player {
            number: place as u16 + 1,
            name: self.name_of(one),
            rating: one.rating,
            rounds: (1..=rounds)
                .map(|round| Entry::Bye(one.bye(round).unwrap_or(pairing::Bye::Zero)))
                .collect(),
        };
        let apart = |pair: &[EntrantId; 2]| Apart {
            players: pair.iter().map(|id| places[id]).collect(),
            rounds: 0..=MAX_ROUNDS,
        };
        let mut event = Event {
            name: settings.name.to_string(),
            system: settings.format.system().unwrap_or_default(),
            rounds: Some(self.rounds()),
            first_color: Some(Color::from_white(self.head.first_is_white)),
            players: self.entrants.iter().enumerate().map(player).collect(),
            apart: self.head.apart.iter().map(apart).collect(),
            order: settings.order(),
        };
        for pairing in self.pairings.iter().filter(|one| (1..=rounds).contains(&one.board.round)) {
            let Board { round, white, black, .. } = pairing.board;
            let (round, pair) = (usize::from(round) - 1, (places[&white], places[&black]));
            match pairing.result() {
                Some(forfeit) if forfeit.played().is_none() => {
                    event.record_forfeit(round, pair, forfeit.winner())
                }
                result => {
                    event.record(round, pair, result.map(|result| result.outcome(Color::White)))
                }
            }
        }
        event
    }

    /// The same, with a bye in the next round for those who will not be there.
    pub fn event_before(&self, round: u8) -> Event {
        let mut event = self.event(round - 1);
        for (player, one) in event.players.iter_mut().zip(&self.entrants) {
            let asked = one.bye(round).filter(|&bye| bye != pairing::Bye::Paired);
            let absence = if one.is_in(self.settings()) { asked } else { Some(pairing::Bye::Zero) };
            player.rounds.extend(absence.map(Entry::Bye));
        }
        event
    }
}

/// Where a tournament stands without the draft of this round.
pub const fn stage_before(round: u8) -> Stage {
    if round > 1 { Stage::Playing } else { Stage::Open }
}
