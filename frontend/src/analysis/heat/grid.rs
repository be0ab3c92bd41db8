//! A board of shaded squares, and its legend.

use leptos::html::Div;
use leptos::prelude::*;
use model::analysis::heat::Scale;
use model::geometry::View;
use rules::heat::Counts;
use rules::{Color, Square};

use crate::browser;

/// A map to explore by pointer or keyboard. It is one tab stop, and the arrow keys walk it.
#[component]
pub fn HeatGrid(
    #[prop(into)] counts: Signal<Counts>,
    #[prop(into)] orientation: Signal<Color>,
    label: &'static str,
    /// A square's accessible name.
    describe: Callback<(Square, u32), String>,
    #[prop(into)] selected: Signal<Option<Square>>,
    on_pick: Callback<Square>,
) -> impl IntoView {
    let (root, cursor) = (NodeRef::<Div>::new(), RwSignal::new(Square::E4));
    let walk = move |key: web_sys::KeyboardEvent| {
        let (right, down) = match key.key().as_str() {
            "ArrowLeft" => (-1, 0),
            "ArrowRight" => (1, 0),
            "ArrowUp" => (0, -1),
            "ArrowDown" => (0, 1),
            _ => return,
        };
        key.prevent_default();
        let to = View(orientation.get_untracked()).walk(cursor.get_untracked(), right, down);
        root.get_untracked().inspect(|root| browser::focus(root, &format!("[data-at={to}]")));
    };
    let cells = move || {
        let (counts, view) = (counts.get(), View(orientation.get()));
        let scale = Scale::of(&counts);
        let cell = move |square: Square| {
            let count = counts[square as usize];
            let name = describe.run((square, count));
            view! {
                <button
                    type="button"
                    class=shade_class(square, &format!("shade-{}", scale.shade(count)))
                    data-at=square.to_string()
                    data-file=square.file().to_string()
                    data-rank=square.rank().to_string()
                    aria-label=name.clone()
                    title=name
                    aria-pressed=move || (selected.get() == Some(square)).to_string()
                    tabindex=move || if cursor.get() == square { "0" } else { "-1" }
                    on:focus=move |_| cursor.set(square)
                    on:click=move |_| on_pick.run(square)
                >
                    {(count > 0).then_some(count)}
                </button>
            }
        };
        in_order(view).map(cell).collect_view()
    };
    view! {
        <div node_ref=root class="heat-grid" role="group" aria-label=label on:keydown=walk>
            {cells}
        </div>
    }
}

/// What one square of a map on the board shows.
pub struct Tile {
    pub class: String,
    pub sign: Option<String>,
}

/// The same map as a layer under the board's pieces, where the board takes the presses.
pub fn tiles(view: View, selected: Option<Square>, tile: impl Fn(Square) -> Tile) -> AnyView {
    let cell = |square: Square| {
        let Tile { class, sign } = tile(square);
        view! {
            <div
                class=shade_class(square, &class)
                class:selected=selected == Some(square)
                data-at=square.to_string()
                data-file=square.file().to_string()
                data-rank=square.rank().to_string()
            >
                {sign.map(|sign| view! { <b>{sign}</b> })}
            </div>
        }
    };
    view! {
        <div class="layer heat-grid" aria-hidden="true">
            {in_order(view).map(cell).collect_view()}
        </div>
    }
    .into_any()
}

fn in_order(view: View) -> impl Iterator<Item = Square> {
    (0..64).map(move |cell| view.square(cell % 8, cell / 8))
}

fn shade_class(square: Square, shade: &str) -> String {
    format!("{shade} {}", if square.is_light() { "light" } else { "dark" })
}

/// What the shades of these counts stand for.
#[component]
pub fn HeatLegend(
    #[prop(into)] counts: Signal<Counts>,
    #[prop(into)] caption: TextProp,
) -> impl IntoView {
    let keys = move || {
        let keys = Scale::of(&counts.get()).bands().map(|(shade, counts)| {
            let (least, most) = counts.into_inner();
            let words = if least == most { least.to_string() } else { format!("{least}–{most}") };
            (format!("shade-{shade}"), words)
        });
        [("shade-0".to_owned(), "0".to_owned())].into_iter().chain(keys).collect()
    };
    move || legend(caption.get().to_string(), keys())
}

/// Each key is a CSS class that gives a colour, and what that means.
pub fn legend(caption: String, keys: Vec<(String, String)>) -> AnyView {
    let keys = keys.into_iter().map(|(class, words)| {
        view! {
            <li>
                <i class=class></i>
                {words}
            </li>
        }
    });
    view! {
        <figure class="heat-legend">
            <ul>{keys.collect_view()}</ul>
            <figcaption>{caption}</figcaption>
        </figure>
    }
    .into_any()
}
