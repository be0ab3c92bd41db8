use rules::review::{Lapse, Motif};
use serde::{Deserialize, Serialize};

use super::{ListedHomework, Theme};

/// The reason that the reviews of a person's latest games give most often.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weakness {
    pub lapse: Lapse,
    pub motif: Motif,
    pub errors: u32,
    pub games: u32,
    /// The puzzles that train it. With none, the person's own mistakes do.
    pub theme: Option<Theme>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub puzzles_due: u32,
    /// These count the new with the due.
    pub mistakes_due: u32,
    pub white_due: u32,
    pub black_due: u32,
    /// What the caller has yet to finish, soonest first.
    pub homework: Vec<ListedHomework>,
    pub weakness: Option<Weakness>,
}
