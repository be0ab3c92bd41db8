//! The boards of one tournament's games, for its own page.

use std::time::Duration;

use app::tournament::TournamentId;
use app::wall::{WALL_PATH, Wall, WallGame};
use icondata_lu as icons;
use leptos::prelude::*;

use super::tile::Tile;
use crate::browser;
use crate::socket::feed;
use crate::text::t;
use crate::ui::{Empty, For, Show};

pub fn is_of(game: &WallGame, tournament: TournamentId) -> bool {
    game.info.fixture.as_ref().is_some_and(|fixture| fixture.tournament == tournament)
}

#[component]
pub fn LiveBoards(tournament: TournamentId) -> impl IntoView {
    let wall = RwSignal::new((Wall::default(), browser::now()));
    feed::follow(
        WALL_PATH,
        || Some(false),
        move |now: app::Result<Wall>| {
            now.into_iter().for_each(|now| wall.set((now, browser::now())))
        },
    );
    let games = Memo::new(move |_| {
        wall.read()
            .0
            .games
            .iter()
            .filter(|game| is_of(game, tournament))
            .map(|game| game.info.id)
            .collect::<Vec<_>>()
    });
    let now = Signal::derive(browser::ticking(Duration::from_millis(250), Signal::stored(true)));
    let nothing = || view! { <Empty icon=icons::LuProjector title=t().wall.boards words=t().wall.no_games /> };
    view! {
        <Show when=move || !games.read().is_empty() fallback=nothing>
            <ul class="tiles" aria-label=t().wall.boards>
                <For
                    each=move || games.get()
                    key=|&game| game
                    children=move |game| view! { <Tile wall game board=0 now /> }
                />
            </ul>
        </Show>
    }
}
