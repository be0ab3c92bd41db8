//! Looking in the library for what is on the editor's board.

use app::library::{Filter, PositionFilter};
use leptos::prelude::*;
use model::analysis::editor::Sketch;

use crate::addresses::{library_address, list_in_address};
use crate::navigation::Navigator;
use crate::text::t;
use crate::ui::Button;

/// The other filters of the search that led here are kept.
#[component]
pub fn SearchButtons(sketch: RwSignal<Sketch>, is_legal: Signal<bool>) -> impl IntoView {
    let (text, navigator) = (&t().editor, Navigator::get());
    let search = move |ask: fn(&mut Filter, &Sketch)| {
        let others = untrack(|| list_in_address(navigator)).unwrap_or_default();
        let mut filter = Filter {
            position: None,
            pattern: String::new(),
            pawns: String::new(),
            page: 0,
            ..others
        };
        ask(&mut filter, &sketch.read_untracked());
        navigator.go(&library_address(&filter));
    };
    let position = move || {
        search(|filter, sketch| {
            filter.position =
                Some(PositionFilter { fen: sketch.fen(), variant: sketch.variant(), next: None })
        });
    };
    view! {
        <fieldset>
            <legend>{text.search}</legend>
            <div class="row even searches">
                <Button
                    label=text.same_position
                    disabled=Signal::derive(move || !is_legal.get())
                    on_press=position
                />
                <Button
                    label=text.same_men
                    disabled=Signal::derive(move || sketch.read().board().occupied().is_empty())
                    on_press=move || search(|filter, sketch| {
                        filter.pattern = sketch.board().to_string();
                    })
                />
                <Button
                    label=text.same_pawns
                    disabled=Signal::derive(move || sketch.read().board().pawns().is_empty())
                    on_press=move || search(|filter, sketch| {
                        filter.pawns = sketch.pawns().to_string();
                    })
                />
            </div>
        </fieldset>
    }
}
