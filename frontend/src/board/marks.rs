//! Tints, dots and the check's glow, in a layer between the squares and the pieces.
//!
//! Making a move only shifts or hides elements that are already painted, which is the
//! compositor's work. Restyling squares would repaint the board in the frame that must show it.

use leptos::html::Div;
use leptos::prelude::*;
use model::geometry::View;
use model::scene::{Origin, Reach, Scene};
use rules::{Bitboard, Square};
use web_sys::HtmlElement;

use super::hands::Hands;
use super::pieces::{create, place};
use crate::browser;

/// A square and the CSS classes of its mark.
type Mark = (Square, &'static str);

#[derive(Default)]
pub struct MarkLayer {
    /// The two squares of the last move, and the king in check.
    lasting: [(NodeRef<Div>, Option<Square>); 3],
    passing: (NodeRef<Div>, Vec<Mark>),
    view: Option<View>,
}

impl MarkLayer {
    pub fn show(&mut self, scene: &Scene, view: View, passing: Vec<Mark>) -> Option<()> {
        let layer = self.passing.0.get_untracked()?;
        let turned = self.view.replace(view) != Some(view);
        let set = |mark: &HtmlElement, square: Square| {
            place(mark, view.cell(square));
            mark.set_attribute("data-at", &square.to_string()).ok()
        };

        let squares =
            [scene.last_move.first(), scene.last_move.without_first().first(), scene.check];
        for ((node, shown), square) in self.lasting.iter_mut().zip(squares) {
            if std::mem::replace(shown, square) != square || turned {
                let mark = node.get_untracked()?;
                // A style rule about `data-at` would have the mark restyled whenever it moves.
                mark.class_list().toggle_with_force("spent", square.is_none()).ok();
                match square {
                    Some(square) => set(&mark, square),
                    None => mark.remove_attribute("data-at").ok(),
                };
            }
        }

        if passing == self.passing.1 && !turned {
            return Some(());
        }
        layer.set_class_name(if passing.is_empty() { "passing spent" } else { "passing" });
        if passing.is_empty() {
            browser::after_paint(move || {
                _ = layer.class_list().contains("spent").then(|| layer.set_text_content(None))
            });
        } else {
            layer.set_text_content(None);
            for &(square, class) in &passing {
                let mark = create(&layer)?;
                mark.set_class_name(class);
                set(&mark, square);
            }
        }
        self.passing.1 = passing;
        Some(())
    }
}

#[component]
pub fn Marks(hands: Hands) -> impl IntoView {
    let ([from, to, check], passing) =
        hands.marks.with_value(|marks| (marks.lasting.map(|(node, _)| node), marks.passing.0));
    Effect::new(move || {
        passing.track();
        let (view, marks) = (hands.view.get(), passing_marks(hands));
        if !hands.is_ahead() {
            hands.marks.write_value().show(&hands.scene.read(), view, marks);
        }
    });
    view! {
        <div class="tints" aria-hidden="true">
            <div node_ref=from class="last spent"></div>
            <div node_ref=to class="last spent"></div>
            <div node_ref=check class="check spent"></div>
            <div node_ref=passing class="passing"></div>
        </div>
    }
}

/// The marks of premoves and of the piece in hand.
fn passing_marks(hands: Hands) -> Vec<Mark> {
    let (scene, selected) = (hands.scene.read(), hands.selected.get());
    let targets = selected.map_or(Bitboard::EMPTY, |from| scene.reach.targets(from));
    let is_planning = matches!(scene.reach, Reach::Premoves(..));
    let hovered =
        selected.and_then(|_| hands.hovered.get()).filter(|&square| targets.contains(square));
    // A planned drop could go nearly anywhere, so its dots would say nothing.
    let is_dotted = !(is_planning && matches!(selected, Some(Origin::Pocket(_))));
    let targets = targets.into_iter().filter(|_| is_dotted).map(|square| {
        match (is_planning, scene.board.occupied().contains(square)) {
            (false, false) => (square, "target"),
            (false, true) => (square, "target capture"),
            (true, false) => (square, "target planned"),
            (true, true) => (square, "target planned capture"),
        }
    });
    let premoves = scene.premoves.into_iter().map(|square| (square, "premove"));
    let held = [(selected.and_then(Origin::square), "selected"), (hovered, "hovered")]
        .into_iter()
        .filter_map(|(square, class)| Some((square?, class)));
    premoves.chain(held).chain(targets).collect()
}
