use leptos::html::Div;
use leptos::prelude::*;
use model::sheet::{Block, Entry, Inline};

use super::Room;
use crate::browser;
use crate::text::t;
use crate::ui::For;

/// Deeper variations are indented no further, or they would run out of room.
const MAX_INDENT: usize = 6;

/// The score sheet. It is one tab stop, since the arrow keys walk its moves.
#[component]
pub fn MoveList(
    room: Room,
    #[prop(into)] blocks: Signal<Vec<Block>>,
    current: Memo<usize>,
    on_pick: Callback<usize>,
    #[prop(into)] result: Signal<Option<String>>,
    /// What to show after the text of a move.
    #[prop(optional)]
    badge: Option<Callback<usize, AnyView>>,
) -> impl IntoView {
    let list = NodeRef::<Div>::new();
    let selector = StoredValue::new(Selector::new(move || current.get()));
    let entry = move |Entry { id, text }| {
        view! {
            <button
                type="button"
                class="move"
                tabindex="-1"
                aria-current=move || selector.read_value().selected(&id).then_some("true")
                on:click=move |_| on_pick.run(id)
            >
                {text}
                {badge.map(|badge| badge.run(id))}
            </button>
        }
        .into_any()
    };
    let block = move |(_, block)| match block {
        Block::Row { number, white, black } => {
            let white =
                white.map_or_else(|| view! { <span class="gap">"…"</span> }.into_any(), entry);
            view! {
                <div class="pair">
                    <span class="number">{number}</span>
                    {white}
                    {black.map(entry)}
                </div>
            }
            .into_any()
        }
        Block::Boards { main, other } => view! {
            <div class="pair boards">
                <div>{main.map(entry)}</div>
                <div>{other.map(entry)}</div>
            </div>
        }
        .into_any(),
        Block::Comment(words) => view! { <p class="comment">{words}</p> }.into_any(),
        Block::Variation { depth, items } => {
            let items = items.into_iter().map(|item| match item {
                Inline::Move(played) => entry(played),
                Inline::Comment(words) => view! { <span class="aside">{words}</span> }.into_any(),
            });
            view! {
                <p class="variation" style=("--depth", depth.min(MAX_INDENT).to_string())>
                    {items.collect_view()}
                </p>
            }
            .into_any()
        }
    };
    Effect::new(move || {
        current.track();
        result.track();
        room.exploring.track();
        // After the frame that shows the move: measuring now would force its layout early.
        browser::after_paint(move || _ = reveal(list));
    });
    view! {
        <div node_ref=list class="moves" role="group" aria-label=t().board.moves tabindex="0">
            <For
                each=move || blocks.get().into_iter().enumerate()
                key=Clone::clone
                children=block
            />
            {move || result.get().map(|result| view! { <p class="result">{result}</p> })}
        </div>
    }
}

/// The titles of the two columns of a match's moves.
pub fn board_heads(titles: [&'static str; 2]) -> AnyView {
    view! { <div class="board-heads">{titles.map(|title| view! { <span>{title}</span> })}</div> }
        .into_any()
}

/// Scrolls the list, and never the page, to the current move, with room for a comment below it.
fn reveal(list: NodeRef<Div>) -> Option<()> {
    let list = list.try_get_untracked()??;
    let middle = browser::find(&list, "[aria-current]")
        .map_or(0, |shown| shown.offset_top() + shown.offset_height() / 2);
    list.set_scroll_top(middle - list.client_height() / 3);
    Some(())
}
