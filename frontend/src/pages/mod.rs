//! The pages that are not a room or the library.

mod card;
mod guide;
mod history;
mod home;
mod link;

use app::Error;
use leptos::prelude::*;
use leptos_router::hooks::use_params_map;

pub use guide::GuidePage;
pub use history::HistoryPage;
pub use home::HomePage;
pub use link::LinkPage;

use crate::browser;
use crate::game::PlayedGame;
use crate::replay::LibraryGame;
use crate::text::t;
use crate::ui::Failed;

/// Letters name a game played here, and a number one in the library.
#[component]
pub fn GamePage() -> impl IntoView {
    let params = use_params_map();
    let room = |id: String| match id.parse() {
        Ok(id) => view! { <PlayedGame id /> }.into_any(),
        Err(_) => match id.parse() {
            Ok(id) => view! { <LibraryGame id /> }.into_any(),
            Err(_) => view! { <Failed error=Error::NoSuchGame /> }.into_any(),
        },
    };
    // As a keyed list of one, the last game's room is torn down whole instead of being patched.
    view! { <For each=move || params.read().get("id") key=Clone::clone children=room /> }
}

#[component]
pub fn NotFoundPage() -> impl IntoView {
    browser::set_title(t().general.not_found);
    view! { <Failed error=Error::NoSuchRoute /> }
}
