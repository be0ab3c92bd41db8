//! The way through the list that a game was opened from.

use app::library::{Filter, LibraryId};
use app::{Result, calls};
use icondata_lu as icons;
use leptos::ev;
use leptos::prelude::*;
use model::neighbours::Neighbours;

use crate::addresses::{library_address, listed_game_address};
use crate::browser;
use crate::navigation::Navigator;
use crate::text::t;
use crate::ui::{IconButton, fetch};

async fn find(game: LibraryId, list: Filter) -> Result<Option<Neighbours>> {
    let page = calls::library::page(list.clone()).await?;
    let Some(mut around) = Neighbours::on(&page, game) else { return Ok(None) };
    if let Some(page) = around.wanted_page() {
        around.complete(&calls::library::page(Filter { page, ..list }).await?);
    }
    Ok(Some(around))
}

#[component]
pub fn NeighbourBar(game: LibraryId, list: StoredValue<Filter>) -> impl IntoView {
    let (text, navigator, back) =
        (&t().analysis, Navigator::get(), library_address(&list.read_value()));
    let found = fetch(move || find(game, list.get_value()));
    let around = move || found.get()?.ok()?;
    let neighbour = move |forwards: bool| {
        around().and_then(|around| if forwards { around.next } else { around.previous })
    };
    // A press that comes before the list is known is not lost.
    let wanted = RwSignal::new(None::<bool>);
    Effect::new(move || {
        if let Some((row, page)) = wanted.get().and_then(neighbour) {
            // Back leads to the list, however many games have been read.
            navigator.replace(&listed_game_address(&row, &Filter { page, ..list.get_value() }));
        }
    });
    browser::listen(ev::keydown, move |key| match key.key().as_str() {
        "n" | "N" if browser::is_shortcut(&key) => wanted.set(Some(true)),
        "p" | "P" if browser::is_shortcut(&key) => wanted.set(Some(false)),
        _ => {}
    });
    let button = move |forwards: bool, icon, label| {
        let idle = Signal::derive(move || found.read().is_some() && neighbour(forwards).is_none());
        view! {
            <IconButton
                icon=Signal::stored(icon)
                label=Signal::stored(label)
                idle
                on_press=move || wanted.set(Some(forwards))
            />
        }
    };
    let place = move || around().map(|around| text.place_in_list(around.rank + 1, around.total));
    view! {
        <nav class="neighbours" aria-label=text.list>
            <a href=back>{text.back_to_list}</a>
            {button(false, icons::LuArrowLeft, text.previous_game)}
            <span role="status">{place}</span>
            {button(true, icons::LuArrowRight, text.next_game)}
        </nav>
    }
}
