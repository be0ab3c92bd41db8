//! What an address says about the analysis board: its position, panel, side and place in the game.

use std::time::Duration;

use app::library::Choice;
use leptos::prelude::*;
use rules::{Position, Variant};

use super::autosave::Subject;
use super::study::{Study, Tab};
use crate::addresses::{analysis_address, library_game_address};
use crate::browser;
use crate::navigation::{Navigator, address, rewrite_address};

/// Safari lets a page change its address 100 times in 30 seconds.
const REWRITE_AFTER: Duration = Duration::from_millis(300);

/// The address of `/analysis` or `/editor` for a position.
pub fn position_address(path: &str, position: &Position) -> String {
    let mut query = vec![("fen", position.fen())];
    if position.variant() == Variant::Chess960 {
        query.push(("variant", Variant::Chess960.key().to_owned()));
    }
    address(path, &query)
}

/// The FEN and the variant that [`position_address`] wrote.
pub fn position_query(navigator: Navigator) -> (Option<String>, Variant) {
    (navigator.parameter("fen"), chosen(navigator, "variant").unwrap_or_default())
}

pub fn chosen<T: Choice>(navigator: Navigator, parameter: &str) -> Option<T> {
    T::from_key(&navigator.parameter(parameter)?)
}

/// The parameter that names a place by its position. On a board with no game, `fen` is the start.
const fn place_key(subject: Subject) -> &'static str {
    if matches!(subject, Subject::Position) { "at" } else { "fen" }
}

/// Goes to the place that the address names, and writes the place and the panel there from now on,
/// so that a reload, a bookmark and the way back from another page all find them.
pub fn follow_address(study: Study, subject: Subject) {
    let (navigator, key) = (Navigator::get(), place_key(subject));
    let path = match subject {
        Subject::Library(id) => library_game_address(id, None),
        Subject::Played(id) => analysis_address(id),
        Subject::Position => "/analysis".to_owned(),
        Subject::Loose(_) => return study.change(|replay| replay.go_to(replay.tree().end())),
    };
    let variant = study.position.read_untracked().variant();
    let ply = navigator.parameter("ply").and_then(|ply| ply.parse().ok());
    let wanted = navigator.parameter(key).and_then(|fen| Position::from_fen(&fen, variant).ok());
    study.change(|replay| {
        ply.inspect(|&ply| replay.go_to_ply(ply));
        wanted.inspect(|wanted| replay.seek(wanted));
    });

    study.walk.set(chosen(navigator, "walk").filter(|_| study.tab.get_untracked() == Tab::Review));

    let mut others = navigator.query();
    others.retain(|(name, _)| !["ply", "tab", "walk", key].contains(&name.as_str()));
    Effect::new(move |earlier_run: Option<()>| {
        study.node.track();
        let mut query: Vec<_> =
            others.iter().map(|(name, value)| (&**name, value.clone())).collect();
        query.push(("tab", study.tab.get().key().to_owned()));
        query.extend(study.walk.get().map(|side| ("walk", side.key().to_owned())));
        let replay = study.replay.read_untracked();
        // A variation may be gone by the time the address is used. Where it left the game remains.
        query.extend((replay.ply() > 0).then(|| ("ply", replay.ply().to_string())));
        query.extend((!replay.is_on_game()).then(|| (key, replay.position().fen())));
        if earlier_run.is_some() {
            let here = address(&path, &query);
            browser::after(REWRITE_AFTER, move || rewrite_address(&here));
        }
    });
}
