//! The facts behind a pair, for those who ask why, and what is wrong with one made by hand.

use rules::Color;
use serde::{Deserialize, Serialize};

use super::field::Field;
use super::{ColorRule, Obstacle};
use crate::Event;

/// `Who` names a player.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reasons<Who> {
    /// The higher of the two first: who, their half points, their place among those with that
    /// score from 1, and how many had it.
    pub sides: [(Who, u32, usize, usize); 2],
    /// Of those with the higher one's score, the first few whom they could not meet.
    pub barred: Vec<(Who, Obstacle)>,
    /// `None` if the colours are not those that the rules give.
    pub colors: Option<ColorRule>,
}

/// One round of an event, with everyone who was paired in it.
pub struct Referee(Field);

const BARRED_SHOWN: usize = 5;

impl Referee {
    pub fn of(event: &Event, round: usize) -> Self {
        Self(Field::of(event, round, |player| event.players[player].entry(round).is_paired()))
    }

    pub fn obstacle(&self, one: usize, other: usize) -> Option<Obstacle> {
        self.0.obstacle(self.0.place_of(one)?, self.0.place_of(other)?)
    }

    pub fn may_get_bye(&self, player: usize) -> bool {
        self.0.place_of(player).is_none_or(|place| self.0.all[place].may_get_bye)
    }

    /// Whether this colour is their third running, or puts them three out of balance.
    pub fn is_too_often(&self, player: usize, color: Color) -> bool {
        let wish = self.0.place_of(player).and_then(|place| self.0.all[place].preference);
        wish.is_some_and(|wish| {
            wish.strength == super::colors::Strength::Absolute && wish.color != color
        })
    }

    pub fn reasons<Who>(
        &self,
        (white, black): (usize, usize),
        name: impl Fn(usize) -> Who,
    ) -> Option<Reasons<Who>> {
        let (field, white, black) = (&self.0, self.0.place_of(white)?, self.0.place_of(black)?);
        let (higher, lower) = (white.min(black), white.max(black));
        let group = |place: usize| {
            (0..field.all.len())
                .filter(move |&other| field.all[other].score == field.all[place].score)
        };
        let side = |place: usize| {
            let one = &field.all[place];
            (
                name(one.player),
                one.score,
                group(place).take_while(|&other| other <= place).count(),
                group(place).count(),
            )
        };
        let barred =
            group(higher).filter(|&other| other != higher && other != lower).filter_map(|other| {
                Some((name(field.all[other].player), field.obstacle(higher, other)?))
            });
        let (color, rule) = field.color(higher, lower);
        Some(Reasons {
            sides: [side(higher), side(lower)],
            barred: barred.take(BARRED_SHOWN).collect(),
            colors: (color.is_white() == (higher == white)).then_some(rule),
        })
    }
}
