//! Training: its front page, puzzles, the repertoire, the course and homework.

mod course;
mod front;
mod homework;
mod outbox;
mod own_games;
mod practice;
mod puzzles;
mod repertoire;
mod solver;
mod today;

pub use course::{BasicsPage, EndgamePage, EndgamesPage};
pub use front::TrainPage;
pub use homework::{HomeworkListPage, HomeworkPage, HomeworkSheetPage};
pub use puzzles::{PuzzlesPage, RunPage, ThemesPage};
pub use repertoire::{BuildPage, DrillPage, RepertoirePage};
pub use today::{OwnRatings, Today};
