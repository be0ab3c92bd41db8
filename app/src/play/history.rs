use std::cmp::Ordering;

use rules::game::Seat;
use rules::{Ending, UciMove};
use serde::{Deserialize, Serialize};

use super::GameInfo;
use crate::policy::{ClubSettings, Standing};
use crate::{Level, Person, PersonId};

/// A game as a list shows it, by its first board.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameSummary {
    pub info: GameInfo,
    pub ending: Option<Ending>,
    pub plies: usize,
    pub fen: String,
    pub last_move: Option<UciMove>,
    /// The seats whose turn it is, while the game goes on.
    pub to_move: Vec<Seat>,
    /// Whether an organiser has paused it.
    pub is_held: bool,
}

impl GameSummary {
    pub fn awaits(&self, person: PersonId) -> bool {
        self.to_move.iter().any(|&seat| self.info.holds(person, seat))
    }
}

/// One page of a person's games, the most recently played first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameList {
    pub games: Vec<GameSummary>,
    pub total: u32,
}

impl GameList {
    pub const PAGE_SIZE: u32 = 24;
}

/// What the app needs to know about its visitor.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overview {
    pub me: Person,
    pub has_stockfish: bool,
    pub suggested_level: Option<Level>,
    /// Games against people that go on, and the latest few others that have begun.
    pub unfinished: Vec<GameSummary>,
    pub standing: Standing,
    pub club: ClubSettings,
    /// Whether an organiser is showing a board to everyone.
    pub has_lesson: bool,
}

/// The level to play next, from results against bots, newest first. Each result is
/// the person's: `Greater` is a win.
///
/// Looks at the last three games at the level last played, and moves when they lean by two.
pub fn suggest_level(recent: &[(Level, Ordering)]) -> Option<Level> {
    let &(level, _) = recent.first()?;
    let at_level = recent.iter().take_while(|(played, _)| *played == level).take(3);
    let lean: i8 = at_level.map(|&(_, result)| result as i8).sum();
    let next = level.number().saturating_add_signed(lean / 2);
    Some(Level::try_from(next).unwrap_or(level))
}

#[cfg(test)]
mod tests {
    use std::cmp::Ordering::{Equal as Draw, Greater as Win, Less as Loss};

    use super::*;

    #[test]
    fn the_suggestion_follows_a_run_of_results() {
        let suggest = |recent: &[(u8, Ordering)]| {
            let recent: Vec<_> = recent.iter().map(|&(n, r)| (n.try_into().unwrap(), r)).collect();
            suggest_level(&recent).map(Level::number)
        };
        assert_eq!(suggest(&[]), None);
        assert_eq!(suggest(&[(3, Win)]), Some(3));
        assert_eq!(suggest(&[(3, Win), (3, Draw), (3, Win), (3, Loss)]), Some(4));
        assert_eq!(suggest(&[(3, Win), (2, Win), (2, Win)]), Some(3));
        assert_eq!(suggest(&[(3, Loss), (3, Loss)]), Some(2));
        assert_eq!(suggest(&[(3, Loss), (3, Win), (3, Loss)]), Some(3));
        assert_eq!(suggest(&[(1, Loss), (1, Loss)]), Some(1));
        assert_eq!(suggest(&[(10, Win), (10, Win)]), Some(10));
    }
}
