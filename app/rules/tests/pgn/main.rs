//! PGN in and out, through the public interface.

mod bughouse;
mod dates;
mod export;
mod faults;
mod games;
mod languages;
mod layout;
mod limits;
mod mixed;
mod positions;
mod punctuation;
mod spellings;
mod times;

use rookery_rules::pgn::{self, PgnError, PgnGame};

/// The one game in a text.
#[track_caller]
fn game(text: impl AsRef<str>) -> PgnGame {
    only(text.as_ref()).unwrap_or_else(|error| panic!("{error}\n{}", text.as_ref()))
}

/// The error of the one game in a text.
#[track_caller]
fn error(text: impl AsRef<str>) -> PgnError {
    match only(text.as_ref()) {
        Ok(game) => panic!("{} was read as {}", text.as_ref(), movetext(&game)),
        Err(error) => error,
    }
}

#[track_caller]
fn only(text: &str) -> Result<PgnGame, PgnError> {
    let mut games: Vec<_> = pgn::read(text).collect();
    assert_eq!(games.len(), 1, "{text}\n{:?}", outline(text));
    games.remove(0)
}

/// A game's exported moves, on one line.
fn movetext(game: &PgnGame) -> String {
    let text = game.to_pgn();
    let (_, moves) = text.split_once("\n\n").expect("a blank line follows the tags");
    moves.trim_end().replace('\n', " ")
}

/// Each game's moves or its error.
fn outline(text: impl AsRef<str>) -> Vec<String> {
    let games = pgn::read(text.as_ref());
    games.map(|game| game.map_or_else(|error| error.to_string(), |game| movetext(&game))).collect()
}

/// Checks that each text is one game with the given moves, and reports all that are not.
#[track_caller]
fn assert_reads(rows: &[(&str, &str)]) {
    let wrong: Vec<_> = rows
        .iter()
        .filter(|(text, moves)| outline(text) != [*moves])
        .map(|(text, _)| format!("{text:?} gave {:?}", outline(text)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
