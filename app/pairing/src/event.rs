//! A tournament of rounds as a cross table has it. Players and rounds are counted from 0, and points
//! in halves.

use std::ops::RangeInclusive;

use rules::Color;
use serde::{Deserialize, Serialize};

use crate::TieBreak;

pub const MAX_PLAYERS: usize = 1000;
pub const MAX_ROUNDS: usize = 60;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum System {
    #[default]
    Swiss,
    RoundRobin {
        cycles: usize,
    },
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Event {
    pub name: String,
    pub system: System,
    /// How many there are in all. Without it, no round is known to be the last.
    pub rounds: Option<usize>,
    /// What the top seed has in the first round.
    pub first_color: Option<Color>,
    /// In the order of their start numbers.
    pub players: Vec<Player>,
    pub apart: Vec<Apart>,
    /// Points first, if it is to count.
    pub order: Vec<TieBreak>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Player {
    /// The start number by which others know them.
    pub number: u16,
    pub name: String,
    pub rating: Option<u16>,
    /// A bye in the round to be paired is an absence from it. Missing rounds are byes of no points.
    pub rounds: Vec<Entry>,
}

/// Players of whom no two may meet in these rounds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Apart {
    pub players: Vec<usize>,
    pub rounds: RangeInclusive<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Loss,
    Draw,
    Win,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bye {
    /// The odd player's, which is worth a win.
    Paired,
    Full,
    Half,
    Zero,
}

/// One player's round.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    /// It has no outcome while it goes on.
    Game {
        opponent: usize,
        color: Color,
        outcome: Option<Outcome>,
    },
    Forfeit {
        opponent: usize,
        color: Option<Color>,
        is_won: bool,
    },
    Bye(Bye),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Round {
    /// White and Black, from the first board down.
    pub pairs: Vec<(usize, usize)>,
    pub bye: Option<usize>,
}

impl Bye {
    pub const fn points(self) -> u32 {
        match self {
            Self::Paired | Self::Full => 2,
            Self::Half => 1,
            Self::Zero => 0,
        }
    }
}

impl Entry {
    pub fn points(self) -> u32 {
        match self {
            Self::Game { outcome, .. } => outcome.map_or(0, |outcome| outcome as u32),
            Self::Forfeit { is_won, .. } => 2 * u32::from(is_won),
            Self::Bye(bye) => bye.points(),
        }
    }

    pub const fn opponent(self) -> Option<usize> {
        match self {
            Self::Game { opponent, .. } | Self::Forfeit { opponent, .. } => Some(opponent),
            Self::Bye(_) => None,
        }
    }

    /// The opponent and the colour, if they sat down to play.
    pub const fn game(self) -> Option<(usize, Color)> {
        if let Self::Game { opponent, color, .. } = self { Some((opponent, color)) } else { None }
    }

    /// Whether the player took part in the pairing of that round.
    pub const fn is_paired(self) -> bool {
        !matches!(self, Self::Bye(Bye::Full | Bye::Half | Bye::Zero))
    }
}

impl Player {
    pub fn entry(&self, round: usize) -> Entry {
        self.rounds.get(round).copied().unwrap_or(Entry::Bye(Bye::Zero))
    }

    /// The first `rounds` of them.
    pub fn entries(&self, rounds: usize) -> impl DoubleEndedIterator<Item = Entry> {
        (0..rounds).map(|round| self.entry(round))
    }

    pub fn points_after(&self, rounds: usize) -> u32 {
        self.entries(rounds).map(Entry::points).sum()
    }

    pub fn set(&mut self, round: usize, entry: Entry) {
        if self.rounds.len() <= round {
            self.rounds.resize(round + 1, Entry::Bye(Bye::Zero));
        }
        self.rounds[round] = entry;
    }
}

impl Event {
    pub fn rounds_paired(&self) -> usize {
        let last = |player: &Player| player.rounds.iter().rposition(|entry| entry.is_paired());
        self.players.iter().filter_map(last).max().map_or(0, |last| last + 1)
    }

    /// Writes a game into both players' rows. `outcome` is White's.
    pub fn record(
        &mut self,
        round: usize,
        (white, black): (usize, usize),
        outcome: Option<Outcome>,
    ) {
        let theirs =
            outcome.map(|white| [Outcome::Win, Outcome::Draw, Outcome::Loss][white as usize]);
        self.players[white]
            .set(round, Entry::Game { opponent: black, color: Color::White, outcome });
        self.players[black]
            .set(round, Entry::Game { opponent: white, color: Color::Black, outcome: theirs });
    }

    /// `winner` is `None` if neither came.
    pub fn record_forfeit(
        &mut self,
        round: usize,
        (white, black): (usize, usize),
        winner: Option<Color>,
    ) {
        for (own, opponent, color) in [(white, black, Color::White), (black, white, Color::Black)] {
            let is_won = winner == Some(color);
            self.players[own].set(round, Entry::Forfeit { opponent, color: Some(color), is_won });
        }
    }
}
