//! The address of each page that others link to.

use std::fmt::Display;

use app::library::{Choice, Filter, LibraryId};
use app::{GameId, PersonId};
use leptos::prelude::*;
use leptos_router::hooks::use_location;
use rules::Color;

use crate::navigation::address;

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

pub fn table_address(id: GameId) -> String {
    format!("/table/{id}")
}

pub fn person_address(id: PersonId) -> String {
    format!("/person/{}", id.0)
}

/// A library game's page, where it reaches `fen` or else at its start.
pub fn library_game_address(id: LibraryId, fen: Option<&String>) -> String {
    address(&game_address(id), fen.map(|fen| ("fen", fen.clone())).as_slice())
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
