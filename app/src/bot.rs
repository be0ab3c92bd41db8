//! The computer's players: ten levels of engine, and seven personas that play like people.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Level;

/// Each persona's rating, its name, and the rating of the Maia net that it plays by.
const PERSONAS: [(u16, &str, u16); 7] = [
    (800, "Pip", 1100),
    (1000, "Wren", 1100),
    (1200, "Robin", 1200),
    (1400, "Jay", 1400),
    (1600, "Magpie", 1600),
    (1800, "Kestrel", 1800),
    (2000, "Raven", 1900),
];

/// An opponent that errs as much as lichess's rapid players of its rating.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Persona(u8);

/// In JSON and in the database it is a number: a level's own, or a persona's rating.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u16", into = "u16")]
pub enum Bot {
    Level(Level),
    Persona(Persona),
}

#[derive(Debug, thiserror::Error)]
#[error("a bot is a level from 1 to 10, or a persona from 800 to 2000 in steps of 200")]
pub struct NoSuchBot;

impl Persona {
    pub const COUNT: usize = PERSONAS.len();

    /// The weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// Its place in [`Self::all`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn rating(self) -> u16 {
        PERSONAS[self.index()].0
    }

    pub const fn name(self) -> &'static str {
        PERSONAS[self.index()].1
    }

    pub const fn net(self) -> u16 {
        PERSONAS[self.index()].2
    }
}

impl Bot {
    pub fn all() -> impl Iterator<Item = Self> {
        Level::all().map(Self::Level).chain(Persona::all().map(Self::Persona))
    }

    pub const fn number(self) -> u16 {
        match self {
            Self::Level(level) => level.number() as u16,
            Self::Persona(persona) => persona.rating(),
        }
    }

    pub const fn rating(self) -> u16 {
        match self {
            Self::Level(level) => level.rating(),
            Self::Persona(persona) => persona.rating(),
        }
    }

    pub const fn level(self) -> Option<Level> {
        if let Self::Level(level) = self { Some(level) } else { None }
    }

    pub const fn persona(self) -> Option<Persona> {
        if let Self::Persona(persona) = self { Some(persona) } else { None }
    }

    /// Of these, the one that gives someone of this rating the closest game.
    pub fn nearest(rating: u16, among: impl Iterator<Item = Self>) -> Option<Self> {
        among.min_by_key(|bot| bot.rating().abs_diff(rating))
    }
}

impl From<Level> for Bot {
    fn from(level: Level) -> Self {
        Self::Level(level)
    }
}

impl From<Persona> for Bot {
    fn from(persona: Persona) -> Self {
        Self::Persona(persona)
    }
}

impl From<Bot> for u16 {
    fn from(bot: Bot) -> Self {
        bot.number()
    }
}

impl TryFrom<u16> for Bot {
    type Error = NoSuchBot;

    fn try_from(number: u16) -> Result<Self, NoSuchBot> {
        Self::all().find(|bot| bot.number() == number).ok_or(NoSuchBot)
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
