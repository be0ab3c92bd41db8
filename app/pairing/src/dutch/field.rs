//! What the Dutch system needs to know of the players in one round.

use std::cmp::Reverse;

use rules::Color;

use super::colors::{ColorRule, Preference, Strength, allot};
use crate::{Bye, Entry, Event};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Float {
    Down,
    Up,
}

pub struct Competitor {
    /// Their place in the event's list.
    pub player: usize,
    pub score: u32,
    /// Of the games that they played.
    pub colors: Vec<Color>,
    pub preference: Option<Preference>,
    /// In the last round, and in the one before.
    pub floats: [Option<Float>; 2],
    pub may_get_bye: bool,
    pub is_topscorer: bool,
    /// What they would get as the higher of two who have not played.
    pub first_color: Color,
}

/// Why two may not meet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    MetBefore,
    KeptApart,
    /// Both must have the same colour.
    Colors,
}

/// Those who are present, by score and then by start number.
pub struct Field {
    pub all: Vec<Competitor>,
    /// By one competitor and then the other.
    barred: Vec<Option<Obstacle>>,
}

impl Field {
    /// For the round after the first `done`, with the players that `is_present` names.
    pub fn of(event: &Event, done: usize, is_present: impl Fn(usize) -> bool) -> Self {
        let (mut all, mut turn) = (Vec::new(), first_color(event));
        for (index, player) in event.players.iter().enumerate() {
            let float = |ago: usize| {
                let round = done.checked_sub(ago)?;
                let Some((opponent, _)) = player.entry(round).game() else {
                    return (player.entry(round).points() > 0).then_some(Float::Down);
                };
                let (own, theirs) =
                    (player.points_after(round), event.players[opponent].points_after(round));
                (own != theirs).then_some(if own > theirs { Float::Down } else { Float::Up })
            };
            let colors: Vec<_> =
                player.entries(done).filter_map(Entry::game).map(|(_, color)| color).collect();
            let score = player.points_after(done);
            let is_free_point = |entry| {
                matches!(
                    entry,
                    Entry::Bye(Bye::Paired | Bye::Full) | Entry::Forfeit { is_won: true, .. }
                )
            };
            if is_present(index) {
                all.push(Competitor {
                    player: index,
                    score,
                    preference: Preference::after(&colors),
                    colors,
                    floats: [float(1), float(2)],
                    may_get_bye: !player.entries(done).any(is_free_point),
                    is_topscorer: event.rounds == Some(done + 1) && score > done as u32,
                    first_color: turn,
                });
            }
            if is_present(index) || player.entries(done).any(Entry::is_paired) {
                turn = !turn;
            }
        }
        all.sort_by_key(|one| (Reverse(one.score), one.player));

        let mut field = Self { barred: vec![None; all.len() * all.len()], all };
        let mut places = vec![None; event.players.len()];
        field.all.iter().enumerate().for_each(|(place, one)| places[one.player] = Some(place));
        let mut bar = |one: usize, other: usize, why| {
            if let Some((one, other)) = places[one].zip(places[other]) {
                field.barred[one * field.all.len() + other] = Some(why);
            }
        };
        for group in event.apart.iter().filter(|group| group.rounds.contains(&done)) {
            for &one in &group.players {
                group.players.iter().for_each(|&other| bar(one, other, Obstacle::KeptApart));
            }
        }
        for (one, player) in event.players.iter().enumerate() {
            player
                .entries(done)
                .filter_map(Entry::game)
                .for_each(|(other, _)| bar(one, other, Obstacle::MetBefore));
        }
        field
    }

    pub fn place_of(&self, player: usize) -> Option<usize> {
        self.all.iter().position(|one| one.player == player)
    }

    /// C1 and C3.
    pub fn obstacle(&self, one: usize, other: usize) -> Option<Obstacle> {
        let must_have = |place: usize| {
            let one = &self.all[place];
            one.preference
                .filter(|wish| wish.strength == Strength::Absolute && !one.is_topscorer)
                .map(|wish| wish.color)
        };
        let clash = must_have(one).is_some() && must_have(one) == must_have(other);
        self.barred[one * self.all.len() + other].or(clash.then_some(Obstacle::Colors))
    }

    /// The colour of the higher of two, and the rule that gives it.
    pub fn color(&self, higher: usize, lower: usize) -> (Color, ColorRule) {
        allot(&self.all[higher], &self.all[lower])
    }
}

/// If the event does not say, it shows in the first round. Before that it is White.
pub fn first_color(event: &Event) -> Color {
    let shown = || {
        let counted = event.players.iter().filter(|player| player.entry(0).is_paired());
        counted.enumerate().find_map(|(number, player)| match player.entry(0) {
            Entry::Game { color, .. } | Entry::Forfeit { color: Some(color), .. } => {
                Some(color ^ (number % 2 == 1))
            }
            _ => None,
        })
    };
    event.first_color.or_else(shown).unwrap_or(Color::White)
}
