use serde::{Deserialize, Serialize};

use super::{Outcome, Side, Task, Theme};
use crate::library::CollectionId;
use crate::play::Timestamp;
use crate::{DisplayName, Person, PersonId};

pub const MAX_TASKS: usize = 200;
pub const MAX_PUPILS: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct HomeworkId(pub i64);

/// What homework is made from. It is copied, so a later change to it changes no homework.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Material {
    Puzzles {
        theme: Option<Theme>,
        rating: u16,
        count: u8,
    },
    /// Its set-up positions, each solved by its main line.
    Collection(CollectionId),
    /// The giver's own. Each position in which its side is to move is a task.
    Repertoire {
        side: Side,
        chapter: Option<String>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assignment {
    pub title: DisplayName,
    pub material: Material,
    pub pupils: Vec<PersonId>,
    pub due_at: Timestamp,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedHomework {
    pub id: HomeworkId,
    pub title: DisplayName,
    pub due_at: Timestamp,
    pub tasks: u32,
    /// How many the caller has answered, if it is theirs to do.
    pub answered: Option<u32>,
    pub pupils: u32,
    /// The pupils who have answered all.
    pub finished: u32,
}

/// One pupil's first attempt at each task.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    pub pupil: Person,
    pub outcomes: Vec<Option<Outcome>>,
    pub is_late: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Homework {
    pub id: HomeworkId,
    pub title: DisplayName,
    pub due_at: Timestamp,
    pub tasks: Vec<Task>,
    /// Everyone's for an organiser, and for a pupil their own.
    pub marks: Vec<Marks>,
    /// The colour of the repertoire that it is from, which a pupil can add to their own.
    pub repertoire: Option<Side>,
}

impl Homework {
    /// Which of the solver's moves it was, its SAN, and how many played it.
    pub fn commonest_wrong_move(&self, task: usize) -> Option<(usize, &str, usize)> {
        let wrong = self.marks.iter().filter_map(|marks| match marks.outcomes.get(task)? {
            Some(Outcome::Wrong(turn, san)) => Some((*turn, san.as_str())),
            _ => None,
        });
        let counted = wrong
            .clone()
            .map(|one| (one.0, one.1, wrong.clone().filter(|other| *other == one).count()));
        counted.max_by_key(|&(.., count)| count)
    }
}
