//! The 64 squares: what they say to a screen reader, and how they are tinted and marked.
//!
//! One effect compares them all and writes the few attributes that differ. A signal for each
//! would cost a good part of the frame in which a move must show.

use leptos::html::Div;
use leptos::prelude::*;
use model::scene::Reach;
use rules::{Bitboard, Piece, Square};
use web_sys::Element;

use super::hands::Hands;
use super::keyboard::Keyboard;
use crate::text::t;

/// The CSS classes that a square can have, in the order of [`marked_squares`].
const MARKS: [&str; 8] =
    ["light", "occupied", "last", "check", "premove", "selected", "target", "planned"];

fn marked_squares(hands: Hands) -> [Bitboard; MARKS.len()] {
    let (scene, selected) = (hands.scene.read(), hands.selected.get());
    let targets = selected.map_or(Bitboard::EMPTY, |from| scene.reach.targets(from));
    let is_planning = matches!(scene.reach, Reach::Premoves(..));
    [
        Bitboard::LIGHT_SQUARES,
        scene.board.occupied(),
        scene.last_move,
        scene.check.into_iter().collect(),
        scene.premoves,
        selected.into_iter().collect(),
        targets,
        if is_planning { targets } else { Bitboard::EMPTY },
    ]
}

/// Everything about one cell that can change.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    square: Square,
    piece: Option<Piece>,
    /// A bit for each of [`MARKS`].
    marks: u8,
    is_selected: bool,
    is_tab_stop: bool,
}

impl Look {
    fn write(self, cell: &Element, old: Option<Self>) {
        let set = |name, value: &str| _ = cell.set_attribute(name, value);
        if old.is_none_or(|old| old.square != self.square) {
            set("data-square", &self.square.to_string());
            set("data-file", &self.square.file().to_string());
            set("data-rank", &self.square.rank().to_string());
        }
        if old.is_none_or(|old| (old.square, old.piece) != (self.square, self.piece)) {
            set("aria-label", &t().board.square(self.square, self.piece));
        }
        if old.is_none_or(|old| old.marks != self.marks) {
            let marks = (0..).zip(MARKS).filter(|(bit, _)| self.marks >> bit & 1 == 1);
            set("class", &marks.fold("square".to_owned(), |class, (_, mark)| class + " " + mark));
        }
        // "Not selected" on 63 squares would only be noise in a screen reader.
        match (old.is_some_and(|old| old.is_selected), self.is_selected) {
            (false, true) => set("aria-selected", "true"),
            (true, false) => _ = cell.remove_attribute("aria-selected"),
            _ => {}
        }
        if old.is_none_or(|old| old.is_tab_stop != self.is_tab_stop) {
            set("tabindex", if self.is_tab_stop { "0" } else { "-1" });
        }
    }
}

#[component]
pub fn Squares(hands: Hands) -> impl IntoView {
    let keyboard = Keyboard::new(hands);
    let nodes: [NodeRef<Div>; 64] = std::array::from_fn(|_| NodeRef::new());
    let mut shown = [None::<Look>; 64];
    Effect::new(move |_| {
        nodes[63].track();
        let (marked, view, scene) = (marked_squares(hands), hands.view.get(), hands.scene.read());
        let (selected, cursor) = (hands.selected.get(), keyboard.cursor.get());
        for (cell, (node, old)) in (0..).zip(nodes.iter().zip(&mut shown)) {
            let square = view.square(cell % 8, cell / 8);
            let look = Look {
                square,
                piece: scene.board.piece_at(square),
                marks: marked
                    .iter()
                    .rfold(0, |bits, squares| bits << 1 | u8::from(squares.contains(square))),
                is_selected: selected == Some(square),
                is_tab_stop: cursor == square,
            };
            if *old != Some(look)
                && let Some(element) = node.get_untracked()
            {
                look.write(&element, old.replace(look));
            }
        }
    });
    let cell = move |column: u32, row: u32| {
        let square = move || hands.view.get_untracked().square(column, row);
        // A screen reader clicks without any pointer.
        let on_click = move |click: web_sys::MouseEvent| {
            if click.detail() == 0 {
                keyboard.activate(square());
            }
        };
        view! {
            <div
                node_ref=nodes[(8 * row + column) as usize]
                role="gridcell"
                on:focus=move |_| keyboard.cursor.set(square())
                on:click=on_click
            ></div>
        }
    };
    let rank = |row| {
        view! {
            <div class="rank" role="row">
                {(0..8).map(|column| cell(column, row)).collect_view()}
            </div>
        }
    };
    view! {
        <div
            class="squares"
            role="grid"
            aria-label=t().board.board
            on:keydown=move |event| keyboard.key(&event)
        >
            {(0..8).map(rank).collect_view()}
        </div>
    }
}
