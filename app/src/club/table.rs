//! A game that waits for its players. An invitation, a challenge and an offer in the lobby differ
//! only in who may sit down and who gets to see it.

use rules::Position;
use rules::game::Discipline;
use serde::{Deserialize, Serialize};

use super::ClubFault;
use crate::play::{Player, Terms, start_position};
use crate::{Bot, Error, GameId, Person, PersonId, Result};

/// Who a seat is meant for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Invitee {
    Me,
    Anyone,
    Person(PersonId),
    Bot(Bot),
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
    /// Rises when the host changes the set-up, so that nobody joins on terms they never saw.
    pub revision: u32,
    pub host: Person,
    pub terms: Terms,
    /// In the order of [`NewTable::seats`].
    pub chairs: Vec<Chair>,
    pub random_colors: bool,
    pub listed: bool,
    /// Those seated for a match who have no page open. Only a request for this one table says.
    #[serde(default)]
    pub away: Vec<PersonId>,
}

impl OpenTable {
    pub const KEPT_DAYS: u32 = 7;

    pub fn seats(&self, person: PersonId) -> bool {
        self.chairs.iter().any(|chair| chair.is_taken_by(person))
    }

    /// Everyone who sits at the table or is challenged to.
    pub fn people(&self) -> impl Iterator<Item = PersonId> {
        self.chairs.iter().filter_map(|chair| Some(chair.person()?.id))
    }

    pub const fn is_match(&self) -> bool {
        self.terms.variant.is_match()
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

    /// Whether `person` sits here or could.
    pub fn has_place_for(&self, person: PersonId) -> bool {
        self.seats(person) || self.chair_for(person).is_some()
    }

    /// Frees a person's chair, and says whether the table is still wanted. A challenge to one
    /// person is not an offer to everyone, and only a queue for quick pairing outlives its host.
    #[must_use]
    pub fn stand_up(&mut self, person: PersonId) -> bool {
        for chair in &mut self.chairs {
            if chair.person().is_some_and(|holder| holder.id == person) {
                *chair = Chair::Empty;
            }
        }
        if self.host.id == person {
            let mut others = self.chairs.iter().filter_map(Chair::person);
            let next = others.find(|other| self.random_colors && self.seats(other.id)).cloned();
            let Some(next) = next else { return false };
            self.host = next;
        }
        self.is_match()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TableState {
    Open(Box<OpenTable>),
    /// The game of the same id has begun.
    Started,
}

impl Terms {
    /// The start position, if a game can be played on these terms.
    pub fn check(&self) -> Result<Position> {
        if self.time_control.is_some_and(|control| !control.0.iter().all(|time| time.is_playable()))
        {
            Err(Error::BadTimeControl)
        } else if self.rated && !self.can_be_rated() {
            Err(ClubFault::UnevenRatedGame.into())
        } else if self.variant.is_match()
            && (!self.can_be_rated() || self.discipline != Discipline::Casual)
        {
            Err(ClubFault::UnevenMatch.into())
        } else {
            start_position(self.variant, self.fen.as_deref())
        }
    }
}

#[cfg(test)]
mod tests {
    use rules::Variant;

    use super::*;

    #[test]
    fn a_queue_passes_to_someone_who_sits_and_never_to_one_who_is_only_challenged() {
        let person = |id| Person::guest(PersonId(id));
        let seated = |id| Chair::Taken(Player::Person(person(id)));
        let mut table = OpenTable {
            id: GameId::from_random([0; 8]),
            revision: 0,
            host: person(1),
            terms: Terms { variant: Variant::Bughouse, ..Terms::default() },
            chairs: vec![seated(1), Chair::Reserved(person(2)), seated(3), Chair::Empty],
            random_colors: true,
            listed: true,
            away: Vec::new(),
        };
        assert!(table.stand_up(PersonId(1)));
        assert_eq!(table.host, person(3));
        assert!(!table.stand_up(PersonId(3)));
    }
}
