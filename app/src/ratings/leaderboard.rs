use serde::{Deserialize, Serialize};

use super::Category;
use crate::play::ShownRating;
use crate::{Level, Person};

/// `GET` gives the [`Leaderboard`] as JSON.
pub const LEADERBOARD_PATH: &str = "/api/leaderboard";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leaderboard {
    /// The categories in which anyone has played a rated game.
    pub club: Vec<Ranking>,
    /// Most points first; of equals, whoever got there sooner.
    pub computer: Vec<ComputerEntry>,
}

impl Leaderboard {
    pub const MAX_ENTRIES: usize = 200;
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ranking {
    pub category: Category,
    /// Highest first, with provisional ratings after all the others.
    pub entries: Vec<RatedEntry>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RatedEntry {
    pub person: Person,
    pub rating: ShownRating,
    pub games: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ComputerEntry {
    pub person: Person,
    pub score: ComputerScore,
}

/// What someone's unaided wins over the computer come to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ComputerScore {
    pub points: u32,
    pub wins: u32,
    pub best_level: Level,
}

impl ComputerScore {
    /// Later wins at a level earn nothing, so the way up is a stronger opponent.
    pub const SCORING_WINS: u32 = 10;

    pub const fn points_for(level: Level) -> u32 {
        (level.number() as u32).pow(2)
    }

    /// From the number of wins at each level that was beaten.
    pub fn of(wins: &[(Level, u32)]) -> Option<Self> {
        let points =
            |&(level, wins): &(Level, u32)| Self::points_for(level) * wins.min(Self::SCORING_WINS);
        Some(Self {
            best_level: wins.iter().map(|&(level, _)| level).max()?,
            points: wins.iter().map(points).sum(),
            wins: wins.iter().map(|(_, wins)| wins).sum(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_number_of_easy_wins_matches_one_hard_one() {
        let fourth = Level::try_from(4).unwrap();
        let points = |wins: &[_]| ComputerScore::of(wins).map(|score| score.points);
        assert_eq!(points(&[(Level::WEAKEST, 500)]), Some(10));
        assert_eq!(points(&[(fourth, 1)]), Some(16));
        assert_eq!(points(&[]), None);
        assert_eq!(
            ComputerScore::of(&[(Level::STRONGEST, 2), (fourth, 11)]),
            Some(ComputerScore { points: 360, wins: 13, best_level: Level::STRONGEST })
        );
    }
}
