use leptos::prelude::*;
use model::scene::Scene;
use rules::Color;

use super::seats;
use crate::board::Board;

/// The second board of a bughouse match, to look at. Partners sit on the same side, so it is
/// turned the other way from the `main` one.
#[component]
pub fn SideBoard(
    label: &'static str,
    scene: Memo<Scene>,
    main: Memo<Color>,
    bar: Callback<Color, AnyView>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let orientation = Memo::new(move |_| !main.get());
    view! {
        <section class="side-board" aria-label=label>
            <Board
                scene
                orientation
                marks=Memo::new(|_| Vec::new())
                pen=Signal::stored(None)
                on_event=Callback::new(|_| ())
            />
            {seats(orientation, bar)}
            {children.map(|children| children())}
        </section>
    }
}
