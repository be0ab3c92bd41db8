use crate::review::{Answered, Attempt, GameRef, Training};

calls! {
    GetTraining at "training/next", for Visitor:
    fn training() -> Training;

    /// Judges an attempt at an exercise, and schedules the exercise by it if it was new or due.
    AnswerExercise at "training/answer", for Visitor:
    fn answer(game: GameRef, ply: usize, attempt: Attempt) -> Answered;

    SetAlias at "training/set-alias", for Visitor:
    fn set_alias(name: String, adopted: bool) -> ();
}
