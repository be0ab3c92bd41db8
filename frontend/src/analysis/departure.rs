//! Where one of the reader's games left their repertoire.

use app::calls;
use app::review::GameRef;
use leptos::prelude::*;

use super::study::Study;
use crate::text::t;
use crate::ui::fetch;

#[component]
pub fn DepartureNote(study: Study, game: GameRef) -> impl IntoView {
    let answer = fetch(move || calls::repertoire::departure(game));
    move || {
        let departure = answer.get()?.ok()??;
        let go = move |_| study.change(|replay| replay.go_to_ply(departure.ply));
        Some(view! {
            <button type="button" class="departure" on:click=go>
                {t().departures.departure(&departure)}
            </button>
        })
    }
}
