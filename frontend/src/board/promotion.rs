use leptos::html::Div;
use leptos::prelude::*;
use rules::{Role, UciMove};

use super::hands::{Hands, Promotion};
use super::{BoardEvent, piece_class};
use crate::browser;
use crate::text::t;

const CHOICES: [Role; 4] = [Role::Queen, Role::Knight, Role::Rook, Role::Bishop];

#[component]
pub fn PromotionPicker(hands: Hands) -> impl IntoView {
    move || hands.promotion.get().map(|promotion| view! { <Choices hands promotion /> })
}

/// The choices, stacked from the target square.
#[component]
fn Choices(hands: Hands, promotion: Promotion) -> impl IntoView {
    let Promotion { pawn, from, to } = promotion;
    let picker = NodeRef::<Div>::new();
    let came_by_keyboard =
        hands.root.get_untracked().and_then(|root| browser::find(&root, ".square:focus"));
    let came_from = StoredValue::new_local(came_by_keyboard);
    Effect::new(move |_| picker.get().map(|picker| browser::focus(&picker, "button")));
    let finish = move |role: Option<Role>| {
        if let Some(square) = came_from.get_value() {
            square.focus().ok();
        }
        hands.promotion.set(None);
        if role.is_some() {
            hands.report(BoardEvent::Move(UciMove::Normal { from, to, promotion: role }));
        }
    };
    // A finger's click lands on whatever its press uncovered, which would always be the queen.
    let pressed_here = StoredValue::new(false);
    let on_key = move |event: web_sys::KeyboardEvent| {
        let neighbour = match event.key().as_str() {
            "Escape" => return finish(None),
            "ArrowDown" | "ArrowRight" => ":focus + button",
            "ArrowUp" | "ArrowLeft" => "button:has(+ :focus)",
            _ => return,
        };
        event.prevent_default();
        picker.get_untracked().inspect(|picker| browser::focus(picker, neighbour));
    };
    let choices = CHOICES.map(|role| {
        let choose = move |click: web_sys::MouseEvent| {
            if click.detail() == 0 || pressed_here.get_value() {
                finish(Some(role));
            }
        };
        view! {
            <button type="button" aria-label=t().board.role(role) on:click=choose>
                <i class=piece_class(role.of(pawn.color))></i>
            </button>
        }
    });
    let cell = move || hands.view.get().cell(to);
    view! {
        <div
            node_ref=picker
            class="promotion"
            role="group"
            aria-label=t().board.promotion
            on:keydown=on_key
            on:pointerdown=move |press| {
                press.stop_propagation();
                pressed_here.set_value(true);
                if !browser::happened_in(&press, "button") {
                    finish(None);
                }
            }
        >
            <div
                class:upwards=move || cell().1 == 7
                style=("--column", move || cell().0.to_string())
            >
                {choices}
            </div>
        </div>
    }
}
