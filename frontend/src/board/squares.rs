//! The 64 squares: what they say to a screen reader, and how they are tinted and marked.

use leptos::prelude::*;
use model::scene::Reach;
use rules::{Bitboard, Piece, Square};

use super::hands::Hands;
use super::keyboard::Keyboard;
use crate::text::t;

/// The CSS classes that a square can have, in the order of [`marked_squares`].
const MARKS: [&str; 9] =
    ["light", "occupied", "grabbable", "last", "check", "premove", "selected", "target", "planned"];

fn marked_squares(hands: Hands) -> [Bitboard; 9] {
    let (scene, selected) = (hands.scene.read(), hands.selected.get());
    let targets = selected.map_or(Bitboard::EMPTY, |from| scene.reach.targets(from));
    let is_planning = matches!(scene.reach, Reach::Premoves(..));
    [
        Bitboard::LIGHT_SQUARES,
        scene.board.occupied(),
        if scene.reach == Reach::Nothing { Bitboard::EMPTY } else { scene.board.occupied() },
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
    marks: [bool; 9],
    is_selected: bool,
    is_tab_stop: bool,
}

#[component]
pub fn Squares(hands: Hands) -> impl IntoView {
    let keyboard = Keyboard::new(hands);
    let looks = move || -> [Look; 64] {
        let (marked, view, scene) = (marked_squares(hands), hands.view.get(), hands.scene.read());
        let (selected, cursor) = (hands.selected.get(), keyboard.cursor.get());
        std::array::from_fn(|cell| {
            let square = view.square(cell as u32 % 8, cell as u32 / 8);
            Look {
                square,
                piece: scene.board.piece_at(square),
                marks: marked.map(|squares| squares.contains(square)),
                is_selected: selected == Some(square),
                is_tab_stop: cursor == square,
            }
        })
    };
    // One effect compares all the cells, so that a move wakes only the few that it changes.
    let cells = untrack(looks).map(RwSignal::new);
    Effect::new(move || {
        for (cell, look) in
            cells.iter().zip(looks()).filter(|(cell, look)| cell.get_untracked() != *look)
        {
            cell.set(look);
        }
    });
    let ranks = cells.chunks(8).map(|rank| {
        let squares = rank.iter().map(|&look| view! { <Cell look keyboard /> });
        view! {
            <div class="rank" role="row">
                {squares.collect_view()}
            </div>
        }
    });
    view! {
        <div
            class="squares"
            role="grid"
            aria-label=t().board.board
            on:keydown=move |event| keyboard.key(&event)
        >
            {ranks.collect_view()}
        </div>
    }
}

#[component]
fn Cell(look: RwSignal<Look>, keyboard: Keyboard) -> impl IntoView {
    let class = move || {
        let marks =
            MARKS.into_iter().zip(look.get().marks).filter_map(|(name, on)| on.then_some(name));
        marks.fold("square".to_owned(), |class, mark| class + " " + mark)
    };
    let square = Memo::new(move |_| look.get().square);
    view! {
        <div
            class=class
            role="gridcell"
            data-square=move || square.get().to_string()
            data-file=move || square.get().file().to_string()
            data-rank=move || square.get().rank().to_string()
            aria-label=move || t().board.square(square.get(), look.get().piece)
            aria-selected=move || look.get().is_selected.then_some("true")
            tabindex=move || if look.get().is_tab_stop { "0" } else { "-1" }
            on:focus=move |_| keyboard.cursor.set(square.get_untracked())
            // A screen reader clicks without any pointer.
            on:click=move |click| {
                if click.detail() == 0 {
                    keyboard.activate(square.get_untracked());
                }
            }
        ></div>
    }
}
