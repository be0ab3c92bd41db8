//! Ranks, by points and tie-breaks.

use std::cmp::Ordering;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Bye, Entry, Event, Outcome, System};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub enum TieBreak {
    Points,
    Buchholz,
    BuchholzCut,
    SonnebornBerger,
    DirectEncounter,
    Wins,
    GamesWon,
    Progressive,
    OpponentsRating,
    Koya,
}

const CODES: [(TieBreak, &str); 10] = [
    (TieBreak::Points, "PTS"),
    (TieBreak::Buchholz, "BH"),
    (TieBreak::BuchholzCut, "BH/C1"),
    (TieBreak::SonnebornBerger, "SB"),
    (TieBreak::DirectEncounter, "DE"),
    (TieBreak::Wins, "WIN"),
    (TieBreak::GamesWon, "WON"),
    (TieBreak::Progressive, "PS"),
    (TieBreak::OpponentsRating, "ARO"),
    (TieBreak::Koya, "KS"),
];

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "the tie-break {0:?} is not supported; those that are: PTS, BH, BH/C1, SB, DE, WIN, WON, PS, ARO, KS"
)]
pub struct UnknownTieBreak(pub String);

impl TieBreak {
    pub fn all() -> impl Iterator<Item = Self> {
        CODES.into_iter().map(|(one, _)| one)
    }

    pub const fn code(self) -> &'static str {
        CODES[self as usize].1
    }

    /// Buchholz tells nothing where all meet all, and Koya is for there alone.
    pub const fn suits(self, system: System) -> bool {
        match system {
            System::Swiss => !matches!(self, Self::Koya),
            System::RoundRobin { .. } => !matches!(self, Self::Buchholz | Self::BuchholzCut),
        }
    }

    /// With points first.
    pub fn usual(system: System) -> Vec<Self> {
        use TieBreak::*;
        match system {
            System::Swiss => {
                vec![Points, BuchholzCut, Buchholz, SonnebornBerger, DirectEncounter, Wins]
            }
            System::RoundRobin { .. } => vec![Points, DirectEncounter, Wins, SonnebornBerger, Koya],
        }
    }
}

impl FromStr for TieBreak {
    type Err = UnknownTieBreak;

    fn from_str(code: &str) -> Result<Self, UnknownTieBreak> {
        let wanted = code.trim().replace('-', "/");
        Self::all()
            .find(|one| one.code().eq_ignore_ascii_case(&wanted))
            .ok_or_else(|| UnknownTieBreak(code.trim().into()))
    }
}

impl TryFrom<String> for TieBreak {
    type Error = UnknownTieBreak;

    fn try_from(code: String) -> Result<Self, UnknownTieBreak> {
        code.parse()
    }
}

impl From<TieBreak> for &str {
    fn from(one: TieBreak) -> Self {
        one.code()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Standing {
    pub player: usize,
    /// From 1. Those still tied share the best.
    pub rank: usize,
    /// One for each of the order. Direct encounter is a place among the tied, where it gives one.
    pub values: Vec<Option<f64>>,
}

/// An event after the rounds that have been paired. A game that goes on counts for nothing yet.
pub struct Table<'a> {
    event: &'a Event,
    rounds: usize,
    /// In halves, as each player has them and as their opponents count them.
    points: Vec<u32>,
    adjusted: Vec<u32>,
}

fn is_skipped(entry: Entry) -> bool {
    matches!(entry, Entry::Bye(Bye::Half | Bye::Zero) | Entry::Forfeit { is_won: false, .. })
}

impl<'a> Table<'a> {
    pub fn of(event: &'a Event) -> Self {
        let rounds = event.rounds_paired();
        let points: Vec<_> =
            event.players.iter().map(|player| player.points_after(rounds)).collect();
        let adjusted = event.players.iter().zip(&points).map(|(player, points)| {
            let after_leaving = player.entries(rounds).rev().take_while(|&entry| is_skipped(entry));
            let gifts = after_leaving
                .filter(|&entry| entry == Entry::Bye(Bye::Zero) && event.system == System::Swiss);
            points + gifts.count() as u32
        });
        Self { event, rounds, adjusted: adjusted.collect(), points }
    }

    /// The opponent, if the round counts as a game against them.
    fn met(&self, entry: Entry) -> Option<usize> {
        entry.opponent().filter(|_| entry.game().is_some() || self.event.system != System::Swiss)
    }

    /// What a round is worth to Buchholz and Sonneborn-Berger, in halves.
    fn worth(&self, player: usize, entry: Entry) -> u32 {
        match (self.met(entry), entry.opponent()) {
            (Some(opponent), _) => self.adjusted[opponent],
            (None, Some(absent)) => self.points[player].min(self.adjusted[absent]),
            _ if self.event.system == System::Swiss => self.points[player].min(self.rounds as u32),
            _ => 0,
        }
    }

    /// `None` for direct encounter, and for a mean of no ratings or of a missing one.
    pub fn value(&self, player: usize, tie_break: TieBreak) -> Option<f64> {
        let own = &self.event.players[player];
        let entries = || own.entries(self.rounds);
        let worth = |entry| self.worth(player, entry);
        let halves = match tie_break {
            TieBreak::DirectEncounter => return None,
            TieBreak::Points => self.points[player],
            TieBreak::Buchholz => entries().map(worth).sum(),
            TieBreak::BuchholzCut => {
                let cut = entries().map(|entry| (!is_skipped(entry), worth(entry))).min();
                entries().map(worth).sum::<u32>() - cut.map_or(0, |(_, worth)| worth)
            }
            TieBreak::SonnebornBerger => {
                return Some(
                    f64::from(entries().map(|entry| worth(entry) * entry.points()).sum::<u32>())
                        / 4.0,
                );
            }
            TieBreak::Wins => 2 * entries().filter(|entry| entry.points() == 2).count() as u32,
            TieBreak::GamesWon => {
                2 * entries()
                    .filter(|entry| {
                        matches!(entry, Entry::Game { outcome: Some(Outcome::Win), .. })
                    })
                    .count() as u32
            }
            TieBreak::Progressive => (1..=self.rounds).map(|rounds| own.points_after(rounds)).sum(),
            TieBreak::OpponentsRating => {
                let rating =
                    |(opponent, _): (usize, _)| self.event.players[opponent].rating.map(u32::from);
                let ratings: Vec<_> =
                    entries().filter_map(Entry::game).map(rating).collect::<Option<_>>()?;
                let count = ratings.len() as u32;
                2 * (2 * ratings.iter().sum::<u32>() + count).checked_div(2 * count)?
            }
            TieBreak::Koya => {
                let has_half = |other: usize| {
                    let games =
                        self.event.players[other].entries(self.rounds).filter_map(Entry::opponent);
                    self.points[other] as usize >= games.count()
                };
                entries()
                    .filter(|&entry| self.met(entry).is_some_and(has_half))
                    .map(Entry::points)
                    .sum()
            }
        };
        Some(f64::from(halves) / 2.0)
    }

    /// By rank, and then by start number.
    pub fn standings(&self, order: &[TieBreak]) -> Vec<Standing> {
        let row = |player| Standing {
            player,
            rank: 1,
            values: order.iter().map(|&one| self.value(player, one)).collect(),
        };
        let mut rows: Vec<_> = (0..self.points.len()).map(row).collect();
        for (column, &tie_break) in order.iter().enumerate() {
            for tied in rows.chunk_by_mut(|one, other| one.rank == other.rank) {
                if tie_break != TieBreak::DirectEncounter {
                    split(tied, |row| row.values[column]);
                    continue;
                }
                let first = tied[0].rank;
                self.split_by_encounters(tied);
                if tied.iter().any(|row| row.rank != first) {
                    tied.iter_mut()
                        .for_each(|row| row.values[column] = Some((row.rank - first + 1) as f64));
                }
            }
        }
        rows
    }

    fn split_by_encounters(&self, tied: &mut [Standing]) {
        let players: Vec<_> = tied.iter().map(|row| row.player).collect();
        // The points among the tied, and the most that they could be.
        let reach = |player: usize| {
            let own = &self.event.players[player];
            players.iter().filter(|&&other| other != player).fold(
                (0.0, 0.0),
                |(sure, most), &other| {
                    let games =
                        own.entries(self.rounds).filter(|&entry| self.met(entry) == Some(other));
                    let (sum, count) =
                        games.fold((0, 0), |(sum, count), entry| (sum + entry.points(), count + 1));
                    let mean = (count > 0).then(|| f64::from(sum) / f64::from(count));
                    (sure + mean.unwrap_or(0.0), most + mean.unwrap_or(2.0))
                },
            )
        };
        let mut reaches: Vec<(usize, (f64, f64))> =
            players.iter().map(|&player| (player, reach(player))).collect();
        reaches.sort_by(|(_, one), (_, other)| other.0.total_cmp(&one.0));
        let have_all_met = reaches.iter().all(|(_, (sure, most))| sure == most);
        let is_clear = |&place: &usize| {
            reaches[place + 1..].iter().all(|(_, other)| reaches[place].1.0 > other.1)
        };
        let leaders = if have_all_met {
            reaches.len()
        } else {
            (0..reaches.len()).take_while(is_clear).count()
        };
        split(tied, |row| {
            reaches[..leaders]
                .iter()
                .find(|(player, _)| *player == row.player)
                .map(|(_, (sure, _))| *sure)
        });
        for smaller in tied.chunk_by_mut(|one, other| one.rank == other.rank) {
            if (2..players.len()).contains(&smaller.len()) {
                self.split_by_encounters(smaller);
            }
        }
    }
}

/// Orders rows of one rank by a value, the greatest first, and gives them their new ranks.
fn split(tied: &mut [Standing], value: impl Fn(&Standing) -> Option<f64>) {
    let mut rank = tied[0].rank;
    tied.sort_by(|one, other| value(other).partial_cmp(&value(one)).unwrap_or(Ordering::Equal));
    for equals in tied.chunk_by_mut(|one, other| value(one) == value(other)) {
        equals.iter_mut().for_each(|row| row.rank = rank);
        rank += equals.len();
    }
}
