use pairing::Bye;
use serde::{Deserialize, Serialize};

use super::{BoardId, BoardResult, EntrantId, Settings};
use crate::{Bot, DisplayName, PersonId};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entering {
    /// Only an organiser enters other people.
    People(Vec<PersonId>),
    Bot(Bot),
    /// Names, one to a line, each perhaps with a rating.
    List(String),
}

/// Those that name a round do nothing new when they are sent twice.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    // For anyone.
    Join,

    // For a director, or the entrant.
    CheckIn {
        entrant: EntrantId,
        is_here: bool,
    },
    /// Before the first round it takes them off the list.
    Withdraw {
        entrant: EntrantId,
        has_withdrawn: bool,
    },
    /// An entrant's own is worth what the settings say.
    Bye {
        entrant: EntrantId,
        round: u8,
        bye: Option<Bye>,
    },
    Berserk {
        entrant: EntrantId,
        is_berserk: bool,
    },

    // For a player at that board.
    Claim {
        board: BoardId,
        result: BoardResult,
    },

    // For a director, or a player at that board while it has none.
    Sheet {
        board: BoardId,
        pgn: String,
    },

    // For a director.
    Change(Settings),
    Enter(Entering),
    Rate {
        entrant: EntrantId,
        rating: Option<u16>,
    },
    /// For an entrant who is only a name.
    Rename {
        entrant: EntrantId,
        name: DisplayName,
    },
    KeepApart {
        pair: [EntrantId; 2],
        are_apart: bool,
    },
    /// Makes the draft of a round, or makes it again. With `anyhow` it may break the rules.
    Pair {
        round: u8,
        #[serde(default)]
        anyhow: bool,
    },
    Discard {
        round: u8,
    },
    /// Each takes the other's place in a round that has not started.
    Swap {
        round: u8,
        pair: [EntrantId; 2],
    },
    /// A new board in the latest round, for two who have none. White is first.
    Seat {
        round: u8,
        pair: [EntrantId; 2],
    },
    Unseat {
        board: BoardId,
    },
    Move {
        board: BoardId,
        on_screen: bool,
    },
    Publish {
        round: u8,
    },
    /// An arena's round is 0.
    Start {
        round: u8,
    },
    Score {
        board: BoardId,
        result: Option<BoardResult>,
    },
    End,
    Delete,
}
