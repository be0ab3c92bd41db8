use leptos::prelude::*;

/// An engine's line is a guess after this many moves.
const SHOWN: usize = 8;

/// A line as buttons. `current` and `on_pick` count the moves of it that are on the board.
#[component]
pub fn LineButtons(
    name: &'static str,
    written: Vec<String>,
    #[prop(into)] current: Signal<Option<usize>>,
    on_pick: Callback<usize>,
) -> impl IntoView {
    let button = move |(count, words): (usize, String)| {
        view! {
            <button
                type="button"
                aria-current=move || (current.get() == Some(count)).then_some("true")
                on:click=move |_| on_pick.run(count)
            >
                {words}
            </button>
        }
    };
    view! {
        <div class="review-line" role="group" aria-label=name>
            <small aria-hidden="true">{name}</small>
            {(1..=SHOWN).zip(written).map(button).collect_view()}
        </div>
    }
}
