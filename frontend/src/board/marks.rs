//! Tints, dots and the check's glow, in a layer between the squares and the pieces.
//!
//! Making a move only shifts or hides elements that are already painted, which is the
//! compositor's work. Restyling squares would repaint the board in the frame that must show it.

use leptos::html::Div;
use leptos::prelude::*;
use model::scene::Reach;
use rules::{Bitboard, Square};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::hands::Hands;
use super::pieces::{create, place};
use crate::browser;

#[component]
pub fn Marks(hands: Hands) -> impl IntoView {
    let lasting: [NodeRef<Div>; 3] = std::array::from_fn(|_| NodeRef::new());
    let passing = NodeRef::<Div>::new();
    let mut shown_view = None;
    let mut shown = ([None; 3], Vec::new());
    Effect::new(move |_| {
        let (scene, view, layer) = (hands.scene.read(), hands.view.get(), passing.get()?);
        let turned = shown_view.replace(view) != Some(view);
        let set = |mark: &HtmlElement, square: Square| {
            place(mark, view.centre(square));
            mark.set_attribute("data-at", &square.to_string()).ok()
        };

        let squares =
            [scene.last_move.first(), scene.last_move.without_first().first(), scene.check];
        for ((node, square), old) in lasting.iter().zip(squares).zip(shown.0) {
            match square {
                _ if square == old && !turned => None,
                Some(square) => set(node.get_untracked()?.unchecked_ref(), square),
                None => node.get_untracked()?.remove_attribute("data-at").ok(),
            };
        }
        shown.0 = squares;

        let marks = passing_marks(hands);
        if marks != shown.1 || turned {
            layer.set_class_name(if marks.is_empty() { "passing spent" } else { "passing" });
            if marks.is_empty() {
                browser::after_paint(move || {
                    _ = layer.class_list().contains("spent").then(|| layer.set_text_content(None))
                });
            } else {
                layer.set_text_content(None);
                for &(square, class) in &marks {
                    let mark = create(&layer)?;
                    mark.set_class_name(class);
                    set(&mark, square);
                }
            }
        }
        shown.1 = marks;
        Some(())
    });
    view! {
        <div class="tints" aria-hidden="true">
            <div node_ref=lasting[0] class="last"></div>
            <div node_ref=lasting[1] class="last"></div>
            <div node_ref=lasting[2] class="check"></div>
            <div node_ref=passing class="passing"></div>
        </div>
    }
}

/// The marks of premoves and of the piece in hand, with their CSS classes.
fn passing_marks(hands: Hands) -> Vec<(Square, &'static str)> {
    let (scene, selected) = (hands.scene.read(), hands.selected.get());
    let targets = selected.map_or(Bitboard::EMPTY, |from| scene.reach.targets(from));
    let is_planning = matches!(scene.reach, Reach::Premoves(..));
    let hovered =
        selected.and_then(|_| hands.hovered.get()).filter(|&square| targets.contains(square));
    let targets = targets.into_iter().map(|square| {
        match (is_planning, scene.board.occupied().contains(square)) {
            (false, false) => (square, "target"),
            (false, true) => (square, "target capture"),
            (true, false) => (square, "target planned"),
            (true, true) => (square, "target planned capture"),
        }
    });
    let premoves = scene.premoves.into_iter().map(|square| (square, "premove"));
    let held = [(selected, "selected"), (hovered, "hovered")]
        .into_iter()
        .filter_map(|(square, class)| Some((square?, class)));
    premoves.chain(held).chain(targets).collect()
}
