//! Training: puzzles, a repertoire, endgames, homework, and a person's games from other sites.

pub mod course;
mod fault;
mod homework;
mod progress;
mod puzzle;
mod repertoire;
mod sites;
mod task;

pub use fault::TrainingFault;
pub use homework::{
    Assignment, Homework, HomeworkId, ListedHomework, MAX_PUPILS, MAX_TASKS, Marks, Material,
};
pub use progress::{Progress, Weakness};
pub use puzzle::{
    Difficulty, Offered, Origin, Puzzle, PuzzleChoice, PuzzleId, PuzzleResults, RunKind, RunScore,
    Scored, Source, Theme, ThemeResult,
};
pub use repertoire::{
    AddedMoves, Addition, Chapter, Departure, DrillFocus, DrillLine, DrillStep, GameDeparture, Gap,
    MAX_CHAPTERS, MAX_LINE_PLIES, MAX_REPERTOIRE_BYTES, MAX_REPERTOIRE_MOVES, Repertoire, Side,
};
pub use sites::{Download, OwnGames, Site, SiteAccount};
pub use task::{Attempt, Judgement, Outcome, Task};
