use serde::{Deserialize, Serialize};

use super::OpenTable;
use crate::play::GameSummary;
use crate::{GameId, Person};

/// How the caller stands to another person.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Friendship {
    Friends,
    /// The caller has asked.
    Asked,
    /// The other has asked.
    Asking,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub person: Person,
    pub online: bool,
    /// The game that they have open and are playing in.
    pub playing: Option<GameId>,
    pub friendship: Option<Friendship>,
}

/// The club as the caller sees it now.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    /// How many others have a page open.
    pub online: u32,
    /// The caller's friends and requests, here or not, and up to [`Self::PEOPLE_SHOWN`] others.
    pub people: Vec<Member>,
    /// Listed tables whose host is here, oldest first.
    pub tables: Vec<OpenTable>,
    /// Other people's games with a recent move.
    pub games: Vec<GameSummary>,
}

impl Lobby {
    pub const PEOPLE_SHOWN: usize = 100;
    pub const TABLES_SHOWN: usize = 50;
    pub const GAMES_SHOWN: u32 = 12;
}

/// What waits for the caller.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inbox {
    /// Where they sit, or have been challenged to.
    pub tables: Vec<OpenTable>,
    pub friend_requests: Vec<Person>,
}

/// Sent on the socket unasked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum News {
    /// The lobby or a table is worth asking for again. Not sent to a socket that watches a game.
    Lobby,
    /// So is the viewer's inbox, or their overview.
    Inbox,
    /// A table where the viewer sat has become this game.
    Started(GameId),
    /// The viewer's challenge at this table was turned down.
    Declined(GameId),
    /// The host of this table has given the viewer's seat up.
    Unseated(GameId),
    /// The host has changed the terms of this table, where the viewer sits or is asked to.
    TermsChanged(GameId),
    /// An organiser has seated the viewer at this game.
    Seated(GameId),
    /// A round has been published in this tournament, which the viewer has entered.
    Paired(crate::tournament::TournamentId),
    /// An organiser has begun to show a board to everyone.
    Lesson,
}

/// A link that works from another device, and its QR code.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    pub link: String,
    /// The code's width in modules.
    pub qr_size: u32,
    /// Its dark modules, as SVG path data.
    pub qr_path: String,
}
