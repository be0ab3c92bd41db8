//! The analysis board, which is also how any stored game is replayed, and the position editor.

mod desk;
mod editor;
mod engine;
mod heading;
mod heat;
mod keeper;
mod layout;
mod moves;
mod notes;
mod pages;
mod reviewed;
mod seats;
mod study;

use leptos::prelude::*;
use rules::Position;

pub use desk::{Desk, Takeover};
pub use editor::EditorPage;
pub use heat::{HeatGrid, HeatLegend};
pub use pages::{AnalysisPage, LibraryGame, LooseGame, PlayedAnalysisPage};

use crate::navigation::{Navigator, address};
use app::library::Choice;
use rules::Variant;

/// The address of `/analysis` or `/editor` for a position.
fn position_address(path: &str, position: &Position) -> String {
    let mut query = vec![("fen", position.fen())];
    if position.variant() == Variant::Chess960 {
        query.push(("variant", Variant::Chess960.key().to_owned()));
    }
    address(path, &query)
}

/// The FEN and the variant that [`position_address`] wrote.
fn position_query(navigator: Navigator) -> (Option<String>, Variant) {
    let variant = navigator.parameter("variant").as_deref().and_then(Variant::from_key);
    (navigator.parameter("fen"), variant.unwrap_or_default())
}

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
