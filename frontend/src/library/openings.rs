use leptos::prelude::*;
use rules::Color;

use crate::addresses::openings_address;
use crate::text::t;

/// The way to a player's opening tree with each colour.
#[component]
pub fn OpeningLinks(name: String) -> impl IntoView {
    let links = Color::ALL.map(
        |side| view! { <a href=openings_address(&name, side)>{t().insights.tree_with(side)}</a> },
    );
    view! { <p class="row opening-links">{links}</p> }
}
