//! The pieces that one side has in hand. They lie beside the board, and are played through it.

use leptos::prelude::*;
use model::scene::Origin;
use rules::shakmaty::ByRole;
use rules::{Color, Role};

use super::hands::Hands;
use super::keyboard::Keyboard;
use super::piece_class;
use super::pointer::Pointer;
use crate::text::t;

const SLOTS: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// Joins a board and its pockets, wherever a page puts each.
#[derive(Clone, Copy, Default)]
pub struct BoardHandle(RwSignal<Option<(Hands, Pointer, Keyboard)>>);

impl BoardHandle {
    pub(super) fn attach(self, hands: Hands, pointer: Pointer, keyboard: Keyboard) {
        self.0.set(Some((hands, pointer, keyboard)));
    }
}

/// Without a `board`, it is only to look at.
#[component]
pub fn Pocket(color: Color, held: Signal<ByRole<u8>>, board: Option<BoardHandle>) -> impl IntoView {
    let parts = move || board?.0.get();
    let slot = move |role: Role| {
        let piece = role.of(color);
        let origin = Origin::Pocket(piece);
        // The board's own count leaves out what is planned to be dropped.
        let count = Memo::new(move |_| {
            let planned = parts().and_then(|(hands, ..)| hands.scene.read().pockets);
            planned.map_or_else(|| held.get(), |pockets| pockets[color])[role]
        });
        let can_lift =
            move || parts().is_some_and(|(hands, ..)| hands.scene.read().reach.can_lift(origin));
        let is_held =
            move || parts().is_some_and(|(hands, ..)| hands.selected.get() == Some(origin));
        view! {
            <button
                type="button"
                data-count=count
                disabled=move || !can_lift()
                aria-label=move || t().board.in_pocket(piece, count.get())
                aria-pressed=move || is_held().then_some("true")
                on:pointerdown=move |press| {
                    untrack(parts).inspect(|(_, pointer, _)| pointer.down_in_pocket(&press, piece));
                }
                // As on the board, a click must not take the focus.
                on:mousedown=|press| press.prevent_default()
                on:click=move |click| {
                    if let Some((.., keyboard)) = untrack(parts).filter(|_| click.detail() == 0) {
                        keyboard.activate(origin);
                    }
                }
            >
                <i class=piece_class(piece)></i>
            </button>
        }
    };
    view! {
        <div class="pocket" role="group" aria-label=t().board.pocket(color)>
            {SLOTS.map(slot)}
        </div>
    }
}
