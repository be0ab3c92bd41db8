use rules::UciMove;
use rules::pgn::MAX_GAME_BYTES;

use super::MAX_BODY;
use crate::GameId;
use crate::analysis::{Edition, Opened, PeoplesMoves, Saved};
use crate::library::LibraryId;

calls! {
    /// What people of a rating would play after these moves of standard chess.
    Predict at "analysis/predict", for Visitor:
    fn predict(rating: u16, fen: String, #[server(default)] moves: Vec<UciMove>) -> PeoplesMoves;

    OpenLibraryGame at "analysis/library-game", for Visitor:
    fn library_game(game: LibraryId) -> Opened;

    /// The caller's annotated copy of the game if they have one, and otherwise its record.
    OpenPlayedGame at "analysis/played-game", for Visitor:
    fn played_game(game: GameId) -> Opened;

    /// Saves a game that was edited from `base`. What cannot take the place of a game of the
    /// caller's goes into their collection of that name. With `retag`, other tags are a correction
    /// and do not make it another game. The call carries the whole game,
    /// whose quotes and line ends JSON writes as two bytes.
    SaveNotes at "analysis/save", for Visitor:
    fn save(pgn: String, base: Option<Edition>, collection: String, #[server(default)] retag: bool) -> Saved,
        max_body = 2 * MAX_GAME_BYTES + MAX_BODY;
}
