use serde::{Deserialize, Serialize};

use super::{Filter, LibraryId};
use crate::PersonId;
use crate::play::Timestamp;

/// Who may change a collection. Anyone may read it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Owner {
    /// The operator, at the command line.
    Club,
    Person(PersonId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CollectionId(pub i64);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CollectionKind {
    /// The games that the owner played here. The page names it in the reader's language.
    Played,
    Named(String),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Collection {
    pub id: CollectionId,
    pub owner: Owner,
    pub kind: CollectionKind,
    pub games: u32,
}

/// The games that an action applies to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Selection {
    Games(Vec<LibraryId>),
    /// Every game that the filter finds, on all its pages.
    Matching(Box<Filter>),
    /// The same, without these.
    MatchingExcept {
        filter: Box<Filter>,
        except: Vec<LibraryId>,
    },
}

impl Selection {
    /// See [`Filter::reads_games`].
    pub fn reads_games(&self) -> bool {
        self.filter().is_some_and(Filter::reads_games)
    }

    pub fn filter(&self) -> Option<&Filter> {
        match self {
            Self::Games(_) => None,
            Self::Matching(filter) | Self::MatchingExcept { filter, .. } => Some(filter),
        }
    }
}

impl From<Filter> for Selection {
    fn from(filter: Filter) -> Self {
        Self::Matching(Box::new(filter))
    }
}

/// Names a removal. It is no secret: only the removal's owner can use it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct UndoToken(pub i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Removal {
    pub games: u32,
    pub undo: UndoToken,
}

/// A removal that can still be undone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Restorable {
    pub removal: Removal,
    /// The collections that the games were taken from, as they were called then.
    pub from: Vec<CollectionKind>,
    pub until: Timestamp,
}
