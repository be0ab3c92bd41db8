//! The analysis board, which is also how any stored game is replayed, and the position editor.

mod address;
mod autosave;
mod departure;
mod details;
mod editor;
mod engine;
mod guess;
mod heading;
mod heat;
mod layout;
mod moves;
mod neighbours;
mod notes;
mod pages;
mod reviewed;
mod seats;
mod showing;
mod study;

use leptos::prelude::*;

pub use editor::EditorPage;
pub use heat::{HeatGrid, HeatLegend};
pub use pages::{AnalysisPage, LibraryGame, LooseGame, PlayedAnalysisPage};

/// One of a row of buttons. Unlike a radio button, it leaves the arrow keys to step through the game.
#[component]
fn Toggle(
    #[prop(into)] pressed: Signal<bool>,
    #[prop(into)] on_press: Callback<()>,
    /// Its name, where what it shows is only a sign.
    #[prop(optional, into)]
    label: Option<String>,
    children: Children,
) -> impl IntoView {
    view! {
        <button
            type="button"
            class="toggle"
            aria-label=label.clone()
            title=label
            aria-pressed=move || pressed.get().to_string()
            on:click=move |_| on_press.run(())
        >
            {children()}
        </button>
    }
}
