//! The address of each page that others link to.

use std::fmt::Display;

use app::library::{Choice, Excerpt, Filter, GameRow, LibraryId, Place};
use app::training::{Difficulty, DrillFocus, HomeworkId, PuzzleChoice, PuzzleId, Source};
use app::{GameId, PersonId};
use leptos::prelude::*;
use leptos_router::hooks::use_location;
use rules::{Color, UciMove};

use crate::navigation::{Navigator, address, moves_parameter, pairs_of, query_of};

pub const LESSON_PAGE: &str = "/lesson";
pub const THEMES_PAGE: &str = "/puzzles/themes";
pub const WALL_PAGE: &str = "/wall";

/// The page of a game played here, or of a library game.
pub fn game_address(id: impl Display) -> String {
    format!("/game/{id}")
}

pub fn analysis_address(id: GameId) -> String {
    format!("/analysis/{id}")
}

/// A played game's review, which goes through one side's deciding moments as soon as it can.
pub fn walk_address(id: GameId, side: Color) -> String {
    address(&analysis_address(id), &[("walk", side.key().to_owned())])
}

pub fn face_address(persona: app::Persona) -> String {
    format!("/faces/{}.svg", persona.rating())
}

pub fn table_address(id: GameId) -> String {
    format!("/table/{id}")
}

pub fn tournament_address(id: app::tournament::TournamentId) -> String {
    format!("/tournament/{}", id.0)
}

pub fn puzzles_address(
    PuzzleChoice { source, theme, difficulty }: PuzzleChoice,
    id: Option<PuzzleId>,
) -> String {
    let query = [
        (source != Source::default()).then(|| ("source", source.key().to_owned())),
        theme.map(|theme| ("theme", theme.key().to_owned())),
        (difficulty != Difficulty::default()).then(|| ("difficulty", difficulty.key().to_owned())),
        id.map(|id| ("id", id.to_string())),
    ];
    address("/puzzles", &query.into_iter().flatten().collect::<Vec<_>>())
}

pub fn repertoire_address(side: Color) -> String {
    address("/repertoire", &[("color", side.key().into())])
}

/// The board on which a repertoire is built, after these moves.
pub fn build_address(side: Color, moves: &[UciMove]) -> String {
    address(
        "/repertoire/build",
        &[("color", side.key().into()), moves_parameter(moves.iter().copied())],
    )
}

pub fn drill_address(side: Color, focus: &DrillFocus) -> String {
    let mut query = vec![("color", side.key().into())];
    query.extend(match focus {
        DrillFocus::Due => None,
        DrillFocus::Chapter(name) => Some(("chapter", name.clone())),
        DrillFocus::Worst => Some(("worst", "1".into())),
    });
    address("/repertoire/drill", &query)
}

pub fn endgame_address(key: &str) -> String {
    format!("/endgames/{key}")
}

pub fn homework_address(id: HomeworkId) -> String {
    format!("/homework/{}", id.0)
}

pub fn person_address(id: PersonId) -> String {
    format!("/person/{}", id.0)
}

/// A library game's page, where it reaches `fen` or else at its start.
pub fn library_game_address(id: LibraryId, fen: Option<&String>) -> String {
    address(&game_address(id), fen.map(|fen| ("fen", fen.clone())).as_slice())
}

/// A game of a list, where it matches the search. The page then leads to its neighbours.
pub fn listed_game_address(row: &GameRow, list: &Filter) -> String {
    let mut query = vec![("list", query_of(&list.to_pairs()))];
    match (&row.found, &list.position) {
        (Some(Place { ply, fen }), _) => {
            query.push(("ply", ply.to_string()));
            query.extend(fen.clone().map(|fen| ("fen", fen)));
        }
        (None, Some(position)) => query.push(("fen", position.fen.clone())),
        (None, None) => {}
    }
    address(&game_address(row.id), &query)
}

/// The search that the present page was reached from.
pub fn list_in_address(navigator: Navigator) -> Option<Filter> {
    navigator.parameter("list").map(|list| Filter::from_pairs(pairs_of(&list)))
}

/// The position editor, from which a search goes on.
pub fn search_editor_address(search: &Filter) -> String {
    let drawn = [&search.pattern, &search.pawns].into_iter().find(|board| !board.is_empty());
    let fen = search.position.as_ref().map(|position| &position.fen).or(drawn);
    let mut query = vec![("list", query_of(&search.to_pairs()))];
    query.extend(fen.map(|fen| ("fen", fen.clone())));
    address("/editor", &query)
}

/// The explorer, for the games that a name has played with one colour.
pub fn openings_address(name: &str, side: Color) -> String {
    address("/analysis", &[("player", Filter::exactly(name)), ("color", side.key().into())])
}

pub fn print_address(games: &Excerpt, as_worksheet: bool) -> String {
    address(if as_worksheet { "/worksheet" } else { "/print" }, &games.to_pairs())
}

/// A library game's review from one player's side, at a ply or at the start.
pub fn review_address(id: LibraryId, side: Color, ply: Option<usize>) -> String {
    let mut query = vec![("tab", "review".to_owned()), ("color", side.key().to_owned())];
    query.extend(ply.map(|ply| ("ply", ply.to_string())));
    address(&library_game_address(id, None), &query)
}

pub fn library_address(filter: &Filter) -> String {
    address("/library", &filter.to_pairs())
}

/// The insights of a name in the library, or else the visitor's own.
pub fn insights_address(name: Option<String>) -> String {
    address("/insights", name.map(|name| ("name", name)).as_slice())
}

/// The page for signing in or up, from which the visitor comes back to this one.
pub fn sign_in_address(page: &str) -> String {
    let here = use_location();
    address(page, &[("next", here.pathname.get() + &with_question_mark(&here.search.read()))])
}

pub fn with_question_mark(search: &str) -> String {
    if search.is_empty() { String::new() } else { format!("?{search}") }
}
