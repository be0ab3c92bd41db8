//! What a press on the board does, and the spare pieces, which can also be dragged there.

use icondata_lu as icons;
use leptos::ev;
use leptos::prelude::*;
use rules::{Color, Piece, Role, Square};
use web_sys::PointerEvent;

use super::square_at;
use crate::analysis::Toggle;
use crate::board::piece_class;
use crate::browser;
use crate::text::t;
use crate::ui::Icon;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Hand,
    Piece(Piece),
    Eraser,
}

#[component]
pub fn Palette(tool: RwSignal<Tool>, on_drop: Callback<(Square, Piece)>) -> impl IntoView {
    let text = &t().editor;
    let (carried, place) = (RwSignal::new(None::<Piece>), RwSignal::new(None::<(i32, i32)>));
    let let_go = move || {
        place.set(None);
        carried.write().take()
    };
    browser::listen(ev::pointermove, move |pointer: PointerEvent| {
        if carried.get_untracked().is_some() {
            place.set(Some((pointer.client_x(), pointer.client_y())));
        }
    });
    browser::listen(ev::pointercancel, move |_| _ = let_go());
    browser::listen(ev::pointerup, move |pointer: PointerEvent| {
        let Some(piece) = let_go() else { return };
        let under =
            document().element_from_point(pointer.client_x() as f32, pointer.client_y() as f32);
        if let Some(square) = under.as_ref().and_then(square_at) {
            on_drop.run((square, piece));
        }
    });
    let button = move |choice: Tool, label: String, face: AnyView| {
        view! {
            <Toggle
                label
                pressed=Signal::derive(move || tool.get() == choice)
                on_press=move || tool.set(choice)
                on:pointerdown=move |_| {
                    if let Tool::Piece(piece) = choice {
                        carried.set(Some(piece));
                    }
                }
            >
                {face}
            </Toggle>
        }
    };
    let row = move |side: Color, (first, label, icon): (Tool, &str, icondata_core::Icon)| {
        let pieces = Role::ALL.into_iter().rev().map(|role| {
            let piece = role.of(side);
            let face = view! { <i class=piece_class(piece)></i> }.into_any();
            button(Tool::Piece(piece), text.piece(piece), face)
        });
        (button(first, label.into(), view! { <Icon icon /> }.into_any()), pieces.collect_view())
    };
    let ghost = move || {
        let (piece, (x, y)) = carried.get().zip(place.get())?;
        let class = format!("carried {}", piece_class(piece));
        Some(view! { <i class=class style:translate=format!("{x}px {y}px")></i> })
    };
    view! {
        <div class="palette" role="group" aria-label=text.palette>
            {row(Color::White, (Tool::Hand, text.hand, icons::LuPointer))}
            {row(Color::Black, (Tool::Eraser, text.eraser, icons::LuEraser))}
        </div>
        <p class="muted editor-help">{text.help}</p>
        {ghost}
    }
}
