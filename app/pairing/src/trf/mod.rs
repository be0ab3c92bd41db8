//! FIDE's Tournament Report File: TRF-16 with its usual extensions, and TRF-2026.

mod headers;
mod players;
mod write;

use serde::{Deserialize, Serialize};

pub use write::{Dialect, write, write_later_bye};

use crate::standings::UnknownTieBreak;
use crate::{Bye, Event, MAX_PLAYERS, MAX_ROUNDS};

/// Over twice what the most players take in the most rounds.
pub const MAX_BYTES: usize = 2 << 20;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[error("{}{problem}", .line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct Fault {
    /// From 1.
    pub line: Option<usize>,
    pub problem: Problem,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Problem {
    #[error("the file has no player, whose lines begin with 001")]
    NoPlayers,
    #[error("a tournament has at most {MAX_PLAYERS} players and {MAX_ROUNDS} rounds")]
    TooLarge,
    #[error("{text:?} at column {column} cannot be read; each field must be in its own columns")]
    Unreadable { column: usize, text: String },
    #[error("another player has the start number {0}")]
    NumberTaken(u16),
    #[error("no player has the start number {0}")]
    NoSuchPlayer(u16),
    #[error("round {round} does not agree with the line of player {opponent}")]
    Disagrees { round: usize, opponent: u16 },
    #[error("a name is not in UTF-8; save the file as UTF-8")]
    NotUtf8,
    #[error("team tournaments are not supported")]
    Teams,
    #[error("keeping players apart in only some of the rounds to come is not supported")]
    PartlyApart,
    #[error("a round robin that does not follow the Berger tables cannot be continued")]
    NotBerger,
    #[error("player {player} has a result such as ½-0 in round {round}, which is not supported")]
    OddResult { round: usize, player: u16 },
    #[error("acceleration is not supported")]
    Acceleration,
    #[error("points other than 1, ½ and 0, with 1 for the bye, are not supported")]
    OtherPoints,
    #[error("the pairing system {0:?} is not supported")]
    OtherSystem(String),
    #[error("{}", UnknownTieBreak(.0.clone()))]
    OtherTieBreak(String),
    #[error("an order of tie-breaks that does not begin with PTS is not supported")]
    PointsNotFirst,
    #[error("at most {0} pairs can be kept apart")]
    TooManyApart(usize),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    pub event: Event,
    /// Its first day, however the file writes it.
    pub start: String,
    /// Those asked for after the next round: the player's place, the round from 0, and the bye.
    pub later_byes: Vec<(usize, usize, Bye)>,
    /// What matters only to some uses: the list of tie-breaks, and the names' encoding.
    pub bad_order: Option<Fault>,
    pub bad_name: Option<Fault>,
}

/// One line of the file. Columns count characters, from 1.
struct Record {
    line: usize,
    chars: Vec<char>,
}

impl Record {
    /// What stands in these columns, trimmed.
    fn field(&self, first: usize, last: usize) -> String {
        let text: String = self.chars.iter().take(last).skip(first - 1).collect();
        text.trim().to_owned()
    }

    fn kind(&self) -> String {
        self.field(1, 3).to_uppercase()
    }

    fn rest(&self) -> String {
        self.field(4, usize::MAX)
    }

    fn fault(&self, problem: Problem) -> Fault {
        Fault { line: Some(self.line), problem }
    }

    fn unreadable(&self, column: usize, text: &str) -> Fault {
        self.fault(Problem::Unreadable { column, text: text.chars().take(20).collect() })
    }

    /// `None` if it is blank or 0.
    fn number(&self, first: usize, last: usize) -> Result<Option<u16>, Fault> {
        match self.field(first, last).as_str() {
            "" => Ok(None),
            text => text
                .parse()
                .map(|number| Some(number).filter(|&number| number > 0))
                .map_err(|_| self.unreadable(first, text)),
        }
    }
}

pub fn read(text: &str) -> Result<Report, Fault> {
    let text = text.replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r']));
    let record = |(line, text): (usize, &str)| Record {
        line,
        chars: text.trim_start_matches('\u{feff}').trim().chars().collect(),
    };
    let (mut players, headers): (Vec<_>, Vec<_>) =
        lines.map(record).partition(|record| record.kind() == "001");
    if players.is_empty() {
        return Err(Fault { line: None, problem: Problem::NoPlayers });
    } else if let Some(one_too_many) = players.get(MAX_PLAYERS) {
        return Err(one_too_many.fault(Problem::TooLarge));
    }
    let bad_name =
        players.iter().find(|record| record.chars.contains(&char::REPLACEMENT_CHARACTER));
    let bad_name = bad_name.map(|record| record.fault(Problem::NotUtf8));
    if !headers
        .iter()
        .any(|record| record.kind() == "XXC" && record.rest().to_lowercase().contains("rank"))
    {
        players.sort_by_cached_key(|record| record.number(5, 8).ok());
    }
    let mut report = Report {
        event: Event { players: players::read(&players)?, ..Event::default() },
        start: String::new(),
        later_byes: Vec::new(),
        bad_order: None,
        bad_name,
    };
    headers::read(&headers, &mut report)?;
    Ok(report)
}
