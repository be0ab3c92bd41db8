//! A game that waits for its players. An invitation, a challenge and an offer in the lobby differ
//! only in who may sit down and who gets to see it.

use serde::{Deserialize, Serialize};

use crate::play::{Player, Terms};
use crate::{GameId, Level, Person, PersonId};

/// Who a seat is meant for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Invitee {
    Me,
    Anyone,
    Person(PersonId),
    Bot(Level),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewTable {
    #[serde(default)]
    pub terms: Terms,
    /// White and then Black, for each board.
    pub seats: Vec<Invitee>,
    /// Whether a coin decides, at the start, if the sides change colours.
    #[serde(default)]
    pub random_colors: bool,
    /// Whether the lobby shows it. Otherwise it takes the link, or a challenge, to find it.
    #[serde(default)]
    pub listed: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Chair {
    Empty,
    /// For someone who has been challenged and has not answered.
    Reserved(Person),
    Taken(Player),
}

impl Chair {
    pub fn is_taken_by(&self, person: PersonId) -> bool {
        matches!(self, Self::Taken(player) if player.person() == Some(person))
    }

    pub fn is_reserved_for(&self, person: PersonId) -> bool {
        matches!(self, Self::Reserved(invited) if invited.id == person)
    }

    pub const fn person(&self) -> Option<&Person> {
        match self {
            Self::Reserved(person) | Self::Taken(Player::Person(person)) => Some(person),
            Self::Empty | Self::Taken(Player::Bot(_)) => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenTable {
    /// The game will have the same id.
    pub id: GameId,
    /// Rises when the host changes anything, so that nobody joins on terms they never saw.
    pub revision: u32,
    pub host: Person,
    pub terms: Terms,
    /// In the order of [`NewTable::seats`].
    pub chairs: Vec<Chair>,
    pub random_colors: bool,
    pub listed: bool,
}

impl OpenTable {
    pub const KEPT_DAYS: u32 = 7;

    pub fn seats(&self, person: PersonId) -> bool {
        self.chairs.iter().any(|chair| chair.is_taken_by(person))
    }

    pub const fn is_match(&self) -> bool {
        self.terms.variant.boards() > 1
    }

    pub fn is_full(&self) -> bool {
        self.chairs.iter().all(|chair| matches!(chair, Chair::Taken(_)))
    }

    /// Whether the players settle their seats and then start, which four who chose their table do.
    /// Any other game starts when the last seat is taken.
    pub const fn waits_for_start(&self) -> bool {
        self.is_match() && !self.random_colors
    }

    pub fn challenges(&self, person: PersonId) -> bool {
        self.chairs.iter().any(|chair| chair.is_reserved_for(person))
    }

    /// The chair that `person` would get: the one reserved for them, or the first empty one.
    pub fn chair_for(&self, person: PersonId) -> Option<usize> {
        let reserved = self.chairs.iter().position(|chair| chair.is_reserved_for(person));
        reserved.or_else(|| self.chairs.iter().position(|chair| *chair == Chair::Empty))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TableState {
    Open(Box<OpenTable>),
    /// The game of the same id has begun.
    Started,
}
