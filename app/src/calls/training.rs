use rules::UciMove;

use crate::review::{Answered, Attempt, GameRef, Training};
use crate::training::course::EndgameReply;
use crate::training::{OwnGames, Progress, Site};

calls! {
    GetTraining at "training/next", for Visitor:
    fn training() -> Training;

    /// Judges an attempt at an exercise, and schedules the exercise by it if it was new or due.
    AnswerExercise at "training/answer", for Visitor:
    fn answer(game: GameRef, ply: usize, attempt: Attempt) -> Answered;

    SetAlias at "training/set-alias", for Visitor:
    fn set_alias(name: String, adopted: bool) -> ();

    GetOwnGames at "training/own-games", for Visitor:
    fn own_games() -> OwnGames;

    /// Starts to fetch that user's new games, and makes the name one of the caller's.
    FetchGames at "training/fetch-games", for Visitor:
    fn fetch_games(site: Site, name: String) -> ();

    GetProgress at "training/progress", for Visitor:
    fn progress() -> Progress;

    /// The keys of the basics and the endgames that the caller has done.
    GetCourse at "training/course", for Visitor:
    fn course() -> Vec<String>;

    FinishBasic at "training/finish-basic", for Visitor:
    fn finish_basic(key: String) -> ();

    /// The moves are all of the task's so far, the learner's last.
    PlayEndgame at "training/play-endgame", for Visitor:
    fn play_endgame(key: String, moves: Vec<UciMove>) -> EndgameReply;
}
