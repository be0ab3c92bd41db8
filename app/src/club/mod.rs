//! Meeting people: open tables, the lobby and friends.

mod lobby;
mod table;

use serde::{Deserialize, Serialize};

pub use lobby::{Friendship, Inbox, Lobby, Member, News, Share};
pub use table::{Chair, Invitee, NewTable, OpenTable, TableState};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClubFault {
    #[error("there is no such table; it may have been withdrawn")]
    NoSuchTable,
    #[error("there is no such person")]
    NoSuchPerson,
    #[error("only the table's host can do that")]
    NotHost,
    #[error("you have no place at this table")]
    NotAtTable,
    #[error("no seat is free for you")]
    NoFreeSeat,
    #[error("the host has changed the terms since you saw them")]
    TermsChanged,
    #[error("a table has one seat for its host, and no person twice")]
    BadSeating,
    #[error("a rated game is for people with accounts")]
    NeedsAccount,
    #[error("a rated game has even clocks, the usual start and no bots")]
    UnevenRatedGame,
    #[error("a bughouse match has even clocks, the usual start and casual rules")]
    UnevenMatch,
    #[error("every seat must be taken first")]
    NotFull,
    #[error("a person may have {limit} tables waiting at once")]
    TooManyTables { limit: u32 },
    #[error("a person may have {limit} friends and requests")]
    TooManyFriends { limit: u32 },
}

impl ClubFault {
    pub const fn http_status(&self) -> u16 {
        match self {
            Self::NoSuchTable | Self::NoSuchPerson => 404,
            Self::NotHost | Self::NotAtTable | Self::NeedsAccount => 403,
            Self::NoFreeSeat
            | Self::NotFull
            | Self::TermsChanged
            | Self::TooManyTables { .. }
            | Self::TooManyFriends { .. } => 409,
            Self::BadSeating | Self::UnevenRatedGame | Self::UnevenMatch => 422,
        }
    }
}
