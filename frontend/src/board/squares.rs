//! The 64 squares, and what they say to a screen reader.
//!
//! One effect compares them all and writes the few attributes that differ. A signal for each
//! would cost a good part of the frame in which a move must show.

use leptos::html::Div;
use leptos::prelude::*;
use model::scene::Origin;
use rules::{Piece, Square};
use web_sys::Element;

use super::hands::Hands;
use super::keyboard::Keyboard;
use crate::text::t;

/// Everything about one cell that can change.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    square: Square,
    piece: Option<Piece>,
    is_selected: bool,
    is_tab_stop: bool,
}

impl Look {
    fn write(self, cell: &Element, old: Option<Self>) {
        let set = |name, value: &str| _ = cell.set_attribute(name, value);
        if old.is_none_or(|old| old.square != self.square) {
            set("class", if self.square.is_light() { "square light" } else { "square" });
            set("data-square", &self.square.to_string());
            set("data-file", &self.square.file().to_string());
            set("data-rank", &self.square.rank().to_string());
        }
        if old.is_none_or(|old| (old.square, old.piece) != (self.square, self.piece)) {
            set("aria-label", &t().board.square(self.square, self.piece));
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
pub fn Squares(hands: Hands, keyboard: Keyboard) -> impl IntoView {
    let nodes: [NodeRef<Div>; 64] = std::array::from_fn(|_| NodeRef::new());
    let mut shown = [None::<Look>; 64];
    Effect::new(move |_| {
        nodes[63].track();
        let (view, scene) = (hands.view.get(), hands.scene.read());
        let (selected, cursor) = (hands.selected.get(), keyboard.cursor.get());
        for (cell, (node, old)) in (0..).zip(nodes.iter().zip(&mut shown)) {
            let square = view.square(cell % 8, cell / 8);
            let look = Look {
                square,
                piece: scene.board.piece_at(square),
                is_selected: selected == Some(Origin::Square(square)),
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
                keyboard.activate(Origin::Square(square()));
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
