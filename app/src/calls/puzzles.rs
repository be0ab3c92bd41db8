use crate::ratings::RatingPoint;
use crate::training::{
    Attempt, Offered, Puzzle, PuzzleChoice, PuzzleId, PuzzleResults, RunKind, RunScore, Scored,
};

calls! {
    /// That puzzle, or else one that suits the choice and the caller.
    GetPuzzle at "puzzles/next", for Visitor:
    fn next(#[server(default)] choice: PuzzleChoice, id: Option<PuzzleId>) -> Offered;

    /// A first attempt is rated. One that is not a clean solution brings the puzzle back.
    AnswerPuzzle at "puzzles/answer", for Visitor:
    fn answer(id: PuzzleId, attempt: Attempt) -> Scored;

    GetPuzzleResults at "puzzles/results", for Visitor:
    fn results() -> PuzzleResults;

    GetPuzzleHistory at "puzzles/history", for Visitor:
    fn history() -> Vec<RatingPoint>;

    /// Ever harder puzzles. It takes the place of the caller's last run of that kind.
    StartRun at "puzzles/start-run", for Visitor:
    fn start_run(kind: RunKind) -> Vec<Puzzle>;

    /// The attempts are in the order of the puzzles. With their ids, a run that another has replaced is refused.
    EndRun at "puzzles/end-run", for Visitor:
    fn end_run(kind: RunKind, attempts: Vec<Attempt>, puzzles: Option<Vec<PuzzleId>>) -> RunScore;

    /// Starts a search of the latest games played here, unless one is going on.
    MinePuzzles at "puzzles/mine", for Visitor:
    fn mine() -> ();
}
