use rules::UciMove;

use super::MAX_BODY;
use crate::review::GameRef;
use crate::training::{
    AddedMoves, Addition, Departure, DrillFocus, DrillLine, MAX_REPERTOIRE_BYTES, Repertoire, Side,
};

calls! {
    GetRepertoire at "repertoire/get", for Visitor:
    fn get(side: Side) -> Repertoire;

    /// What it has after these moves from the usual start, by any order.
    GetRepertoireMoves at "repertoire/moves", for Visitor:
    fn next_moves(side: Side, moves: Vec<UciMove>) -> Vec<UciMove>;

    /// All or nothing. JSON writes each byte of a file as up to four.
    AddToRepertoire at "repertoire/add", for Visitor:
    fn add(side: Side, chapter: String, addition: Addition) -> AddedMoves,
    max_body = 4 * MAX_REPERTOIRE_BYTES + MAX_BODY;

    /// The last of these moves, and whatever only that leads to.
    RemoveRepertoireMove at "repertoire/remove-move", for Visitor:
    fn remove_move(side: Side, moves: Vec<UciMove>) -> ();

    RemoveChapter at "repertoire/remove-chapter", for Visitor:
    fn remove_chapter(side: Side, chapter: String) -> ();

    /// A game for each chapter.
    GetRepertoirePgn at "repertoire/pgn", for Visitor:
    fn pgn(side: Side) -> String;

    /// A line to drill, which begins with `moves`.
    GetDrillLine at "repertoire/line", for Visitor:
    fn line(side: Side, #[server(default)] focus: DrillFocus, #[server(default)] moves: Vec<UciMove>) -> DrillLine;

    /// Schedules the position after `moves` by what was played there. With nothing played, it was not known.
    AnswerDrill at "repertoire/answer", for Visitor:
    fn answer(side: Side, moves: Vec<UciMove>, played: Option<UciMove>, #[server(default)] hinted: bool) -> ();

    /// For a game of the caller's, with a colour that they have a repertoire for.
    GetDeparture at "repertoire/departure", for Visitor:
    fn departure(game: GameRef) -> Option<Departure>;
}
